"""Checking a set-up. Each check returns what it found, or raises an error that says how to mend it."""

import shutil
import ssl
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import discord

from bot.cli import running
from bot.interactions import places
from bot.settings import MESSAGE_CONTENT_HELP, Settings, SettingsError
from storage import audit
from storage.database import StorageError
from storage.folder import DataFolder

LOW_DISK_BYTES = 100 * 2**20
_INSTALLATION = "On the application's Installation page"

Check = tuple[str, Callable[[], str]]


def _disk(folder: DataFolder) -> str:
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder.path):
        free = shutil.disk_usage(folder.path).free
    if free < LOW_DISK_BYTES:
        raise StorageError(f"{folder.path} has only {free // 2**20} MiB free.")
    return f"{folder.path}, writable, {free // 2**20:,} MiB free"


def _database(folder: DataFolder) -> str:
    if not (version := folder.check()):
        return "none yet; the first run makes one"
    return f"sound, format {version}; every entry of {audit.audit(folder.database):,} tables was read"


def _certificates() -> str:
    # Those in a folder are only loaded when they are needed, so they are not counted.
    folder = ssl.get_default_verify_paths().capath
    if not (ssl.create_default_context().get_ca_certs() or (folder and any(Path(folder).iterdir()))):
        raise SettingsError(f"Python finds none, so it cannot connect to Discord. {running.CERTIFICATE_HELP}")
    return "found"


def _install_types(application: discord.AppInfo) -> str:
    kinds = {"User Install": application.user_integration_config, "Guild Install": application.guild_integration_config}
    if missing := [name for name, config in kinds.items() if config is None]:
        raise SettingsError(f"{_INSTALLATION}, tick {' and '.join(missing)}. The commands are registered for both.")
    return "user and guild"


def _install_settings(application: discord.AppInfo) -> str:
    config = application.guild_integration_config
    asks = (config and config.oauth2_install_params) or application.install_params
    where = f"{_INSTALLATION}, under Default Install Settings for Guild Install"
    if not (asks and "bot" in asks.scopes):
        raise SettingsError(f"Add App would add no bot user, and so no notes. {where}, add the scope bot.")
    if missing := [name for name, is_missing in places.PERMISSIONS & ~asks.permissions if is_missing]:
        if not asks.permissions.administrator:
            names = ", ".join(name.replace("read_messages", "view_channels").replace("_", " ") for name in missing)
            raise SettingsError(f"{where}, add these permissions: {names}.")
    return "Add App brings the bot user and its permissions"


def _endpoint(application: discord.AppInfo) -> str:
    if application.interactions_endpoint_url:
        raise SettingsError(
            "Discord sends every command to a web address, and none to this bot. "
            "On the General Information page, clear Interactions Endpoint URL."
        )
    return "none, so commands come to the bot"


def _message_content(application: discord.AppInfo) -> str:
    if not (application.flags.gateway_message_content or application.flags.gateway_message_content_limited):
        raise SettingsError(MESSAGE_CONTENT_HELP)
    return "switched on"


def checks(settings: Settings) -> Iterator[Check]:
    """Run each before asking for the next. The application is only looked at if the token is good."""
    found: list[discord.AppInfo] = []

    def token() -> str:
        found.append(running.application(settings.require_token()))
        return f"accepted, for {found[0].name}"

    yield "Data folder", partial(_disk, settings.folder)
    yield "Database", partial(_database, settings.folder)
    yield "Certificates", _certificates
    yield "Token", token
    for application in found:
        yield "Install types", partial(_install_types, application)
        yield "Install settings", partial(_install_settings, application)
        yield "Interactions endpoint", partial(_endpoint, application)
        if settings.read_messages:
            yield "Message Content", partial(_message_content, application)
