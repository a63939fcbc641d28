"""A line's card."""

from dataclasses import replace
from functools import cache

from bot.story import scenes as words
from bot.story import telling
from bot.story.dice import in_brief
from bot.story.paragraphs import REMOVED
from bot.story.view import TableView
from bot.transfer.search import searchable
from bot.ui import look, rolls, status, story
from bot.ui.blocks import Block, Hint, Prose, Read, Rolled, Status
from bot.ui.card import BODY, BUTTONS, OPTIONS, READ_COLOURS, SCENE, Button, Card, Menu, Option
from bot.ui.escape import literal
from bot.ui.pictures import own_portrait
from cogs.shared import changes, routes
from cogs.shared.cast_rows import name_and_res
from cogs.shared.next_steps import NOTES, line_or_end, side_button
from engine.base.text import counted, shortened
from engine.dice import odds, read
from engine.dice.typed.inline import with_rolls
from engine.events.scene import CharacterAdded, OutcomeWritten
from engine.events.table import SeatTakenUp
from engine.events.tracks import TrackEvent
from engine.model.scene import Character
from engine.rules.scene.prose import wording
from engine.rules.scene.recall import Line, Roll, gather
from engine.rules.scene.rerolls import why_closed, why_no_reroll

# Further back than this, rolls are left to the notes.
EARLIER_ROLLS = 8


def played(view: TableView) -> Card:
    """The card of the line that was just written or amended, or else of what happened."""
    entry = view.entries[-1]
    line = gather([entry] if entry.anchor == entry.n else view.journal.passage(entry))
    if line is None:
        return changes.changed(view)
    found = card(view, line)
    if (added := entry.first(CharacterAdded)) and added.character.role == "other":
        found.add(Hint(f"{literal(added.character.name)} is added as a bystander. /cast edit changes that."))
    if tracks := [event for event in entry.events if isinstance(event, TrackEvent)]:
        found.add(f"🧭 {story.told(telling.tell(view.telling_context, tracks))}")
    if taken_up := entry.first(SeatTakenUp):
        found.add(f"{story.told(telling.tell(view.telling_context, [taken_up]))}.")
    return found


def _was(roll: Roll) -> str:
    text = literal(shortened(in_brief(roll.other), 60)) if roll.other else read.read_in_full(roll.dice)
    return f"~~{text}~~" if roll.undone else text


def _result(line: Line) -> tuple[list[Block], int]:
    """The blocks that show the roll, and the card's colour."""
    if (roll := line.roll) is None:
        return [], SCENE
    rows: list[Block] = [Rolled(roll.other) if roll.other else Read(roll.dice)]
    if earlier := [other for other in line.rolls if other is not roll][-EARLIER_ROLLS:]:
        cost = f" ({words.reroll_cost(roll.reroll)})" if roll.reroll else ""
        rows.append(f"Was {', '.join(map(_was, earlier))}{cost}")
    return rows, rolls.colour(roll.other) if roll.other else READ_COLOURS[max(roll.dice) - 1]


def hurtable(view: TableView, line: Line) -> list[Character]:
    """The actor and the target. With no target it could be anyone on stage: first those whom the line names."""
    found = _involved(view, line)
    if found and line.written.against is None:
        actor, stage = found[0], view.game.on_stage()
        said = set(searchable(line.action).split())
        others = [character for character in stage if character != actor]
        others.sort(key=lambda c: (said.isdisjoint(searchable(c.name).split()), c.is_foe == actor.is_foe))
        found = [actor, *others]
    return [character for character in found if not character.is_out]


@cache
def _chance_of_better(die: int, advantage: bool) -> str:
    return f" · {odds.percent(odds.reroll_betters(die, advantage), 0)} to beat it" if die < 6 else ""


def _reroll_button(view: TableView, line: Line) -> list[Button]:
    roll = line.roll
    if roll is None:
        return [] if why_closed(view.game, line) else [Button("Roll", view.id(routes.Roll(line.number)), "good")]
    if why_no_reroll(view.game, line):
        return []
    chance = _chance_of_better(max(roll.dice), len(roll.dice) == 2) if roll.dice else ""
    last = view.game.cast[line.written.character].res == 1
    warning = "last Res! Out unless 6" if roll.dice else "last Res! Then out"
    label = f"Reroll · {warning if last else '1 Res'}{chance}"
    return [Button(label, view.id(routes.Reroll(line.number, roll.entry)), "danger" if last else "plain")]


