"""Saying yes or no to a place at the table."""

from dataclasses import dataclass, replace

from engine.base.ids import Seat
from engine.base.refusal import Refusal, Stale
from engine.events.journal import AnyEvent
from engine.events.scene import CharacterAdded, CharacterEdited, Claimed
from engine.events.skirmish import BattleSetUp, Mustered
from engine.events.table import SettingsChanged
from engine.play import rights
from engine.play.chapters import begin_in_scene
from engine.play.transaction import MayBeLong, Transaction
from engine.rules.skirmish import sides


@dataclass(frozen=True, slots=True)
class Accept:
    """Say yes to having been named, which makes the caller a player before they have played."""

    def run(self, tx: Transaction) -> None:
        if tx.is_player:
            raise Stale("You are a player here already.")
        if not tx.table.holds_anything(tx.seat):
            raise Refusal("You have not been named here. Join in with /line or /cast claim.")
        tx.update_player(joined=tx.state.entry + 1, unanswered=0)


@dataclass(frozen=True, slots=True)
class TakeUpSeat:
    """Say which of an imported journal's players the caller was. Their free characters come too."""

    seat: Seat

    def run(self, tx: Transaction) -> None:
        if self.seat not in rights.free_seats(tx.table, tx.seat):
            raise Stale("That seat has been taken up already.")
        begin_in_scene(tx)
        for character in list(tx.state.game.cast.values()):
            if character.owner == self.seat:
                tx.emit(Claimed(character.id, character.name, tx.seat))
        tx.take_up(self.seat)


@dataclass(frozen=True, slots=True)
class Decline(MayBeLong):
    """Give back every character, side and title that the caller holds, or only what some entries gave them."""

    entries: range | None = None

    def run(self, tx: Transaction) -> None:
        game, joined, given = tx.state.game, tx.player.joined, self._given(tx)
        theirs = [character for character in game.cast.values() if character.owner == tx.seat]
        if given is not None:
            named = {e.character.id for e in given if isinstance(e, CharacterAdded | CharacterEdited)}
            theirs = [character for character in theirs if character.id in named]
        if theirs:
            begin_in_scene(tx)
            for character in theirs:
                tx.emit(Claimed(character.id, character.name, None))
        if given is None or any(isinstance(event, Mustered | BattleSetUp) for event in given):
            sides.leave_battle(tx)
        if tx.table.gm == tx.seat and (given is None or any(isinstance(e, SettingsChanged) for e in given)):
            tx.begin(kind="aside")
            tx.emit(SettingsChanged(replace(tx.state.settings, gm=None)))
        if not tx.entries:
            raise Refusal("You have no character or side here to decline.")
        # Saying no does not make someone a player.
        tx.update_player(joined=joined)

    def _given(self, tx: Transaction) -> list[AnyEvent] | None:
        if self.entries is None:
            return None
        first = tx.journal.entry(self.entries.start)
        if tx.player.turn >= self.entries.start or (first and first.seat == tx.seat):
            raise Stale("That invitation is not yours to decline now. /decline gives back all that you hold here.")
        battle = tx.state.game.battle
        entries = [entry for entry in map(tx.journal.entry, self.entries) if entry and not entry.undone]
        # What was given in an earlier battle is no reason to leave this one.
        current = [
            e
            for e in entries
            if not (e.first(Mustered) or e.first(BattleSetUp)) or (battle and e.chapter == battle.chapter)
        ]
        return [event for entry in current for event in entry.events]
