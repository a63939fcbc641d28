"""Cards about the table and its people: settings, absence, deadlines and waiting."""

from collections.abc import Sequence
from dataclasses import replace

from bot.story.view import TableView
from bot.ui.blocks import Block, Heading, Status
from bot.ui.card import Card
from bot.ui.escape import literal
from cogs.games import GAMES
from cogs.shared import changes
from engine.base.ids import Seat
from engine.base.text import counted
from engine.events.scene import Left
from engine.play.activity import Wait
from storage.tables import Place


def _keepers(view: TableView) -> str:
    table = view.table
    keeper, first = view.player(table.keeper), view.player(next(iter(table.players()), None))
    keepers = f"{literal(keeper)}, and anyone" if keeper else "the first to play, and anyone"
    also = f". {literal(first)} can also change settings" if first and table.keeper != table.players()[0] else ""
    return f"{keepers} with Manage Messages{also}"


def settings(view: TableView) -> Card:
    now, gm = view.table.state.settings, view.player(view.table.gm)
    reminders = f"after {counted(now.nudge, 'hour')} of silence" if now.nudge else "off"
    deadline = f"a player is passed after {counted(now.deadline, 'hour')}" if now.deadline else "off"
    rows: list[Block] = [
        Heading("Settings"),
        f"**Game master:** {literal(gm) if gm else 'none'}",
        f"**Keepers:** {_keepers(view)}",
        f"**Rounds:** {'on' if now.rounds else 'off, so anyone writes at any time'}",
        f"**Turn pings:** {'on' if now.pings else 'off'}",
        f"**Reminders:** {reminders}",
        f"**Deadline:** {deadline}",
    ]
    return Card(rows)


def away(view: TableView, seat: Seat | None, by: str = "") -> Card:
    player, signed = view.table.roster[seat or 0], f" Marked by {literal(by)}." if by else ""
    is_away = view.table.is_away(seat, view.now)
    news = f"away until <t:{player.away_until}:D>, or until they play" if is_away else "back"
    return with_play(view, f"**{literal(player.name)}** is {news}.{signed}")


def deadline_missed(view: TableView) -> Card:
    seat = view.entries[0].seat
    player = view.table.roster[seat]
    name, rows = literal(player.name), [game.stood_in(view, player.name) for game in GAMES if game.chapter_played(view)]
    if view.table.is_away(seat, view.now):
        rows.append(f"That is two deadlines in a row, so **{name}** is marked away until they play.")
    elif view.entries[0].first(Left):
        rows.append(
            f"That is two deadlines in a row, and **{name}** has played elsewhere since, so "
            "this scene goes on without them."
        )
    return with_play(view, "\n".join(rows))


def kept_up(view: TableView) -> Card:
    return with_play(view, "Play moves on here, after a change elsewhere in the campaign.")


def with_play(view: TableView, news: str = "") -> Card:
    """Some news, and whatever it set going in the battle or the scene."""
    if game := next((each for each in GAMES if each.chapter_played(view)), None):
        card = game.played(view)
        others = (entry for entry in view.entries if entry.chapter != game.chapter_played(view))
        # A result that is only reported to the scene is on the game's own card already.
        if in_scene := [entry for entry in others if not any(event.rests_on() for event in entry.events)]:
            told = changes.changed(replace(view, entries=in_scene)).blocks
            card.lead_with(*(block for block in told if not isinstance(block, Status)))
    else:
        card = changes.changed(view) if view.entries else Card()
    return card.lead_with(news)


def waiting_list(found: Sequence[tuple[Place, Wait, int]]) -> Card:
    rows = [f"{literal(wait.text)}\n{place.link} · <t:{since}:R>" for place, wait, since in found]
    return Card([Heading("Waiting for you"), *rows] if rows else ["No table is waiting for you."], private=True)
