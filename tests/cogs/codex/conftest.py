import pytest

from bot.services.data import search_index


@pytest.fixture(params=["unindexed", "indexed"])
async def saga(request, room, monkeypatch):
    """Two scenes, of which the index has seen none, or all."""
    if request.param == "indexed":
        monkeypatch.setattr(search_index, "BATCH", 1)
    ann = room.ann
    await ann.slash("scene start", title="The Forge", cast="Mara; Brand, smith [2] (other)")
    await ann.slash("say", text="The wolves come by the [[Salt Gate]].", who="Brand")
    await ann.slash("line", action="Mara: Ask the smith about the burning mill")
    await ann.slash("say", text="Mind the tide.", who="Brand")
    await ann.slash("scene start", title="The Road", cast="Kit (helper)")
    await ann.slash("narrate", text="A wolf howls beyond the salt gate. Kit stole a story book.")
    return room
