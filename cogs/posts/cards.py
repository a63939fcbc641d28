"""What the bot says about ordinary messages."""

from bot.story.view import TableView
from bot.ui.blocks import Block, Gap, Heading, Hint
from bot.ui.card import SCENE, Card
from bot.ui.escape import literal
from cogs.shared import line_cards
from cogs.shared.next_steps import next_steps
from engine.events.scene import Narrated, Reworded, Spoke

HOW_TO_POST = """\
- Plain words are narration.
- `Mara: force the door` is a line, with a die.
- `Mara: "Who's there?"` is speech.
- `? Is it locked` asks the oracle.
- `=> It gives` says what came of a line.
- `((This))` and `// this` are left out."""
MENTIONED = (
    "Mention me in a post and it is your line, with a die. With only dice, such as `2d6+1`, it is a roll. "
    "`/help` has more."
)
NOT_A_COMMAND = "That was sent as plain text, so I have not kept it. Type / and pick the command from the list."


def first_in_dm() -> Card:
    rows: list[Block] = [
        Heading("This is your journal"),
        "What you write here is kept, and 📜 says so.",
        HOW_TO_POST,
        Gap(),
        "To take something back, use `/undo` or delete the message. `/settings posts:False` stops this.",
    ]
    return Card(rows, SCENE)


def keeping(is_on: bool, by: str) -> Card:
    if not is_on:
        return Card([f"**{literal(by)}** has stopped me keeping the posts here."])
    news = (
        f"**{literal(by)}** has asked me to read this place, and keep its players' posts in the journal. "
        "Nobody else's are kept. Edits and deletions follow."
    )
    return Card([Heading("Posts here are now kept"), news, HOW_TO_POST])


def is_quiet(view: TableView) -> bool:
    """Prose with no dice in it needs no card, as the post is there to read."""
    entry = view.entries[-1]
    prose = entry.first(Narrated) or entry.first(Spoke)
    return bool(prose and not prose.inline)


def added(view: TableView, by: str = "") -> Card:
    """`by` is a keeper who has added someone else's post."""
    entry = view.entries[-1]
    spoke = entry.first(Spoke)
    if entry.first(Reworded):
        card = Card(["The journal has that post's new words. Nothing was rolled."])
    elif is_quiet(view):
        what = f"**{literal(spoke.name)}**’s speech" if spoke else "narration"
        card = Card([f"📜 Kept [that post]({entry.link}) as {what}."], SCENE, buttons=next_steps(view))
    else:
        card = line_cards.played(view)
    if by:
        card.add(Hint(f"Done by {literal(by)}. The words stay {literal(view.player(entry.seat) or '')}’s."))
    card.private = not by and bool(is_quiet(view) or entry.first(Reworded))
    return card
