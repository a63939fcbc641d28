"""From a token to a running bot."""

import sys
from pathlib import Path

import click
from dotenv import dotenv_values, set_key

from bot import settings
from bot.cli import application, logs, running
from bot.settings import Settings

ENV_FILE = Path(".env")
WHERE = """\
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page, choose Reset Token, and copy it."""


def _asked_token() -> str:
    click.echo(WHERE)
    if not sys.stdin.isatty():
        return settings.tidy_token(sys.stdin.readline())
    return settings.tidy_token(click.prompt("3. Paste it here, where it will not be shown", hide_input=True))


def _store(token: str) -> None:
    ENV_FILE.touch(0o600)
    ENV_FILE.chmod(0o600)
    if dotenv_values(ENV_FILE, encoding="utf-8-sig").get("DISCORD_TOKEN") != token:
        # Docker and systemd read this file too, and Docker would keep the quotation marks.
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    click.echo(f"The token is in {ENV_FILE.resolve()}. Keep that file to yourself.")


def set_up(found: Settings, *, is_agreed: bool, wants_new_token: bool, starts: bool | None) -> None:
    is_asked = wants_new_token or not found.has_token
    token = _asked_token() if is_asked else found.require_token()
    app = running.application(token)
    if wanted := application.changes(app, reads_messages=found.read_messages):
        click.echo("\n".join([f"This will change {app.name} on Discord:", *(f"  - {each.what}" for each in wanted)]))
        if not (is_agreed or click.confirm("Go on?", default=True)):
            raise click.ClickException("Nothing was changed.")
        for refused in running.on_discord(application.make(token, wanted)):
            click.echo(f"Discord would not take this, which the bot can do without: {refused.what}")
    click.echo(f"{app.name} is set up.")
    if is_asked or found.token:
        _store(token)
    click.echo(application.links(app.id))
    if starts or (starts is None and not is_agreed and click.confirm("Start the bot now?", default=True)):
        logs.set_up(found.log_level)
        running.run(found.with_token(token))
    else:
        click.echo("Start it with: rollnote run")
