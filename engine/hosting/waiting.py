"""Whom a table waits for, who is pinged about it, and when reminders and deadlines fall due."""

from dataclasses import dataclass, replace

from engine.base.ids import ChapterId, Seat
from engine.base.text import listed
from engine.model.table import Player, Table
from engine.play.transaction import Transaction
from engine.rules.scene.rounds import owed_at
from engine.rules.skirmish.prompts import all_awaited

REMINDERS = 2
# The most turn pings for someone who was named, and has neither played nor accepted.
UNANSWERED_PINGS = 3
HOUR = 3600


@dataclass(frozen=True, slots=True)
class Wait:
    seat: Seat
    chapter: ChapterId
    text: str
    # 0 for a wait in a battle.
    round: int = 0


def waits(table: Table) -> list[Wait]:
    found = []
    if scene := table.game.scene:
        names: dict[int, list[str]] = {}
        owed = owed_at(table)
        # Once only the unowned are left, they are the keeper's to move on, or the round would wait for nobody.
        keeper = None if any(map(table.plays_character, owed)) else table.keeper
        for character in owed:
            if seat := table.plays_character(character) or keeper:
                names.setdefault(seat, []).append(character.name)
        for seat, theirs in names.items():
            text = f"Your line, {listed(theirs, 3)} · {scene.title}, round {scene.round}"
            found.append(Wait(seat, scene.chapter, text, scene.round))
    if battle := table.game.battle:
        where = battle.title if battle.pace == "planned" else f"{battle.title}, turn {battle.turn}"
        found += [Wait(seat, battle.chapter, f"{what} · {where}") for seat, what in all_awaited(table, battle)]
    return found


def _by_player(table: Table) -> dict[tuple[Seat, bool], Wait]:
    """Each wait, by its seat and whether it is in the scene."""
    return {(wait.seat, wait.round > 0): wait for wait in waits(table)}


def _has_company(table: Table, wait: Wait, now: int) -> bool:
    """A deadline is for the sake of the others, so nobody has one alone."""
    battle = table.game.battle
    others = table.battle_players(battle) if battle and not wait.round else filter(table.takes_part, table.roster)
    return any(seat != wait.seat and not table.is_away(seat, now) for seat in others)


class _Turnover:
    """How one action changes the waits."""

    def __init__(self, before: Table, tx: Transaction) -> None:
        self.action, self.table = tx, tx.table
        self.old, self.current = _by_player(before), _by_player(tx.table)
        self.settings, self.terms = tx.state.settings, tx.stale_terms or before.terms
        self.played_in = {entry.chapter for entry in tx.entries if entry.kind != "aside"}
        self.pinged: list[Wait] = []

    def is_new(self, wait: Wait) -> bool:
        old = self.old.get((wait.seat, wait.round > 0))
        if old is None or old.chapter != wait.chapter or wait.round > old.round:
            return True
        # In a battle, a player's own answer ends their wait, even if the next choice is theirs too.
        return not wait.round and self._has_answered(wait)

    def follow(self, seat: Seat, is_scene: bool, told: bool, due: int) -> tuple[bool, int]:
        """Whether a player has now been told of their wait in one game, and when its deadline falls."""
        wait = self.current.get((seat, is_scene))
        if wait is None:
            return False, 0
        is_new = self.is_new(wait)
        told = told and not is_new
        if not told and self._may_ping(seat):
            self.pinged.append(wait)
            told = True
        hours = self.settings.deadline
        if not (hours and _has_company(self.table, wait, self.action.now)):
            return told, 0
        away_until = self.table.roster[seat].away_until
        is_rescheduled = hours != self.terms.deadline or self.terms.away_until.get(seat, 0) > away_until
        if is_new or not due or is_rescheduled or self._has_answered(wait):
            due = self.action.now + hours * HOUR
        return told, max(due, away_until + hours * HOUR)

    def _has_answered(self, wait: Wait) -> bool:
        action = self.action
        if wait.seat != action.actor or wait.chapter not in self.played_in:
            return False
        return action.is_unattended or action.player.turn == action.state.entry

    def _may_ping(self, seat: Seat) -> bool:
        action, player = self.action, self.table.roster[seat]
        by_another = seat != action.seat or action.is_unattended
        is_welcome = player.joined or player.unanswered < UNANSWERED_PINGS
        is_occasion = self.played_in or seat in action.invited
        return bool(
            self.settings.pings and by_another and is_occasion and is_welcome and player.away_until <= action.now
        )


def update(before: Table, tx: Transaction) -> list[Wait]:
    """Start and stop each player's waits. Returns those that earn their one ping now."""
    turnover, now, nudge = _Turnover(before, tx), tx.now, tx.state.settings.nudge
    for seat, player in tx.table.roster.items():
        theirs = [wait for wait in turnover.current.values() if wait.seat == seat]
        if not (theirs or player.awaited_since):
            continue
        pings = len(turnover.pinged)
        told_of_scene, scene_due = turnover.follow(seat, True, player.told_of_scene, player.scene_due)
        told_of_battle, battle_due = turnover.follow(seat, False, player.told_of_battle, player.battle_due)
        since, reminders, remind_at = player.awaited_since, player.reminders, player.remind_at
        if not theirs:
            since = reminders = remind_at = 0
        elif seat == tx.actor or not since or any(map(turnover.is_new, theirs)):
            since, reminders, remind_at = now, 0, _remind_at(player, 0, nudge, now)
        elif nudge != turnover.terms.nudge or player.away_until != turnover.terms.away_until.get(seat, 0):
            remind_at = _remind_at(player, reminders, nudge, now)
        tx.table.roster[seat] = replace(
            player,
            awaited_since=since,
            reminders=reminders,
            remind_at=remind_at,
            told_of_scene=told_of_scene,
            told_of_battle=told_of_battle,
            scene_due=scene_due,
            battle_due=battle_due,
            unanswered=0 if player.joined else player.unanswered + (len(turnover.pinged) > pings),
        )
    return [wait for wait in turnover.current.values() if wait in turnover.pinged]


def invitations(tx: Transaction) -> list[int]:
    """Who is told of being named. A stranger to the table must hear even where turns do not ping."""
    table, pings = tx.table, tx.state.settings.pings
    return [s for s in tx.invited if not table.is_away(s, tx.now) and (pings or not table.roster[s].joined)]


def reminded(player: Player, nudge: int, now: int) -> Player:
    # The next one counts from now, so a long outage ends in one reminder and not two.
    sent = player.reminders + 1
    again = _remind_at(player, sent, nudge, now)
    return replace(player, reminders=sent, remind_at=again, told_of_scene=True, told_of_battle=True)


def _remind_at(player: Player, sent: int, nudge: int, now: int) -> int:
    wanted = nudge and player.joined and sent < REMINDERS
    return max(now, player.away_until) + nudge * HOUR if wanted else 0
