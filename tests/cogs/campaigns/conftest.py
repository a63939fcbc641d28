import pytest


@pytest.fixture
async def party(room):
    """A campaign in a channel. Ann plays Mara and Bob plays Tom, who have split up into two threads."""
    await room.ann.slash("campaign start", name="The Long Road")
    await room.ann.slash("cast add", name="Mara")
    await room.bob.slash("cast add", name="Tom")
    room.crypt, room.tower = await room.thread("The Crypt"), await room.thread("The Tower")
    await room.crypt.ann.slash("line", action="Lift the lid")
    await room.tower.bob.slash("line", action="Climb the stair")
    return room
