"""Cards for what happens in a scene."""

from collections.abc import Sequence

from bot.story import telling
from bot.story.paragraphs import Remark
from bot.ui import story
from bot.ui.card import OPTIONS, SCENE, Button, Card, Menu, Option
from bot.ui.escape import linked, literal, quoted
from bot.ui.status import waiting, with_status
from bot.ui.view import TableView
from cogs.cast.cards import member, name_and_res, offer_keep, role_buttons
from cogs.cast.routes import Join, Paste
from cogs.oracles.routes import Ask, Spark
from cogs.scenes import routes
from cogs.tracks.routes import TrackList
from engine.base.text import shortened
from engine.events import scene as events
from engine.events.journal import AnyEvent
from engine.events.table import InterludeBegan, Seated
from engine.model.scene import Balance, Character
from engine.model.state import Game
from engine.model.table import Person
from storage.journal import Chapter

SUMMARY_IN_A_LIST = 120
NOTES = "Notes & more"


def line_or_end(view: TableView) -> list[Button]:
    """Once every protagonist is out, the likeliest next step is to end the scene."""
    stage, next_line = view.game.on_stage(), view.id(routes.NextLine())
    heroes = [character for character in stage if character.role == "protagonist"]
    if not (view.game.scene and heroes and all(hero.is_out for hero in heroes)):
        return [Button("Next line", next_line, "primary")]
    end = Button("End scene", view.id(routes.EndScene(view.game.scene.chapter)), "primary")
    return [end, Button("Next line", next_line)] if any(not character.is_out for character in stage) else [end]


def next_steps(view: TableView) -> list[Button]:
    if scene := view.game.scene:
        onward = [*line_or_end(view), Button(NOTES, view.id(routes.Notes(scene.chapter)))]
    elif view.game.cast:
        onward = [
            Button("Next scene" if view.table.state.scenes else "Start a scene", routes.StartScene(0).id(), "primary")
        ]
    else:
        return []
    has_no_party = view.table.gm and not any(c.role == "protagonist" for c in view.game.cast.values())
    return onward + side_button(view) + [join_button()] * bool(has_no_party)


def side_button(view: TableView) -> list[Button]:
    """A game master has a world to describe. Someone alone has nobody else to surprise them."""
    if view.table.gm:
        return [Button("Narrate", routes.Narrate().id())]
    return [Button("Spark", Spark("any").id())] if len(view.table.roster) < 2 else []


def join_button() -> Button:
    return Button("Join in", Join().id(), "good")


def joined(view: TableView) -> Card:
    """The next friend finds the same button on the newest card."""
    card = changed(view)
    card.buttons.append(join_button())
    return card


def tools(view: TableView, reader: Person) -> list[Button]:
    """What is seldom wanted, for under the notes of the open scene."""
    assert view.game.scene
    may_end = not view.table.gm or view.table.is_keeper(reader)
    return [
        *[Button("End scene", view.id(routes.EndScene(view.game.scene.chapter)))] * may_end,
        Button("Ask", Ask().id()),
        Button("Spark", Spark("any").id()),
        Button("Tracks", view.id(TrackList(0, False))),
        Button("Narrate", routes.Narrate().id()),
        Button("Add to the cast", Paste().id()),
    ]


def _stage(view: TableView) -> list[str]:
    stage = view.game.on_stage()
    friends, foes = ([member(view, c, with_role=False) for c in stage if c.is_foe == foe] for foe in (False, True))
    balance = Balance.of(stage)
    if not foes:
        return friends
    favoured = "protagonists" if balance.friends > balance.foes else "enemies"
    hint = "roughly balanced" if balance.is_rough else f"the {favoured} are stronger"
    return [*friends, "*against*", *foes, f"\n**{balance.friends} vs {balance.foes}** · {hint}"]


def _with_roles(view: TableView, rows: list[str]) -> Card:
    roles = role_buttons(view)
    if roles:
        rows.append("*Added as a bystander (other). Tap a role to change that.*")
    buttons = next_steps(view)[:1] + roles if roles else next_steps(view)
    return Card("\n".join(filter(None, rows)), SCENE, buttons=buttons)


