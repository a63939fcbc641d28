"""Making a secret public, which is an ordinary play at that moment."""

from dataclasses import dataclass
from typing import Protocol, cast

from engine.base import names
from engine.base.ids import Mark, Seat, mark_of
from engine.base.refusal import Stale
from engine.events.secrets import (
    HiddenCharacter,
    HiddenTrack,
    Note,
    PreparedScene,
    RolledInSecret,
    Secret,
    SecretKind,
    SecretRoll,
    Whisper,
    Whispered,
)
from engine.model.table import Table
from engine.model.track import Track
from engine.play.chapters import begin_in_scene, current_chapter
from engine.play.tracks import open_track
from engine.play.transaction import Transaction
from engine.rules.scene import castlist, stage
from engine.rules.scene.prose import Narrate
from engine.rules.scene.scenes import StartScene

GONE = "That has been revealed or removed, or is not yours to see."


class Screen(Protocol):
    def one(self, id: int) -> Secret | None: ...

    def named(self, kind: SecretKind) -> list[Secret]: ...

    def holders(self) -> list[Mark]:
        """Whose screens this person may see."""


class ScreenJournal(Protocol):
    def screen_of(self, person: Mark) -> Screen: ...


def seat_marked(table: Table, mark: Mark) -> Seat | None:
    return next((seat for seat, player in table.roster.items() if mark_of(player.user) == mark), None)


def _open(tx: Transaction, track: Track) -> None:
    tx.begin(current_chapter(tx))
    open_track(tx, track.name, track.kind, track.value, track.size)


def _start(tx: Transaction, scene: PreparedScene, screen: Screen) -> None:
    """A hidden character whom its cast names is revealed with it."""
    for listed in castlist.parse(scene.cast) if scene.cast else ():
        secret = names.exactly(listed.name, screen.named("character"))
        is_known = names.exactly(listed.name, tx.state.game.cast.values())
        if secret and isinstance(secret.thing, HiddenCharacter) and not is_known:
            tx.revealed[secret.id] = tx.begin().n
            stage.add(tx, secret.thing.character)
    StartScene(scene.name, scene.cast).run(tx)
    if scene.text:
        Narrate(scene.text).run(tx)
    for track in scene.tracks:
        if not names.exactly(track.name, tx.state.game.tracks.values()):
            _open(tx, track)


@dataclass(frozen=True, slots=True)
class Reveal:
    secret: int

    def run(self, tx: Transaction) -> None:
        screen, table = cast(ScreenJournal, tx.journal).screen_of(mark_of(tx.caller.user)), tx.table
        if (secret := screen.one(self.secret)) is None:
            raise Stale(GONE)
        # Whoever shares the game master's screen runs what is on it as they would.
        tx.is_keeper |= bool(table.gm and mark_of(table.roster[table.gm].user) in screen.holders())
        author = seat_marked(table, secret.author) or tx.seat
        match secret.thing:
            case PreparedScene():
                _start(tx, secret.thing, screen)
            case HiddenCharacter(character):
                begin_in_scene(tx)
                stage.bring_on(tx, stage.add(tx, character))
            case HiddenTrack(track):
                _open(tx, track)
            case Note(text):
                Narrate(text).run(tx)
            case SecretRoll(roll):
                tx.begin(current_chapter(tx), kind="aside").seat = author
                tx.emit(roll)
                tx.emit(RolledInSecret(secret.at))
            case Whisper(text, to):
                tx.begin(current_chapter(tx)).seat = author
                tx.emit(Whispered(seat_marked(table, to) or 0, text))
        opening = tx.state.game.scene if isinstance(secret.thing, PreparedScene) else None
        tx.revealed[secret.id] = opening.chapter if opening else tx.state.entry
