"""A page of the notebook: a chapter told closely, with its newest line large and how things stand in small print."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from bot.story import paragraphs, scenes, telling
from bot.story.dice import in_brief
from bot.story.inventions import track_text
from bot.story.paragraphs import Aside, Paragraph, Remark, ToldLine
from bot.story.view import TableView
from bot.ui import look, story
from bot.ui.blocks import Block, Heading, Hint, Prose, Read, Rolled, Status
from bot.ui.card import NEUTRAL, SCENE, Card
from bot.ui.escape import literal, run_in
from bot.ui.notes import WINDOW, Drawn, chapter_game
from bot.ui.status import TRACKS_SHOWN, stage_in_brief, waiting
from engine.base.ids import ChapterId
from engine.base.text import REMOVED, shortened
from engine.dice import read
from engine.events.dice import SideRoll
from engine.model.state import Game
from engine.rules.scene.recall import Line
from storage.journal import INTERLUDE, LAST

# About two screens of a phone.
PAGE = 1_800


def _die(line: Line) -> str:
    if (roll := line.roll) is None:
        return ""
    return f"🎲 {literal(shortened(in_brief(roll.other), 200))}" if roll.other else read.faces([max(roll.dice)])


def _lead(told: ToldLine, die: str = "") -> list[Block]:
    line = told.line
    if told.is_late:
        rerolled = ": rerolled" if line.roll and line.roll.reroll else ""
        return [Hint(f"Back to line {line.number}, {literal(told.name)}{rerolled}"), die]
    expected = [Prose(line.expect, "↳ Expected:", is_close=True)] if line.expect else []
    return [Prose(told.action or REMOVED, f"{die} {story.who_acts(told)}".lstrip(), is_close=True), *expected]


def _large(told: ToldLine) -> list[Block]:
    line, roll = told.line, told.line.roll
    result: list[Block] = [Rolled(roll.other) if roll.other else Read(roll.dice)] if roll else []
    return [*_lead(told), *result, Hint(literal(story.earlier_rolls(line))), *map(story.consequence, line.consequences)]


def _close(told: ToldLine) -> list[Block]:
    """A line on one row, where its words allow. A read goes before it, and other dice after."""
    line, die = told.line, _die(told.line)
    is_read = bool(line.roll and line.roll.dice)
    if told.is_late or line.expect or (action := run_in(told.action or REMOVED)) is None:
        lead = _lead(told, die) if is_read else [*_lead(told), die]
        return [*lead, *map(story.consequence, line.consequences)]
    row = f"{die} {story.who_acts(told)} {action}" if is_read else f"{story.who_acts(told)} {action} {die}".rstrip()
    if len(line.consequences) == 1 and (only := line.consequences[0]).kind == "outcome":
        if only.text is None or (outcome := run_in(only.text or REMOVED)) is not None:
            harm = only.harm and f" *({literal(scenes.harm_text(only.harm))})*"
            return [f"{row}{'' if only.text is None else f' — {outcome}'}{harm or ''}"]
    return [row, *map(story.consequence, line.consequences)]


def _blocks(paragraph: Paragraph, *, is_newest: bool, has_rounds: bool) -> list[Block]:
    match paragraph:
        case paragraphs.Heading():
            return [Hint(paragraph.text)] if has_rounds and paragraph.number > 1 else []
        case ToldLine(line) if line.entry.undone or (paragraph.is_late and not (line.roll or line.consequences)):
            return []
        case ToldLine():
            return _large(paragraph) if is_newest else _close(paragraph)
        case Remark():
            return [] if paragraph.struck else [Hint(literal(paragraph.text))]
        case Aside(event=event) if is_newest and isinstance(event, SideRoll):
            about = next(filter(None, event.prose()), "")
            return [about and Prose(about, "🎲", is_close=True), Rolled(event, has_words=False)]
        case Aside():
            return [story.markdown(replace(paragraph, by="")).removesuffix("\n")]
    return [story.markdown(paragraph).removesuffix("\n")]


def _how_it_stands(view: TableView) -> list[Status]:
    """Each character's Res, the open tracks, and the round."""
    if (scene := view.game.scene) is None:
        return []
    cast = stage_in_brief(view.game.on_stage())
    tracks = [Status(shortened(track_text(track), 50)) for track in list(view.game.tracks.values())[-TRACKS_SHOWN:]]
    if len(view.table.players()) > 1:
        return [Status(cast), *tracks, Status(waiting(view))]
    return [Status(cast), *tracks, Status(f"Round {scene.round}" if _has_rounds(view, view.game) else "")]


