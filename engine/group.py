"""Commands that belong to the whole table, whichever game it is playing."""

from dataclasses import dataclass, replace
from typing import Any

from engine import limits, rights
from engine.action import Action, MayBeLong
from engine.consent import AS_KEEPER, require_confirmation
from engine.dice.events import Asked, SideRoll
from engine.event import SettingName, SettingsChanged
from engine.ids import Seat, UserId
from engine.journal import AnyEvent
from engine.oracles.events import Consulted, Invention
from engine.refusal import Question, Reading, Refusal, Stale
from engine.scene import rounds, scenes
from engine.scene.events import CharacterAdded, CharacterEdited, Claimed
from engine.skirmish import answers, planning, sides
from engine.skirmish.events import BattleSetUp, Mustered
from engine.skirmish.prompts import choosing_seat
from engine.skirmish.session import rivals
from engine.table import Person, Table
from engine.undo import Undo as Undo  # It was released under this module's name.

DAY = 86_400


def notes_side_rolls(table: Table, user: UserId, roll: SideRoll | Invention | None = None) -> bool:
    """Between scenes, it takes a question or a labelled roll to open an interlude. A bare one is only a quick roll."""
    has_words = isinstance(roll, Asked | Consulted) or bool(roll and table.state.plays and any(roll.prose()))
    return bool(table.game.scene or table.state.interlude or has_words) and table.takes_part(table.seat_of(user))


@dataclass(frozen=True, slots=True)
class NoteSideRoll:
    roll: SideRoll | Invention
    # In a journal that is kept by posting, a question is noted even before there has been a play.
    is_wanted: bool = False

    def run(self, action: Action) -> None:
        # The scene may have ended while this waited its turn. The roll may then be only shown.
        if self.is_wanted or notes_side_rolls(action.table, action.caller.user, self.roll):
            action.begin(scenes.current_chapter(action), kind="aside")
            action.emit(self.roll)


@dataclass(frozen=True, slots=True)
class ChangeSettings:
    gm: Person | None = None
    no_gm: bool = False
    nudge: int | None = None
    pings: bool | None = None
    rounds: bool | None = None
    deadline: int | None = None

    def run(self, action: Action) -> None:
        if not action.table.may_change_settings(action.caller):
            action.require_keeper("change settings")
        if self.gm and self.no_gm:
            raise Refusal("Choose either gm or no_gm.")
        limits.within("The hours", self.nudge or 0, 0, limits.NUDGE_HOURS)
        limits.within("The deadline's hours", self.deadline or 0, 0, limits.DEADLINE_HOURS)
        given: dict[SettingName, Any] = {
            "nudge": self.nudge,
            "pings": self.pings,
            "rounds": self.rounds,
            "deadline": self.deadline,
        }
        chosen = {name: value for name, value in given.items() if value is not None}
        if self.gm or self.no_gm:
            chosen["gm"] = action.invite(self.gm) if self.gm else None
        action.begin(kind="aside")
        settings = replace(action.state.settings, **{str(name): value for name, value in chosen.items()})
        action.emit(SettingsChanged(settings, chosen=tuple(chosen)))


@dataclass(frozen=True, slots=True)
class Pass(MayBeLong):
    """Give up a line or a token. Someone who is in both games is asked which, unless only the token is theirs."""

    who: str | None = None

    def run(self, action: Action) -> None:
        table, battle = action.table, action.state.game.battle
        if self.who is not None or not battle or battle.result:
            rounds.PassLine(self.who).run(action)
            return
        has_token = choosing_seat(table, battle) == action.seat
        if battle.pace == "planned" and not rounds.passes_for(action):
            # With nothing new to say, the last plan stands.
            planning.Plan().run(action)
            return
        owed = rounds.passes_for(action)
        if not table.game.scene or (has_token and not owed):
            answers.GiveUp().run(action)
        elif owed and action.seat in table.battle_players(battle):
            line = Reading("Pass my line", rounds.PassLine())
            if has_token:
                token = Reading("Pass in the battle", answers.GiveUp(battle.revision))
                raise Question("Both the scene and the battle are waiting for you. Which do you pass?", [line, token])
            raise Question("The battle is not waiting for you. Give up your line in the scene instead?", [line])
        else:
            rounds.PassLine().run(action)


