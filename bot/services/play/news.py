"""What a channel is to be told of a play. It is saved with the play, and holds no words."""

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import TypeAdapter

from engine.base.ids import ChapterId, Seat
from engine.hosting.book_details import NameBook
from engine.hosting.campaign import KeepUp
from engine.hosting.deadlines import CountSpeech, MissDeadline
from engine.hosting.decide import Decision
from engine.hosting.departure import Depart
from engine.play.activity import Wait
from engine.play.transaction import Command
from storage.messages import Message
from storage.tables import TableRecord

# A person's own play, or something that the bot does by itself. The order is a stored format.
Cause = Literal["answer", "deadline", "kept_up", "departure", "reminder"]
_CAUSES: dict[type, Cause] = {MissDeadline: "deadline", KeepUp: "kept_up", CountSpeech: "kept_up", Depart: "departure"}


@dataclass(frozen=True, slots=True)
class News:
    cause: Cause
    needs_card: bool
    # The seat, the chapter and the round of each wait that earned a ping.
    pinged: tuple[tuple[Seat, ChapterId, int], ...] = ()
    invited: tuple[Seat, ...] = ()

    @staticmethod
    def read(body: str) -> "News":
        return _NEWS.validate_json(body)

    def written(self) -> str:
        return _NEWS.dump_json(self).decode()


_NEWS = TypeAdapter(News)


def _row(record: TableRecord, news: News, first: int, request: int, at: int) -> Message:
    part = request or get_args(Cause).index(news.cause)
    last = record.table.state.entry
    return Message(
        record.id, "news", last, part, record.place.channel, first=first, wanted=1, at=at, body=news.written()
    )


def _pinged(waits: list[Wait]) -> tuple[tuple[Seat, ChapterId, int], ...]:
    return tuple((wait.seat, wait.chapter, wait.round) for wait in waits)


def of_play(record: TableRecord, command: Command, decision: Decision, request: int, at: int) -> Message | None:
    """Makes the row that has a play announced. None if there is nothing to say, or the bot could not say it."""
    entries = decision.entries
    cause = _CAUSES.get(type(command), "answer")
    needs_card = bool(entries) and not isinstance(command, CountSpeech | NameBook)
    if not (record.place.can_post and (needs_card or decision.pinged or decision.invited)):
        return None
    news = News(cause, needs_card, _pinged(decision.pinged), tuple(decision.invited))
    return _row(record, news, entries[0].n if entries else record.table.state.entry + 1, request, at)


def of_reminder(record: TableRecord, waits: list[Wait], at: int) -> Message:
    return _row(record, News("reminder", False, _pinged(waits)), record.table.state.entry + 1, 0, at)