def _has_rounds(view: TableView, game: Game) -> bool:
    """For one character alone, every line is a round."""
    return view.table.state.settings.rounds and len(game.on_stage()) > 1


def _joined(told: Iterable[Paragraph]) -> tuple[list[Paragraph], int]:
    """What was added to a line later stands with it, if it is on the page. Also the index of the newest."""
    joined, places, newest = list[Paragraph](), dict[int, int](), 0
    for each in told:
        at = places.setdefault(each.line.number, len(joined)) if isinstance(each, ToldLine) else len(joined)
        if at < len(joined) and isinstance(each, ToldLine) and isinstance(earlier := joined[at], ToldLine):
            old, new = earlier.line, each.line
            line = replace(old, rolls=old.rolls + new.rolls, consequences=old.consequences + new.consequences)
            joined[at], newest = replace(earlier, line=line), at if new.roll else newest
        else:
            joined.append(each)
            newest = at
    return joined, newest


def page(
    view: TableView, chapter: ChapterId, first: int, before: int, *, is_open: bool, hints: Sequence[Block] = ()
) -> Drawn:
    """Only the page that `is_open` is played on. What was undone is left out, and `/notes` still has its dice."""
    game = chapter_game(view, chapter)[0]
    told_as = partial(_blocks, has_rounds=_has_rounds(view, game))
    # Each paragraph is kept beside its rows, so that its id is not used again.
    laid_out: dict[int, tuple[Paragraph, list[str]]] = {}

    def rows_of(each: Paragraph) -> list[str]:
        if id(each) not in laid_out:
            laid_out[id(each)] = each, [*filter(None, map(look.markdown, told_as(each, is_newest=False)))]
        return laid_out[id(each)][1]

    shown, size, next_first = list[Paragraph](), 0, None
    for count, stretch in enumerate(telling.narrator(view, chapter).stretches(first, before)):
        laid = [(each, rows_of(each)) for each in stretch.paragraphs]
        length = sum(len(row) for _, own in laid for row in own)
        if before == LAST and ((size and size + length > PAGE) or count == WINDOW):
            next_first = stretch.first
            break
        size += length
        shown += [each for each, own in laid if own]
    shown, newest = _joined(shown)
    rows = list(map(rows_of, shown))
    is_last, is_open = before == LAST and not next_first, is_open and not next_first
    is_over = is_last and game.scene is not None and chapter not in view.game.chapters()
    opening = view.journal.entry(chapter) if is_over or not (rows or is_open) else None
    is_over = is_over and opening is not None and not opening.undone
    if not (rows or is_open or (first == chapter and game.scene and opening and not opening.undone)):
        return Drawn([], False, next_first)
    title = game.scene.title if game.scene else INTERLUDE
    blocks: list[Block] = [Heading(title)] if first == chapter else []
    if is_open and rows and not is_over:
        blocks += [*chain(*rows[:newest]), *told_as(shown[newest], is_newest=True), *chain(*rows[newest + 1 :])]
    else:
        blocks += chain(*rows)
    blocks += [*hints, *_how_it_stands(view)] if is_open else []
    pages, small_print = look.pages([*blocks, Status("The end" if is_over else "")])
    cards = [Card([text], SCENE if is_open else NEUTRAL) for text in pages]
    if not any(text.strip() for text in pages):
        cards[0].blocks = [Heading(title)]
    cards[-1].add(small_print)
    return Drawn(cards, False, next_first)
