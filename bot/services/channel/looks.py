"""Where the answer to a play goes in each look: onto a notebook's page, onto the card of its line, or below."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from cachetools import TTLCache

from bot.services.background import now
from bot.services.channel.drawing import Drawings
from bot.services.play.announcing import Announcement
from bot.services.play.tables import TableService
from bot.story.view import TableView
from bot.ui import pictures
from bot.ui.blocks import Hint
from bot.ui.card import Card
from bot.ui.more import More
from bot.ui.notes import ToldSoFar
from engine.base.ids import EntryId, TableId
from engine.hosting.looks import look_of
from storage import messages, pages, places
from storage.messages import Message
from storage.tables import TableRecord

# The start of each page that is being played on is kept this long, so that a line does not tell it all again.
PAGES_REMEMBERED = 512
REMEMBERED_SECONDS = 900


@dataclass(slots=True)
class Fitting:
    """How a play's cards, once they are fitted to the look, are to be sent."""

    # The first card takes the place of the message that was pressed.
    edit: bool = False
    # The play shows on an older message, so its own card only tells its player so.
    is_only_a_receipt: bool = False
    # That older message is no longer the newest of the story.
    is_out_of_sight: bool = False
    # The messages of the notebook's page that the answer takes the place of, as they were when it was drawn.
    page: list[Message] = field(default_factory=list)


def look_in(record: TableRecord) -> str:
    """Names the look of a table in one place. A notebook has to be edited, which takes the right to post."""
    return look_of(record.table) if record.place.can_post else "posts"


def is_on_a_page(play: Announcement) -> bool:
    """Says whether a play is told on a page of a notebook, which a card of its own would repeat."""
    last = play.view.entries[-1] if play.view.entries else None
    page = play.view.journal.read(pages.holding, last.chapter, last.n) if last else None
    return bool(page and page.kind == "notebook")


def pictures_apart(record: TableRecord, cards: Sequence[Card]) -> list[Card]:
    """Gives what a notebook's page can't show of some cards."""
    return [*filter(None, map(pictures.by_itself, cards))] if record.place.may_attach else []


def _amended(play: Announcement, card: Card) -> Message | None:
    """Finds the card of the entry that a card adds to."""
    return play.view.journal.read(messages.one, "card", card.amends) if card.amends else None


def _can_be_edited(play: Announcement, message: Message | None) -> bool:
    return message is not None and play.view.journal.read(places.is_in_reach, message.channel)


def _keep_private(card: Card) -> None:
    card.private = True
    card.buttons = []
    card.more = None


class Look(Protocol):
    async def fit(self, record: TableRecord, play: Announcement, pressed: int | None) -> Fitting:
        """Changes a play's cards into those that are to be sent. `pressed` is the message that it came from."""


class Posts:
    """Each play is a message, and what is added to a line goes on that line's card."""

    def __init__(self, drawings: Drawings) -> None:
        self._drawings = drawings

    async def fit(self, record: TableRecord, play: Announcement, pressed: int | None) -> Fitting:
        public = [card for card in play.cards if not card.private]
        for card in public[:-1]:
            if _can_be_edited(play, _amended(play, card)):
                play.cards.remove(card)
        card = public[-1]
        line = _amended(play, card)
        if line and line.id == pressed:
            whole = self._drawings.card(play.view, line.key, has_controls=bool(line.controls))
            if whole:
                play.cards[play.cards.index(card)] = whole
                return Fitting(edit=True)
        line = line if _can_be_edited(play, line) else None
        # Whatever is mended is on a card, on a page or in the notes, which all follow the change.
        is_a_mend = bool(play.view.entries) and play.view.entries[-1].is_a_mend
        if not (line or (is_a_mend and record.place.can_post)):
            return Fitting()
        card.blocks = card.brief or card.blocks
        if not card.amends:
            return Fitting()
        _keep_private(card)
        return Fitting(is_only_a_receipt=True, is_out_of_sight=not (line and line.controls))


