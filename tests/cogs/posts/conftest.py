import pytest


@pytest.fixture
async def inn(room):
    """Cat is the game master. Ann plays Mara, and Bob plays Tom."""
    await room.cat.slash("settings", gm=room.cat)
    await room.cat.slash("scene start", title="The Inn", cast="Mara, Tom vs Landlord [2]")
    await room.ann.slash("cast claim", who="Mara")
    await room.bob.slash("cast claim", who="Tom")
    return room


@pytest.fixture
async def kept_inn(inn):
    """The same, on a bot that may read messages, with posts kept."""
    await inn.restart(read_messages=True)
    assert "Posts here are now kept" in (await inn.cat.slash("settings", posts=True)).text
    return inn
