"""From an empty folder and a token to a bot that answers."""

import asyncio
import os
import pty
import re
import sys

import pytest

from tests.standin.process import eventually
from tests.standin.server import TOKEN

NEW = {"integration_types_config": {"0": {}}, "interactions_endpoint_url": "https://example.com"}


@pytest.fixture
def new(discord, host):
    """An application as the portal makes it, and no token anywhere."""
    discord.application |= NEW
    del host.env["DISCORD_TOKEN"]
    return host


async def answered(host, typed, *arguments):
    command = (sys.executable, "-m", host.module, *arguments)
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    process = await asyncio.create_subprocess_exec(*command, env=host.env, cwd=host.folder, **pipes)
    output, _ = await asyncio.wait_for(process.communicate(typed.encode()), 60)
    assert TOKEN not in output.decode()
    return process.returncode, output.decode()


async def test_run_at_a_terminal_leads_through_setup_to_a_bot_that_rolls_and_never_shows_the_token(discord, new):
    (ours, theirs), said = pty.openpty(), bytearray()
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", new.module, "run", env=new.env, cwd=new.folder, **terminal
    )
    asyncio.get_running_loop().add_reader(ours, lambda: said.extend(os.read(ours, 4096)))
    try:
        for prompt, answer in ((b"Paste it here", TOKEN), (b"Go on?", "")):
            await eventually(lambda prompt=prompt: prompt in said, 60)
            os.write(ours, f"{answer}\n".encode())
        await eventually(lambda: b"Connected as" in said, 60)
        assert "2d6+1" in (await discord.slash(1, "r", dice="2d6+1")).text
    finally:
        process.terminate()
        await process.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert TOKEN.encode() not in said and b"manage webhooks" in said and b"oauth2/authorize" in said
    assert (new.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert (new.folder / ".env").stat().st_mode & 0o777 == 0o600


async def test_a_script_sets_up_with_no_prompt_keeps_other_settings_and_can_do_it_again(discord, new):
    (new.folder / ".env").write_text("# Mine\nROLLNOTE_READ_MESSAGES=1\n")
    code, said = await answered(new, f" {TOKEN}\r\n", "setup", "--yes")
    assert code == 0 and "Start it with" in said and "ROLLNOTE_READ_MESSAGES=1" in (new.folder / ".env").read_text()
    asks = discord.application["integration_types_config"]["0"]["oauth2_install_params"]
    assert re.search(rf"permissions={asks['permissions']}\b", said) and discord.application["icon"]
    discord.requests.clear()
    assert "will change" not in (await new.rollnote("setup", "--yes"))[1]
    assert not [each for each in discord.requests if each.startswith("PATCH")]
    code, said = await new.rollnote("doctor")
    assert code == 0 and "Application: set up" in said


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("wrong\n", "did not accept the token"),
        ("two words\n", "not look like a token"),
        (f"{TOKEN}\nn\n", "Nothing was changed"),
    ],
)
async def test_a_wrong_token_or_a_no_changes_nothing(discord, new, typed, why):
    code, said = await answered(new, typed, "setup")
    assert code == 1 and why in said.splitlines()[-1] and "Traceback" not in said
    assert not (new.folder / ".env").exists() and discord.application.items() >= NEW.items()


async def test_no_network_is_one_sentence(discord, new):
    await discord.__aexit__(None, None, None)
    code, said = await answered(new, f"{TOKEN}\n", "setup", "--yes")
    assert code == 1 and said.splitlines()[-1].endswith("so check the network.") and not (new.folder / ".env").exists()


async def test_a_backup_can_go_through_a_pipe(discord, bot, host):
    await discord.slash(1, "line", action="Climb")
    await bot.stop()
    command = f'"{sys.executable}" -m {bot.module}'
    there_and_back = f"{command} backup - > copy.db && rm data/rollnote.db* && {command} restore - < copy.db"
    process = await asyncio.create_subprocess_shell(there_and_back, env=bot.env, cwd=bot.folder, stdout=-3)
    assert await process.wait() == 0 and "Climb" in (await bot.rollnote("export", 1))[1]