class Notebook:
    """The answer to a play is the page itself, with that play's hints and buttons."""

    def __init__(self, tables: TableService, drawings: Drawings, posts: Posts) -> None:
        self._tables = tables
        self._drawings = drawings
        self._posts = posts
        # By table and page, with the table's last entry and the page's `wanted` when it was told.
        self._told = TTLCache[tuple[TableId, EntryId], tuple[EntryId, int, ToldSoFar]](
            PAGES_REMEMBERED, REMEMBERED_SECONDS
        )

    async def fit(self, record: TableRecord, play: Announcement, pressed: int | None) -> Fitting:
        told = [card for card in play.cards if card.is_told and not card.private]
        opened = await self._open_page(play, told[-1]) if told else None
        if told and opened is None and play.view.journal.entry(play.view.table.state.entry + 1) and is_on_a_page(play):
            # A later play has turned the page, which will still show this one.
            for card in told:
                _keep_private(card)
            return Fitting(is_only_a_receipt=True, is_out_of_sight=True)
        if opened is None:
            # A battle, or the die for a player's own post, is a card here too.
            return await self._posts.fit(record, play, pressed)
        parts, cards = opened
        # The page is sent again for each play, so a picture has a message of its own, which is sent once.
        cards = [*pictures_apart(record, told), *cards]
        at = play.cards.index(told[0])
        play.cards = [*play.cards[:at], *cards, *(card for card in play.cards[at:] if card not in told)]
        is_on_the_page = at == 0 and len(cards) == 1 and [pressed] == [part.id for part in parts]
        return Fitting(edit=is_on_the_page, page=parts)

    def _still_told(self, play: Announcement, head: Message) -> ToldSoFar | None:
        """Gives what was told of a page last time, if nothing has marked it since but the entries that a play adds."""
        entries = play.view.entries
        last, wanted, told = self._told.pop((head.table_id, head.key), (0, 0, None))
        only_adds = all(each.chapter == head.chapter and each.kind != "undo" and not each.is_a_mend for each in entries)
        is_next = bool(entries) and entries[0].n == last + 1 and head.wanted == wanted + len(entries)
        return told if only_adds and is_next else None

    async def _open_page(self, play: Announcement, card: Card) -> tuple[list[Message], list[Card]] | None:
        """Draws the page to play on, which is a new one if the last is full."""
        while True:
            # A later play may have been saved by now, and the page must not go back.
            async with self._tables.holding(play.place) as record:
                if record is None or record.id != play.view.journal.table:
                    return None
                view = self._tables.view(record)
                page = pages.open_notebook(view.journal, record.table.state)
                parts = view.journal.read(messages.parts, "page", page.first) if page else []
            if not (page and parts):
                return None
            is_latest = record.table.state.entry == play.view.table.state.entry
            hints = [block for block in card.brief or card.blocks if isinstance(block, Hint)] if is_latest else []
            told = self._still_told(play, parts[0]) if is_latest else None
            drawn = await self._drawings.open_page(view, page, hints, told)
            if drawn.told:
                self._told[record.id, page.first] = record.table.state.entry, parts[0].wanted, drawn.told
            if not drawn.next_first:
                break
            async with self._tables.locked(record.id):
                if self._tables.store.read(messages.one, record.id, "page", page.first):
                    await self._tables.store.write(pages.split(parts[0], page, drawn.next_first, now()))
        has_its_own = is_latest and card.live_row
        last = drawn.cards[-1]
        last.buttons = card.buttons if has_its_own else self._drawings.controls(view)
        last.more = replace((card.more if has_its_own else None) or More("story"), is_on_page=True)
        return parts, [replace(each, is_a_page=True) for each in drawn.cards]


class Looks:
    def __init__(self, tables: TableService, drawings: Drawings) -> None:
        self._drawings = drawings
        posts = Posts(drawings)
        self._looks: dict[str, Look] = {"posts": posts, "notebook": Notebook(tables, drawings, posts)}

    async def fit(self, record: TableRecord, play: Announcement, pressed: int | None = None) -> Fitting:
        """Changes a play's cards into those that its table's look sends. `pressed` is the message that it came from."""
        if not record.is_stored or all(card.private for card in play.cards):
            return Fitting()
        return await self._looks[look_in(record)].fit(record, play, pressed)

    def outgoing(self, play: Announcement, *, first_can_ping: bool) -> list[Card]:
        """Lists a play's messages. A ping only rides on a card that it can be taken off again."""
        first = play.cards[0] if play.cards else None
        if first_can_ping and play.ping and first and not first.is_a_page:
            can_lose_it = not first.is_plain or self.is_drawn_again(play.view, first.entry)
            first_can_ping = bool(first.live_row and can_lose_it)
        return play.messages(first_can_ping)

    def is_drawn_again(self, view: TableView, entry: EntryId) -> bool:
        """Says whether an entry's card can be drawn afresh from the journal."""
        again = self._drawings.card(view, entry, has_controls=False) if entry else None
        return again is not None and not again.keeps_text
