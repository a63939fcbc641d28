"""Characters' pictures, as files for cards."""

import zlib

from bot.cards.card import File
from bot.cards.snapshot import TableSnapshot
from bot.journal import portraits
from engine.model.scene import Character
from engine.rules.scene.cast import portrait


def picture(snapshot: TableSnapshot, character: Character) -> File:
    """Its name changes whenever its bytes do."""
    kind, data = portraits.picture(snapshot.journal, character)
    return File(f"face-{zlib.crc32(data):08x}.{kind}", data, character.name)


def own_portrait(snapshot: TableSnapshot, character: Character | None) -> File | None:
    """None in place of a badge, for cards that are too frequent to be worth an upload each."""
    return picture(snapshot, character) if character and portrait(snapshot.journal, character) else None