def buttons(view: TableView, line: Line) -> list[Button]:
    found = [*_reroll_button(view, line), Button("Outcome", view.id(routes.Outcome(line.number)))]
    victims = hurtable(view, line)
    if len(victims) > 1:
        found.append(Button("Hurt", view.id(routes.HurtWhom(line.number))))
    elif victims:
        label = f"Hurt {shortened(victims[0].name, 24)}"
        found.append(Button(label, view.id(routes.Hurt(line.number, victims[0].id, line.last_harm))))
    # These two get a row of their own. Otherwise a phone would wrap five buttons, and leave the sixth alone.
    seldom = [Button(NOTES, view.id(routes.Notes(line.entry.chapter))), *side_button(view)]
    return [*found, *line_or_end(view), *(replace(button, row=1) for button in seldom)]


def hurt_whom(view: TableView, line: Line) -> Card:
    """The same card, with Hurt opened out into those who could be meant."""
    opened, victims = card(view, line), hurtable(view, line)
    opened.buttons = [
        Button(f"Hurt {shortened(c.name, 24)}", view.id(routes.Hurt(line.number, c.id, line.last_harm)), "danger")
        for c in (victims if len(victims) < BUTTONS else victims[: BUTTONS - 2])
    ]
    rest = [Option(c.name, str(c.id), f"Res {words.res(c)}") for c in victims[len(opened.buttons) :]]
    opened.menus = [
        Menu(
            "Hurt someone else…",
            view.id(routes.HurtMenu(line.number, line.last_harm, start)),
            rest[start : start + OPTIONS],
        )
        for start in range(0, len(rest), OPTIONS)
    ]
    opened.buttons.append(Button("Back", view.id(routes.BackToLine(line.number))))
    return opened


def _involved(view: TableView, line: Line, *, with_hurt: bool = False) -> list[Character]:
    """The actor and the target, while the line's scene is open."""
    hurt = [harm.character for each in line.consequences for harm in each.harm] if with_hurt else []
    ids, cast = dict.fromkeys((line.written.character, line.written.against, *hurt)), view.game.cast
    return [] if why_closed(view.game, line) else [cast[id] for id in ids if id in cast]


def _outcome_before(view: TableView, line: Line) -> list[Block]:
    """The last line's outcome, if it came in the same form as this line."""
    is_new = view.entries and view.entries[-1] is line.entry
    earlier = view.entries if is_new else view.journal.entries_in(line.entry.chapter, line.entry.n - 1, line.entry.n)
    before = next(iter(earlier), None)
    outcome = before.first(OutcomeWritten) if before and not before.undone else None
    if not (before and outcome and outcome.with_next):
        return []
    found = wording(view.journal, before)
    return [
        Prose(with_rolls(found.text if found else "", outcome.inline) or REMOVED, f"↳ Outcome of line {outcome.line}:")
    ]


def _small_print(view: TableView, line: Line) -> list[Status]:
    scene, round = view.game.scene, line.written.round if view.table.state.settings.rounds else 0
    number = Status(f"Line {line.number}")
    awaited = "" if why_closed(view.game, line) or len(view.game.on_stage()) < 2 else status.awaited(view)
    if awaited and scene and scene.round != round:
        # Two rounds in one footer would not say which is which.
        return [number, Status(f"Now round {scene.round}"), Status(awaited)]
    return [Status(f"Round {round}" if round else ""), number, Status(awaited)]


def card(view: TableView, line: Line) -> Card:
    told, (result, colour) = words.told_line(line, view.telling_context), _result(line)
    who = f"**{literal(told.name)}**" + (f" → {literal(told.against)}" if told.against else "")
    rows: list[Block] = [*_outcome_before(view, line), *result, Prose(line.action or REMOVED, f"{who}:")]
    if line.expect:
        rows.append(Prose(line.expect, "Expected:"))
    consequences = [story.consequence(consequence) for consequence in line.consequences]
    stands = [name_and_res(character) for character in _involved(view, line, with_hurt=True)]
    room, left_out = BODY - look.size(*rows, *stands) - 61, 0
    while len(consequences) > 1 and sum(len(row) + 1 for row in consequences) > room:
        del consequences[0]
        left_out += 1
    if left_out:
        rows.append(Hint(f"{counted(left_out, 'earlier outcome')} in the notes"))
    found = Card([*rows, *consequences, *stands], colour, buttons=buttons(view, line))
    found.picture = own_portrait(view, view.game.cast.get(line.written.character))
    return found.add(*_small_print(view, line))