def started(view: TableView) -> Card:
    scene, opening = view.game.scene, view.entries[0]
    assert scene
    empty = "Nobody is on stage yet. Write a line, or use `/cast add`."
    if view.table.state.campaign:
        empty = "Nobody is on stage yet. Whoever writes a line here comes on."
    restated = _news(view, [event for event in opening.events if isinstance(event, events.CharacterEdited)])
    rows = [f"### {literal(scene.title)}", *(_stage(view) or [empty]), *restated]
    card, ended = _with_roles(view, rows), opening.first(events.SceneEnded)
    card.footer = f"Scene {scene.number}" + (" · Round 1" if view.table.state.settings.rounds else "")
    return offer_keep(view, card) if ended and ended.out else card


def _news(view: TableView, happened: Sequence[AnyEvent]) -> list[str]:
    # The card's footer shows the round.
    news = [event for event in happened if not isinstance(event, events.SceneStarted | events.RoundBegan)]
    rows = []
    if any(isinstance(event, events.CharacterAdded) for event in happened):
        rows, news = ["### Added to the cast"], [event for event in news if isinstance(event, events.CharacterEdited)]
    told = telling.tell(view.telling_context, news)
    return rows + [f"**{story.markdown(each)}**" if isinstance(each, Remark) else story.markdown(each) for each in told]


def _touched(view: TableView, happened: Sequence[AnyEvent]) -> list[Character]:
    ids = dict.fromkeys(event.about() for event in happened if not isinstance(event, events.Passed))
    return [view.game.cast[id] for id in ids if id in view.game.cast]


def _interlude(view: TableView) -> str:
    is_in_one = view.entries and 0 < view.entries[-1].chapter == view.table.state.interlude
    return "An interlude · /line or /scene start begins the next scene" if is_in_one else ""


def changed(view: TableView) -> Card:
    """Whatever just happened, then how those it touched now stand."""
    happened = [
        event for entry in view.entries for event in entry.events if not isinstance(event, Seated | InterludeBegan)
    ]
    only_res = all(isinstance(e, events.ResChanged | events.Passed | events.RoundBegan) for e in happened)
    members = [name_and_res(c) if only_res else member(view, c) for c in _touched(view, happened)]
    return with_status(_with_roles(view, [*_news(view, happened), *members]), _interlude(view) or waiting(view))


def _state_of(view: TableView, chapter: Chapter) -> str:
    found = view.journal.place_of(chapter.id) if view.table.state.campaign else None
    scene = found[1].scene if found else view.game.scene
    if not (scene and scene.chapter == chapter.id):
        return " · ended" if found and chapter.kind == "scene" else ""
    return " · left unfinished" if found and not found[2] else " · open"


def listing(view: TableView, chapter: Chapter, most: int) -> str:
    """A chapter in a list, with how it came out."""
    journal, label = view.journal, linked(chapter.label, view.link(chapter.id))
    title = "" if chapter.heading == chapter.label else f" · {literal(chapter.title)}"
    row = f"**{label}**{title}{_state_of(view, chapter)}"
    if chapter.kind == "battle":
        result = telling.result((journal.chapter_game(view.game, chapter.id) or (Game(),))[0])
        return f"{row} · {literal(result)}" if result else row
    summary = journal.summary(chapter.id)
    return f"{row}\n{quoted(shortened(summary, most))}" if summary else row


def scene_list(view: TableView, before: int) -> Card:
    chapters = view.journal.chapters(before, OPTIONS + 1)
    listed = [chapter for chapter in chapters[:OPTIONS] if not chapter.undone]
    if not chapters:
        return Card("No scenes yet. Write a `/line`, or use `/scene start`.", private=True)
    rows = [listing(view, chapter, SUMMARY_IN_A_LIST) for chapter in listed]
    options = [Option(chapter.title, str(chapter.id), chapter.label) for chapter in listed]
    return Card(
        "\n".join(["### Scenes", *rows]),
        SCENE,
        buttons=[Button("Earlier", view.id(routes.EarlierScenes(chapters[-2].id)))] if len(chapters) > OPTIONS else [],
        menus=[Menu("Read the notes of…", view.id(routes.NotesOf()), options)] if options else [],
    )
