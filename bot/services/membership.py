"""Which channels are a campaign's places. None of this is in the journal, which knows places only by number."""

from bot.services.tables import Tables
from bot.services.upkeep import Upkeep
from engine import campaign, rights
from engine.ids import PlaceId, TableId
from engine.refusal import Refusal, Stale
from engine.table import Person
from storage import campaigns, erasing, pages, places
from storage import tables as stored
from storage.tables import Place, Record

GONE = "That campaign has been erased."


def require_may_join(here: Record | None, joined: Record, place: Place, person: Person) -> None:
    name = joined.table.state.campaign
    if here and here.table.state.campaign:
        raise Refusal(f"This is part of {here.table.state.campaign} already. /campaign leave takes it out.")
    if not name or joined.place.guild != place.guild:
        raise Refusal("A campaign can only take in channels and threads of its own server.")
    campaign.require_keeper(joined.table, person, "add a place to it")
    if here and (rights.has_a_game(here.table) or here.table.state.interludes):
        raise Refusal(f"There is a game here already, and it stays its own. Only an empty place can join {name}.")


class Membership:
    def __init__(self, tables: Tables, upkeep: Upkeep) -> None:
        self._tables = tables
        self._store = tables.store
        self._upkeep = upkeep

    async def join(self, id: TableId, place: Place, person: Person) -> None:
        async with self._tables.holding(Place(place.channel)) as here:
            if here and here.table.state.campaign:
                # Its lock may be the very one that is wanted next.
                require_may_join(here, here, place, person)
            async with self._tables.locked(id):
                if (joined := self._tables.anywhere(id)) is None:
                    raise Stale(GONE)
                require_may_join(here, joined, place, person)
                write = [*(erasing.detach(here.id) if here else ()), *campaigns.end_apart(place.channel)]
                await self._tables.commit(
                    id, [*write, *places.put(id, self._store.read(places.next_number, id), place)]
                )
        if here:
            self._upkeep.sweep_away(here.id)

    async def leave(self, id: TableId, place: Place, person: Person, *, is_here: bool) -> Record:
        """Returns the campaign as it was seen from there."""
        async with self._tables.holding(place) as record:
            if not (record and record.id == id):
                raise Stale("That is no longer part of the campaign.")
            table, number = record.table, record.table.state.place
            # Whoever has a thread to themselves may have meant it for another game.
            if not (is_here and self._store.read(campaigns.players_in, id, number) <= {table.seat_of(person.user)}):
                campaign.require_keeper(table, person, "take out a place where others have played")
            others = {each.channel for each in self._store.read(places.live, id)} - {place.channel}
            if not (others or record.is_joining):
                raise Refusal("This is the campaign's only place. Play in another first, or /journal erase it.")
            page = self._store.read(campaigns.contents_page, id)
            write = [*campaigns.take_out(id, number), *campaigns.keep_apart(place.channel, id)]
            write += campaigns.drop_contents(id) if page and page.channel == place.channel else ()
            await self._tables.commit(id, write)
            return record

    async def resume(self, id: TableId, number: PlaceId, place: Place, person: Person) -> None:
        """Give a channel to a place that has none, so that its open scene and battle go on there."""
        async with self._tables.holding(place) as here:
            there = self._store.read(stored.load_place, id, number)
            if not (here and there and here.id == id):
                raise Stale(GONE)
            campaign.require_keeper(here.table, person, "move a scene")
            journal = self._tables.snapshot(there).journal
            if number not in dict(journal.open_places(-1, live=False)):
                raise Stale("That scene is being played already. /campaign show says where.")
            await self._tables.commit(
                id,
                [
                    *campaigns.take_out(id, here.table.state.place),
                    *campaigns.take_out(id, number),
                    *places.put(id, number, place),
                    *pages.start_open(journal, there.table.state),
                    *campaigns.unsettle(id, number, there.table.terms),
                ],
            )
