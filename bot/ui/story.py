"""Paragraphs as Discord's markdown."""

from collections.abc import Iterable

from bot.story import scenes
from bot.story.dice import in_brief
from bot.story.paragraphs import REMOVED, Aside, Heading, Paragraph, Remark, ToldLine, Words
from bot.ui.escape import literal, quoted, run_in
from engine.base.text import shortened
from engine.dice import read
from engine.rules.scene.recall import Consequence, Line, Roll


def led(lead: str, words: str, tail: str = "") -> str:
    """The bot's words, a player's, and the bot's again: on one line if that is safe."""
    if (inline := run_in(words)) is not None:
        return " ".join(filter(None, (lead, inline, tail)))
    return f"{' '.join(filter(None, (lead, tail)))}\n{quoted(words)}"


def consequence(consequence: Consequence) -> str:
    harm = scenes.harm_text(consequence.harm)
    if consequence.text is None:
        return f"↳ {literal(harm)}"
    lead = f"↳ {scenes.consequence_lead(consequence)}".strip()
    return led(lead, consequence.text or REMOVED, f"({literal(harm)})" if harm else "")


def _sourced(text: str, link: str) -> str:
    """With a link to its post, inside any quote that it ends with."""
    return f"{text.rstrip()} [post]({link})" + "\n" * text.endswith("\n") if link else text


def _roll(roll: Roll) -> str:
    return f"🎲 {literal(shortened(scenes.roll_text(roll), 1_500))}" if roll.other else scenes.roll_text(roll)


def _against(told: ToldLine) -> str:
    return f" → {literal(told.against)}" if told.against else ""


def _line(told: ToldLine) -> str:
    line = told.line
    who = f"**{line.number}.** {literal(told.name + told.possessive)}{_against(told)}{told.colon}"
    if line.entry.undone and not told.is_late:
        rolls = ", ".join(map(_roll, line.rolls))
        return f"~~{who} {run_in(shortened(told.action.replace('~~', ''), 300)) or '…'} {rolls}~~ (undone)"
    rolls = ", ".join(f"~~{_roll(r)}~~" if r.undone else _roll(r) for r in line.rolls)
    if told.is_late:
        rows = [f"*Back to line {line.number}, {literal(told.name)}:* {rolls}".rstrip()]
    else:
        rows = [_sourced(led(who, told.action or REMOVED, rolls), line.entry.link)]
    if line.expect and not told.is_late:
        rows.append(led("↳ Expected:", line.expect))
    return "\n".join(rows + [consequence(each) for each in line.consequences])


def _words(words: Words) -> str:
    if words.speaker:
        return led(f"💬 {literal(words.text)}:", words.words)
    return (f"{literal(words.text)}:\n" if words.text else "") + quoted(words.words)


def markdown(paragraph: Paragraph) -> str:
    match paragraph:
        case Heading():
            return f"__**{paragraph.text}**__"
        case ToldLine():
            return _line(paragraph)
        case Words():
            return _sourced(_words(paragraph), paragraph.link)
        case Aside() if paragraph.answer:
            by = f"{literal(paragraph.by)}: " if paragraph.by else ""
            if not paragraph.words:
                return led(f"✨ {by}{literal(paragraph.text)}:", paragraph.answer)
            return led(
                f"✨ {by}".rstrip(), paragraph.words, f"→ {literal(paragraph.text)}: {literal(paragraph.answer)}"
            )
        case Aside():
            return led(
                f"🎲 {literal(paragraph.by)}:" if paragraph.by else "🎲",
                paragraph.words,
                f"{'→ ' if paragraph.words else ''}{literal(paragraph.text)}",
            )
        case Remark():
            text = f"↳ {literal(paragraph.text)}" if paragraph.follows else literal(paragraph.text)
            text = f"**{text}**" if paragraph.cue else text
            return f"~~{text}~~" if paragraph.struck else text


def earlier_rolls(line: Line) -> str:
    """What a line's roll was before it was rerolled, and what that cost, in plain text."""
    roll = line.roll
    if not (roll and (earlier := [other for other in line.rolls if other is not roll][-EARLIER_ROLLS:])):
        return ""
    cost = f" ({scenes.reroll_cost(roll.reroll)})" if roll.reroll else ""
    return f"Was {', '.join(map(_was, earlier))}{cost}"


def told(paragraphs: Iterable[Paragraph]) -> str:
    return "\n".join(map(markdown, paragraphs))


# Further back than this, rolls are left to the notes.
EARLIER_ROLLS = 8


def _was(roll: Roll) -> str:
    text = shortened(in_brief(roll.other), 60) if roll.other else read.read_in_full(roll.dice)
    return f"{text} (undone)" if roll.undone else text


def who_acts(told: ToldLine) -> str:
    return f"**{literal(told.name + told.possessive)}**{_against(told)}{told.colon}"
