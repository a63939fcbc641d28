"""Characters' pictures, as files for cards."""

import zlib

from bot.story.view import TableView
from bot.transfer import portraits
from bot.ui.card import File
from engine.model.scene import Character
from engine.rules.scene.cast import portrait


def picture(view: TableView, character: Character) -> File:
    """Its name changes whenever its bytes do."""
    kind, data = portraits.picture(view.journal, character)
    return File(f"face-{zlib.crc32(data):08x}.{kind}", data, character.name)


def own_portrait(view: TableView, character: Character | None) -> File | None:
    """None in place of a badge, for cards that are too frequent to be worth an upload each."""
    return picture(view, character) if character and portrait(view.journal, character) else None
