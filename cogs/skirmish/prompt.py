"""What a battle asks for next, with the buttons that answer it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from bot.cards.card import OPTIONS, Button, Card, Menu, Option
from bot.cards.escape import literal, quoted
from bot.cards.snapshot import TableSnapshot
from bot.journal import palette
from cogs.scenes import routes as scene_routes
from cogs.skirmish import routes
from engine.dice import odds
from engine.ids import EntryId
from engine.journal import AnyEvent
from engine.skirmish import answers, events, legal
from engine.skirmish.magic import SpellChoice, call_target
from engine.skirmish.prompts import all_awaited, choosing_seat, choosing_side, speaks_for
from engine.skirmish.sides import free_sides
from engine.skirmish.sight import COVERS
from engine.skirmish.state import Battle, Model, Token, Troop
from engine.text import counted, listed, shortened

STANDING_ORDERS = {
    "ask": "You answer each token yourself",
    "advance": "Close with the nearest enemy",
    "cover": "Seek cover",
    "hold": "Stand and fight",
    "retreat": "Keep away",
    "auto": "The bot decides everything, magic too",
}
SPELLS = {
    "bolt": "one hit on any enemy",
    "mend": "restore a troop's shields",
    "haste": "a troop moves at once",
}
_ORDER_NAMES = {"ask": "Ask me", "auto": "Auto"}


@dataclass(frozen=True, slots=True)
class Aim:
    """What the menus on a tabletop's prompt are set to. The Fire button carries it."""

    target: int
    cover: int
    count: int


def model_label(battle: Battle, model: Model) -> str:
    place = f"{battle.board.name(model.at)}, " if battle.rows else ""
    return f"{battle.call(model.number)} · {place}{counted(model.shields, 'shield')}"


def _heading(snapshot: TableSnapshot, battle: Battle, what: str) -> list[str]:
    side = choosing_side(battle)
    player = snapshot.player(choosing_seat(snapshot.table, battle))
    others = len(snapshot.table.battle_players(battle)) > 1
    who = f"Waiting for {literal(player)}. " if player and others else "" if player else "Nobody plays this side yet. "
    return [f"### {palette.SIDE_MARKS[side]} {literal(what)}", who]


def _orders(snapshot: TableSnapshot, battle: Battle, troop: Troop) -> Menu:
    options = [
        Option(_ORDER_NAMES.get(order, f"Always {order}"), order, detail) for order, detail in STANDING_ORDERS.items()
    ]
    return Menu("Standing order: stop asking…", snapshot.id(routes.OrdersMenu(battle.revision, troop.id)), options)


def _numbers(models: Iterable[Model]) -> str:
    return ", ".join(f"#{model.number}" for model in models)


