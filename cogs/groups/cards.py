"""Cards about the table and its people: settings, absence, deadlines and waiting."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.escape import literal
from bot.cards.snapshot import TableSnapshot
from cogs.scenes import cards as scene
from cogs.skirmish import cards as battle
from engine.base.ids import Seat
from engine.base.text import counted
from engine.events.scene import Left
from engine.events.skirmish import BattleReported
from engine.hosting.waiting import Wait
from storage.tables import Place


def _keepers(snapshot: TableSnapshot) -> str:
    table = snapshot.table
    keeper, first = snapshot.player(table.keeper), snapshot.player(next(iter(table.players()), None))
    keepers = f"{literal(keeper)}, and anyone" if keeper else "the first to play, and anyone"
    also = f". {literal(first)} can also change settings" if first and table.keeper != table.players()[0] else ""
    return f"{keepers} with Manage Messages{also}"


def settings(snapshot: TableSnapshot) -> Card:
    now, gm = snapshot.table.state.settings, snapshot.player(snapshot.table.gm)
    reminders = f"after {counted(now.nudge, 'hour')} of silence" if now.nudge else "off"
    deadline = f"a player is passed after {counted(now.deadline, 'hour')}" if now.deadline else "off"
    rows = [
        "### Settings",
        f"**Game master:** {literal(gm) if gm else 'none'}",
        f"**Keepers:** {_keepers(snapshot)}",
        f"**Rounds:** {'on' if now.rounds else 'off, so anyone writes at any time'}",
        f"**Turn pings:** {'on' if now.pings else 'off'}",
        f"**Reminders:** {reminders}",
        f"**Deadline:** {deadline}",
    ]
    return Card("\n".join(rows))


def away(snapshot: TableSnapshot, seat: Seat | None, by: str = "") -> Card:
    player, signed = snapshot.table.roster[seat or 0], f" Marked by {literal(by)}." if by else ""
    is_away = snapshot.table.is_away(seat, snapshot.now)
    news = f"away until <t:{player.away_until}:D>, or until they play" if is_away else "back"
    return with_play(snapshot, f"**{literal(player.name)}** is {news}.{signed}")


def deadline_missed(snapshot: TableSnapshot) -> Card:
    seat = snapshot.entries[0].seat
    name, rows = literal(snapshot.table.roster[seat].name), []
    if snapshot.game.battle and battle.happened(snapshot):
        is_planned = snapshot.game.battle.pace == "planned"
        rows.append(
            f"**{name}**’s last plan stands." if is_planned else f"The automatic player has answered for **{name}**."
        )
    if snapshot.table.is_away(seat, snapshot.now):
        rows.append(f"That is two deadlines in a row, so **{name}** is marked away until they play.")
    elif snapshot.entries[0].first(Left):
        rows.append(
            f"That is two deadlines in a row, and **{name}** has played elsewhere since, so "
            "this scene goes on without them."
        )
    return with_play(snapshot, "\n".join(rows))


def kept_up(snapshot: TableSnapshot) -> Card:
    return with_play(snapshot, "Play moves on here, after a change elsewhere in the campaign.")


def with_play(snapshot: TableSnapshot, news: str = "") -> Card:
    """Some news, and whatever it set going in the battle or the scene."""
    if snapshot.game.battle and battle.happened(snapshot):
        card = battle.played(snapshot)
        others = (entry for entry in snapshot.entries if entry.chapter != snapshot.game.battle.chapter)
        if in_scene := [entry for entry in others if not entry.first(BattleReported)]:
            card.body = f"{scene.changed(replace(snapshot, entries=in_scene)).body}\n{card.body}"
    else:
        card = scene.changed(snapshot) if snapshot.entries else Card()
    card.body = f"{news}\n{card.body}".strip()
    return card


def waiting_list(found: Sequence[tuple[Place, Wait, int]]) -> Card:
    rows = [f"{literal(wait.text)}\n{place.link} · <t:{since}:R>" for place, wait, since in found]
    return Card("\n".join(["### Waiting for you", *rows]) if rows else "No table is waiting for you.", private=True)
