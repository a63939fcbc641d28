"""From an empty folder and a token to a bot that answers."""

import asyncio
import re
import sys

import pytest

from tests.standin.server import TOKEN, Fault
from tests.standin.user import terminal

NEW = {"integration_types_config": {"0": {}}, "interactions_endpoint_url": "https://example.com"}


@pytest.fixture
def new(discord, host):
    """An application as the portal makes it, and no token anywhere."""
    discord.application |= NEW
    del host.env["DISCORD_TOKEN"]
    return host


async def answered(host, typed, *arguments):
    code, said = await host.rollnote(*arguments, typed=typed)
    assert TOKEN not in said
    return code, said


def own_file(host):
    return host.home / ".config" / "rollnote" / ".env"


async def test_run_at_a_terminal_leads_through_setup_to_a_bot_that_rolls_and_never_shows_the_token(discord, new):
    async with terminal(sys.executable, "-m", new.module, "run", env=new.env, cwd=new.folder) as screen:
        await screen.answer("Paste it here", TOKEN)
        await screen.answer("Go on?")
        await screen.shows("Connected as")
        assert "2d6+1" in (await discord.slash(1, "r", dice="2d6+1")).text
        code, said = await new.rollnote()
        assert code == 0 and "is connected to Discord" in said and "does not start by itself" in said
    assert TOKEN not in screen.said and "manage webhooks" in screen.said and "oauth2/authorize" in screen.said
    assert "anyone can add it" in screen.said
    assert own_file(new).read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert own_file(new).stat().st_mode & 0o777 == 0o600


async def test_a_private_application_is_set_up_and_what_only_its_owner_can_do_is_named(discord, new):
    discord.application |= {"bot_public": False, "bot_require_code_grant": True}
    code, said = await answered(new, f"{TOKEN}\n", "setup", "--yes")
    assert code == 0 and "only you can add it" in said and "switch off Requires OAuth2 Code Grant" in said
    assert discord.application["integration_types_config"].keys() == {"0", "1"}
    code, said = await new.rollnote("doctor")
    assert (code, said.count("FAIL")) == (1, 1) and "Code Grant" in said and "rollnote setup" not in said
    discord.application |= {"bot_require_code_grant": False, "integration_types_config": {"0": {}}}
    discord.faults.append(Fault("PATCH /applications", 400, 50035))
    code, said = await new.rollnote("setup", "--yes")
    assert code == 0 and "tick User Install" in said and "is set up" not in said


async def test_a_token_from_a_variable_or_a_file_is_never_copied_and_is_changed_where_it_is(host):
    assert (await host.rollnote("setup", "--yes"))[0] == 0
    code, said = await host.rollnote("setup", "--new-token")
    assert code == 1 and "/etc/rollnote.env" in said and "docker compose up" in said
    host.env |= {"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": "/run/secrets/token"}
    assert "/run/secrets/token. Change it there" in (await host.rollnote("setup", "--new-token"))[1]
    assert not list(host.folder.rglob(".env"))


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
        ("1456074443980800060\n", "the application's id"),
        (f"{TOKEN}\nn\n", "Nothing was changed"),
    ],
)
async def test_a_wrong_token_or_a_no_changes_nothing(discord, new, typed, why):
    code, said = await answered(new, typed, "setup")
    assert code == 1 and why in said.splitlines()[-1] and "Traceback" not in said
    assert not own_file(new).exists() and discord.application.items() >= NEW.items()


async def test_no_network_is_one_sentence(discord, new):
    await discord.__aexit__(None, None, None)
    code, said = await answered(new, f"{TOKEN}\n", "setup", "--yes")
    assert code == 1 and said.splitlines()[-1].endswith("so check the network.") and not own_file(new).exists()


async def test_a_backup_can_go_through_a_pipe(discord, bot, host):
    await discord.slash(1, "line", action="Climb")
    await bot.stop()
    command = f'"{sys.executable}" -m {bot.module}'
    there_and_back = f"{command} backup - > copy.db && rm data/rollnote.db* && {command} restore - < copy.db"
    process = await asyncio.create_subprocess_shell(there_and_back, env=bot.env, cwd=bot.folder, stdout=-3)
    assert await process.wait() == 0 and "Climb" in (await bot.rollnote("export", 1))[1]