@dataclass(frozen=True, slots=True)
class PassWhenReminded(MayBeLong):
    """The reminder's button. It passes only the wait that the reminder was about."""

    seen: int

    def run(self, action: Action) -> None:
        if not action.player.awaited_since:
            raise Stale("This table is not waiting for you.")
        if action.player.last > self.seen:
            raise Stale("You have played since this reminder. Use /pass to pass now.")
        Pass().run(action)


@dataclass(frozen=True, slots=True)
class Away(MayBeLong):
    days: int
    # Someone else, whom a keeper marks away or back.
    player: Person | None = None

    def run(self, action: Action) -> None:
        limits.within("The days", self.days, 0, limits.AWAY_DAYS)
        seat = action.table.seat_of((self.player or action.caller).user)
        if self.player and seat != action.seat:
            action.require_keeper("mark someone else away")
            if not action.table.takes_part(seat):
                raise Refusal(f"{self.player.name} does not play at this table, so it never waits for them.")
            battle = action.state.game.battle
            is_playing = battle and not battle.result and action.seat in action.table.battle_players(battle)
            if self.days and battle and is_playing and seat in rivals(action.table, battle, action.seat):
                question = f"The bot would then play {self.player.name}’s side against you, starting now."
                require_confirmation(action, AS_KEEPER, question, "Mark them away")
        elif not action.table.takes_part(seat):
            raise Refusal("You don't play at this table, so it never waits for you. /waiting lists those that do.")
        assert seat
        action.update_seat(seat, away_until=action.now + self.days * DAY if self.days else 0, missed=0)
        if self.days:
            rounds.go_on_without_caller(action)
        answers.go_on_without_the_absent(action)


@dataclass(frozen=True, slots=True)
class Accept:
    """Say yes to having been named, which makes the caller a player before they have played."""

    def run(self, action: Action) -> None:
        if action.is_player:
            raise Stale("You are a player here already.")
        if not action.table.holds_anything(action.seat):
            raise Refusal("You have not been named here. Join in with /line or /cast claim.")
        action.update_player(joined=action.state.entry + 1, unanswered=0)


@dataclass(frozen=True, slots=True)
class TakeUpSeat:
    """Say which of an imported journal's players the caller was. Their free characters come too."""

    seat: Seat

    def run(self, action: Action) -> None:
        if self.seat not in rights.free_seats(action.table, action.seat):
            raise Stale("That seat has been taken up already.")
        rounds.begin_in_scene(action)
        for character in list(action.state.game.cast.values()):
            if character.owner == self.seat:
                action.emit(Claimed(character.id, character.name, action.seat))
        action.take_up(self.seat)


@dataclass(frozen=True, slots=True)
class Decline(MayBeLong):
    """Give back every character, side and title that the caller holds, or only what some entries gave them."""

    entries: range | None = None

    def run(self, action: Action) -> None:
        game, joined, given = action.state.game, action.player.joined, self._given(action)
        theirs = [character for character in game.cast.values() if character.owner == action.seat]
        if given is not None:
            named = {e.character.id for e in given if isinstance(e, CharacterAdded | CharacterEdited)}
            theirs = [character for character in theirs if character.id in named]
        if theirs:
            rounds.begin_in_scene(action)
            for character in theirs:
                action.emit(Claimed(character.id, character.name, None))
        if given is None or any(isinstance(event, Mustered | BattleSetUp) for event in given):
            sides.leave_battle(action)
        if action.table.gm == action.seat and (given is None or any(isinstance(e, SettingsChanged) for e in given)):
            action.begin(kind="aside")
            action.emit(SettingsChanged(replace(action.state.settings, gm=None)))
        if not action.entries:
            raise Refusal("You have no character or side here to decline.")
        # Saying no does not make someone a player.
        action.update_player(joined=joined)

    def _given(self, action: Action) -> list[AnyEvent] | None:
        if self.entries is None:
            return None
        first = action.journal.entry(self.entries.start)
        if action.player.turn >= self.entries.start or (first and first.seat == action.seat):
            raise Stale("That invitation is not yours to decline now. /decline gives back all that you hold here.")
        battle = action.state.game.battle
        entries = [entry for entry in map(action.journal.entry, self.entries) if entry and not entry.undone]
        # What was given in an earlier battle is no reason to leave this one.
        current = [
            e
            for e in entries
            if not (e.first(Mustered) or e.first(BattleSetUp)) or (battle and e.chapter == battle.chapter)
        ]
        return [event for entry in current for event in entry.events]
