"""Bringing in a JSON export. It is checked and built in a file of its own, and then copied in a slice at a time."""

import asyncio
from dataclasses import replace

from bot.services.background import now
from bot.services.data.upkeep import Upkeep
from bot.services.data.uploads import Upload
from bot.services.play.quotas import Quotas
from bot.services.play.tables import TableService
from bot.transfer import importing
from bot.workers import jobs
from engine.base import limits
from engine.base.refusal import Refusal
from engine.model.table import Person
from engine.play import rights
from storage import erasing, screens, staging, usage
from storage import tables as records
from storage.tables import Place, TableRecord


class Imports:
    def __init__(self, tables: TableService, quotas: Quotas, upkeep: Upkeep) -> None:
        self._tables = tables
        self._quotas = quotas
        self._upkeep = upkeep

    async def bring_in(self, place: Place, caller: Person, upload: Upload) -> TableRecord:
        store, stage, record = self._tables.store, upload.path.with_name("staged.db"), TableRecord(place)
        self._quotas.require_room_to_import(place, caller.user, 1)
        state = await upload.read(
            importing.CPU_SECONDS, importing.stage, stage, record.id, limits.IMPORT_BYTES, caller.user
        )
        record, size = (
            replace(record, table=rights.seat_importer(state, caller)),
            await asyncio.to_thread(staging.size, stage),
        )
        self._quotas.require_room_to_import(place, caller.user, size)
        try:
            await store.write([*records.create(record), *usage.note_import(record.id, caller.user, size)])
            slices = staging.slices(stage)
            while rows := await asyncio.to_thread(next, slices, None):
                await store.write(rows)
            rest = await asyncio.to_thread(staging.finish, stage, record, now())
            async with self._tables.holding(place) as old:
                if old:
                    rights.require_may_import(old.table, caller)
                    rest = [*erasing.detach(old.id), *rest, *screens.carry_over(old.id, record.id)]
                await self._tables.commit(old.id if old else record.id, rest)
        except Exception:
            self._upkeep.sweep_away(record.id)
            raise
        if old:
            self._upkeep.sweep_away(old.id)
        return record

    async def add_journal(
        self, before: TableRecord, place: Place, caller: Person, upload: Upload, filename: str
    ) -> None:
        """One in Markdown or Lonelog, whose scenes come after the table's own."""
        stage = upload.path.with_name("staged.db")
        job = (filename, stage, before.id, before.table, caller, now())
        after = replace(
            before,
            place=place,
            table=await upload.read(importing.CPU_SECONDS, jobs.stage_journal, *job),
            is_joining=False,
        )
        self._quotas.require_room_to_import(place, caller.user, await asyncio.to_thread(staging.size, stage))
        write = await asyncio.to_thread(staging.addition, stage, before, after, now())
        async with self._tables.holding(place) as present:
            if (present.id, present.table) != (before.id, before.table) if present else before.is_stored:
                raise Refusal("Someone played here while I was reading that, so nothing was added. Import it again.")
            await self._tables.commit(before.id, write)
