"""Rights that concern a whole table, and are asked about outside any play."""

from engine.base import limits
from engine.base.ids import Seat, UserId
from engine.base.refusal import Refusal
from engine.model.state import State
from engine.model.table import Person, Player, Table


def plays_at(table: Table, user: UserId) -> bool:
    return table.seat_of(user) in table.players()


def require_may_erase(table: Table, person: Person, *, is_own_dm: bool) -> None:
    # In the bot's own DM there is nobody else, even when an import has left it with no players.
    is_alone = is_own_dm or table.players() == [table.seat_of(person.user)]
    if not (person.manages or is_alone):
        raise Refusal(
            "Erasing a table takes Manage Messages, or being its only player. /privacy removes your own words."
        )


def has_a_game(table: Table) -> bool:
    state = table.state
    return bool(state.characters or state.scenes or state.battles or state.campaign)


def require_may_import(table: Table, person: Person) -> None:
    """Settings alone are no game, but only a keeper may have an import replace them."""
    if table.state.campaign:
        raise Refusal("This thread or channel is part of a campaign. Import somewhere else, or /campaign leave first.")
    if has_a_game(table) or not table.is_keeper(person):
        raise Refusal("This table has a game already. Import into a new channel or thread, or /journal erase first.")


def seat_importer(state: State, person: Person) -> Table:
    """An imported game, with its importer as first player. Their seat is new, as they may not have written it."""
    seat = state.seats + 1
    return Table(state, {seat: Player(seat, person.user, person.name, joined=1)})


def free_seats(table: Table, seat: Seat | None) -> list[Seat]:
    """The empty seats that someone may take up.

    Whoever plays a character first may not be who wrote for it, so a player can also take up a seat that another has.
    """
    holders = [seat] if table.takes_part(seat) else list(table.roster)
    taken = {*table.roster, *(own for holder in holders for own in table.own_seats(holder))}
    return [empty for empty in range(1, min(table.state.seats, limits.SEATS_OFFERED) + 1) if empty not in taken]
