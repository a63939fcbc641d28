async def test_a_new_server_is_told_one_thing_once_and_can_play_from_it(room):
    guild = room.bot.get_guild(room.guild.id)
    for _ in range(2):
        room.bot.dispatch("guild_join", guild)
        await room.env.settle()
        await room.restart()
        guild = room.bot.get_guild(room.guild.id)
    (card,) = room.cards()
    assert "Quick dice" in card.text and card.buttons == ["Roll a die", "A story alone", "More"]
    assert "Next line" in (await room.ann.press(card, "A story alone")).buttons