def _menus(prompt: str, options: list[Option], id_of: Callable[[int], str]) -> list[Menu]:
    """As many as it takes to hold every option."""
    starts = range(0, len(options), OPTIONS)
    return [Menu("More…" if at else prompt, id_of(at // OPTIONS), options[at : at + OPTIONS]) for at in starts]


def _move(snapshot: TableSnapshot, battle: Battle, troop: Troop) -> Card:
    buttons = [
        Button(
            order.capitalize(),
            snapshot.id(routes.Move(battle.revision, order)),
            "primary" if order == "advance" else "plain",
        )
        for order in ("advance", "cover", "retreat", "hold")
    ]
    rule = (
        f"Each may move {troop.move}″, to the tinted squares. **Cover** makes for woods and walls. "
        "`/move` picks a square."
    )
    if engaged := _numbers(model for model in legal.still_to_act(battle) if legal.touching(battle, model)):
        rule += f"\n⚠️ In contact: {engaged}. Leaving it gives the enemy a free attack."
    return Card(rule, buttons=buttons, menus=[_orders(snapshot, battle, troop)])


def _board_attack(snapshot: TableSnapshot, battle: Battle, token: Token, troop: Troop) -> Card:
    kind = cast(routes.AttackToken, token.kind)
    needs: dict[int, list[int]] = {}
    for model in legal.still_to_act(battle):
        for target in legal.targets(battle, model):
            shot = legal.shot_need(battle, model, legal.cover(battle, model, target))
            needs.setdefault(target.number, []).append(shot if token.kind == "shoot" else troop.melee_on)
    options = [
        Option(
            model_label(battle, battle.models[number]),
            str(number),
            f"{len(found)} can attack it, on {min(found)}+",
        )
        for number, found in sorted(needs.items())
    ]
    seen = battle.revision
    menus = _menus(
        "Or pick the target…",
        options,
        lambda page: snapshot.id(routes.MoreTargets(seen, kind, page) if page else routes.TargetMenu(seen, kind)),
    )
    go = snapshot.id(routes.Attack(battle.revision, kind, 0, 0, 0))
    aiming = _numbers(model for model in legal.still_to_act(battle) if legal.targets(battle, model))
    moving = _numbers(model for model in legal.still_to_act(battle) if legal.moves(battle, model))
    close_in, hold = (snapshot.id(routes.Move(seen, order)) for order in ("advance", "hold"))
    if aiming and moving:
        rule = f"{aiming} will strike the likeliest kill. {moving} may close on the nearest enemy."
        buttons = [Button("Fight and close in", close_in, "primary"), Button("Fight and hold", hold)]
    elif moving:
        rule = f"Out of contact, {moving} can't strike, but may close on the nearest enemy."
        buttons = [Button("Close in", close_in, "primary"), Button("Hold", hold)]
    else:
        name = "Fire" if token.kind == "shoot" else "Fight"
        rule, buttons = (
            f"{aiming} may choose a target. **{name}** picks the likeliest kill.",
            [Button(name, go, "primary")],
        )
    return Card(rule, buttons=buttons, menus=[*menus, _orders(snapshot, battle, troop)])


def _tabletop_attack(snapshot: TableSnapshot, battle: Battle, token: Token, troop: Troop, aim: Aim | None) -> Card:
    left = len(token.waiting)
    if aim is None:
        target, cover = answers.aim(battle, troop.id)
        aim = Aim(target.number, cover, left)
    kind = cast(routes.AttackToken, token.kind)
    values = (battle.revision, kind, aim.target, aim.cover, aim.count)

    def menu(
        prompt: str, part: Literal["target", "cover", "count"], chosen: int, options: Sequence[tuple[int, str]]
    ) -> Menu:
        # A menu that is too long shows those around the chosen one, so picking at its end shows more.
        at = next((index for index, option in enumerate(options) if option[0] == chosen), 0)
        kept = options[max(min(at - OPTIONS // 2, len(options) - OPTIONS), 0) :][:OPTIONS]
        return Menu(
            prompt,
            snapshot.id(routes.AimMenu(*values, part)),
            [Option(text, str(n), chosen=n == chosen) for n, text in kept],
        )

    enemies = [(model.number, model_label(battle, model)) for model in battle.living(1 - troop.side)]
    menus = [menu("Target", "target", aim.target, enemies)]
    if token.kind == "shoot":
        covers = [
            (i, f"{name.capitalize()}{' cover' if i else ''} · {min(troop.shoot_on + i, 6)}+")
            for i, name in enumerate(COVERS)
        ]
        menus.append(menu("Cover", "cover", aim.cover, covers))
        rule = "Shoot the nearest enemy. If it is in cover, you may shoot the nearest in the open instead."
    else:
        rule = f"In base contact, {troop.melee_on}+ hits. The rest may move towards the nearest enemy: then Pass."
    if left > 1:
        counts = [
            (count, f"All {count} attack" if count == left else f"{count} of {left} attack")
            for count in range(1, left + 1)
        ]
        menus.append(menu("How many", "count", aim.count, counts))
    buttons = [Button("Fire" if token.kind == "shoot" else "Fight", snapshot.id(routes.Attack(*values)), "primary")]
    buttons.append(Button("Pass", snapshot.id(routes.GiveUp(battle.revision))))
    return Card(f"{counted(left, 'model')} to act. {rule}", buttons=buttons, menus=menus)


def tabletop_moves(battle: Battle, run: Sequence[AnyEvent]) -> list[str]:
    """The rule for the speed tokens in a run, which need no answer on a tabletop."""
    moving = [
        e.troop for e in run if isinstance(e, events.Hasted) or (isinstance(e, events.TokenDrawn) and e.stat == "speed")
    ]
    if not moving:
        return []
    rows = [
        f"Each of {literal(battle.troops[troop].name)} may move {battle.troops[troop].move}″"
        + (f", {times} times." if times > 1 else ".")
        for troop, times in Counter(moving).items()
    ]
    return [*rows, "Leaving base contact gives a free attack: `/melee free:True`."]


def _words_of(snapshot: TableSnapshot, entry: EntryId, side: int) -> str:
    found = snapshot.journal.entry(entry)
    declared = [e for e in (found.events if found else []) if isinstance(e, events.Declared) and e.side == side]
    return quoted(declared[-1].words) if declared and declared[-1].words else ""


def _magic(snapshot: TableSnapshot, battle: Battle) -> Card:
    declaration, side, spells = battle.declaration, choosing_side(battle), legal.spells(battle)
    assert declaration
    caster, chance = battle.troops[declaration.troop], odds.magic(declaration.dice)
    dice = counted(declaration.dice, "die", "dice")
    buttons = [
        Button(spell.capitalize(), snapshot.id(routes.Spell(battle.revision, cast(SpellChoice, spell))), "primary")
        for spell in spells
    ]
    if declared := declaration.cast:
        action = (
            "its own words"
            if declared.target is None
            else f"{declared.spell.capitalize()} on {call_target(battle, declared.spell, declared.target)}"
        )
        rows = [f"{literal(caster.name)} declares {literal(action)}, with {dice}: **{odds.percent(chance)}**."]
        rows += [
            _words_of(snapshot, declared.entry, caster.side),
            *(f"**{spell.capitalize()}:** {SPELLS[spell]}" for spell in spells),
            f"Declare your equivalent. It happens on no 6: {odds.percent(1 - chance)}.",
        ]
    else:
        rows = [
            f"{dice.capitalize()}: **{odds.percent(chance)}** that your action happens. If not, your opponent's does."
        ]
        rows += [f"**{spell.capitalize()}:** {SPELLS[spell]}" for spell in spells]
    if not (declared and spells):
        buttons.append(
            Button("Own words", snapshot.id(routes.OwnWords(battle.revision)), "plain" if spells else "primary")
        )
    if declaration.may_keep and not declared:
        buttons.append(Button("Keep saving", snapshot.id(routes.Spell(battle.revision, "keep"))))
    options = [
        Option(f"{spell.capitalize()} on {call_target(battle, spell, target)}", f"{spell} {target}")
        for spell in reversed(spells)
        for target in legal.spell_targets(battle, side, spell)
    ]
    seen = battle.revision
    menus = _menus(
        "Or pick the target too…",
        options,
        lambda page: snapshot.id(routes.MoreSpells(seen, page) if page else routes.SpellMenu(seen)),
    )
    return Card("\n".join(filter(None, rows)), buttons=buttons, menus=menus)


def _between_tokens(snapshot: TableSnapshot, battle: Battle) -> Card:
    auto = battle.pace == "auto"
    one, more = (snapshot.id(routes.Draw(battle.revision, until)) for until in ("token", "end" if auto else "choice"))
    if battle.paused_for is not None:
        won = snapshot.journal.last_magic(battle.chapter)
        words = _words_of(snapshot, won.declared_in, won.side) if won else ""
        winner = snapshot.player(speaks_for(snapshot.table, battle, battle.paused_for))
        heading = f"### ✨ {literal(battle.sides[battle.paused_for].name)}'s words take effect"
        how = f"{f'{literal(winner)}, apply' if winner else 'Apply'} them with `/skirmish adjust`, then tap **Done**."
        return Card(f"{heading}\n{words}\n{how}", buttons=[Button("Done", more if auto else one, "primary")])
    buttons = [
        Button("Draw", one, "plain" if auto else "primary"),
        Button("Play on", more, "primary" if auto else "plain"),
    ]
    if battle.turn:
        return Card(buttons=buttons)
    rule = "Each point of a stat is a token in one bag. **Draw** takes one. **Play on** draws until there is a choice."
    if battle.rows:
        rule += " Or **Plan whole turns**, and give orders just once a turn."
        buttons.append(Button("Plan whole turns", snapshot.id(routes.SetPace(battle.chapter, "planned"))))
    return Card(rule, buttons=buttons)


def _planning(snapshot: TableSnapshot, battle: Battle) -> Card:
    turn, awaited = battle.turn + 1, [snapshot.player(seat) or "" for seat, _ in all_awaited(snapshot.table, battle)]
    buttons = [Button(f"Plan turn {turn}", snapshot.id(routes.OpenPlan(battle.chapter)), "primary")]
    rows = []
    if battle.turn:
        buttons.append(Button("Same again", snapshot.id(routes.SameAgain(battle.chapter, turn))))
        rows += ["**Same again** repeats your last plan."] * (battle.turn == 1)
    else:
        buttons.append(Button("Token by token", snapshot.id(routes.SetPace(battle.chapter, "auto"))))
        rows.append("Give your troops their orders in private. Once every plan is in, the whole bag is drawn.")
    if len(snapshot.table.battle_players(battle)) > 1 and awaited:
        rows.append(f"Waiting for {literal(listed(awaited, 4))}.")
    return Card("\n".join(rows), buttons=buttons)


def _before_the_battle(snapshot: TableSnapshot, battle: Battle) -> list[Button]:
    buttons = [Button("Bring a warband", snapshot.id(routes.ChooseWarband(battle.chapter)))]
    return buttons + [Button("Is it fair?", routes.Forecast().id())] * bool(battle.rows)


def _afterwards(snapshot: TableSnapshot, battle: Battle) -> Card:
    buttons = [Button("Rematch", snapshot.id(routes.Rematch(battle.chapter)), "primary")]
    if not any(battle.living(index) and not side.bot for index, side in enumerate(battle.sides)) or not battle.turn:
        return Card(buttons=buttons)
    buttons.append(Button("Next battle", snapshot.id(routes.NextBattle(battle.chapter))))
    return Card(
        "**Next battle** goes on with only the survivors. A side with none starts as it did this time.", buttons=buttons
    )


def claims(snapshot: TableSnapshot, battle: Battle) -> list[Button]:
    return [
        Button(
            f"Claim {shortened(battle.sides[index].name, 24)}",
            snapshot.id(routes.ClaimSide(battle.chapter, index)),
            "good",
        )
        for index in free_sides(snapshot.table, battle)
    ]


def prompt(snapshot: TableSnapshot, battle: Battle, aim: Aim | None = None) -> Card:
    notes = Button("Notes", snapshot.id(scene_routes.Notes(battle.chapter)))
    if battle.result:
        card = _afterwards(snapshot, battle)
        card.buttons.append(notes)
        return card
    if battle.pace == "planned":
        what, card = "", _planning(snapshot, battle)
    elif battle.declaration:
        caster = battle.troops[battle.declaration.troop].name
        what = (
            f"{battle.sides[choosing_side(battle)].name} · answer the magic"
            if battle.declaration.cast
            else f"{caster} · magic"
        )
        card = _magic(snapshot, battle)
    elif token := battle.token:
        troop = battle.troops[token.troop]
        what = f"{troop.name} · {token.kind}"
        if not battle.rows:
            card = _tabletop_attack(snapshot, battle, token, troop, aim)
        else:
            card = (
                _move(snapshot, battle, troop)
                if token.kind in ("speed", "haste")
                else _board_attack(snapshot, battle, token, troop)
            )
    else:
        what, card = "", _between_tokens(snapshot, battle)
    if what:
        heading, who = _heading(snapshot, battle, what)
        card.body = f"{heading}\n{who}{card.body}"
    if not battle.turn:
        later = [*claims(snapshot, battle), *_before_the_battle(snapshot, battle)]
        card.buttons += [replace(button, row=1) for button in later]
        return card
    card.buttons += claims(snapshot, battle)
    # A fifth button would wrap on a phone, which Notes is not worth.
    card.buttons = card.buttons[:5] if len(card.buttons) > 3 else [*card.buttons, notes]
    return card
