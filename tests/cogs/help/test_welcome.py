from simcord.backend import serializers


async def test_a_new_server_is_told_one_thing_once_and_can_play_from_it(room):
    backend = room.env.backend
    joined = serializers.guild_create_payload(backend, backend.guilds[room.guild.id])
    del joined["unavailable"]  # with it, the server is back from an outage
    for _ in range(2):
        # Through the gateway, since SimCord waits only for the work that its own events start.
        backend.emit("GUILD_CREATE", joined)
        await room.env.settle()
        await room.restart()
    (card,) = room.cards()
    assert "Quick dice" in card.text and card.buttons == ["Roll a die", "A story alone", "More"]
    assert "Next line" in (await room.ann.press(card, "A story alone")).buttons
