"""The operator's settings, from the environment or a .env file."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from storage.folder import DataFolder

TOKEN_HELP = """\
To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token, and copy it.
  3. Put DISCORD_TOKEN=... in a file named .env in this folder, or in the environment."""
MESSAGE_CONTENT_HELP = (
    "ROLLNOTE_READ_MESSAGES is set, but Message Content Intent is switched off. "
    "Switch it on, on the application's Bot page, or unset ROLLNOTE_READ_MESSAGES."
)


class SettingsError(Exception):
    """The message is for the operator."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ROLLNOTE_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    token_file: Path | None = Field(default=None, validation_alias="DISCORD_TOKEN_FILE")
    data: Path = Field(default_factory=lambda: user_data_path("rollnote"))
    backups: int = Field(default=7, ge=0)
    purge_days: int = Field(default=30, ge=0, le=36_500)
    idle_days: int = Field(default=0, ge=0, le=36_500)
    import_quota_mb: int = Field(default=250, ge=0)
    server_quota_mb: int = Field(default=2_000, ge=0)
    notes_pause: float = Field(default=6, ge=0, le=3_600)
    read_messages: bool = False
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.lower()

    @property
    def folder(self) -> DataFolder:
        return DataFolder(self.data.expanduser())

    def require_token(self) -> str:
        token = self.token.get_secret_value() if self.token else ""
        if not token and self.token_file:
            try:
                token = self.token_file.expanduser().read_text("utf-8-sig")
            except (OSError, UnicodeError) as error:
                raise SettingsError(f"DISCORD_TOKEN_FILE cannot be read: {error}") from error
        token = token.strip().strip("\"'").removeprefix("Bot ")
        if not token:
            raise SettingsError(f"DISCORD_TOKEN is not set.\n{TOKEN_HELP}")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise SettingsError(f"DISCORD_TOKEN does not look like a token.\n{TOKEN_HELP}")
        return token


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"ROLLNOTE_{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise SettingsError("\n".join(faults)) from None
    except (OSError, UnicodeError) as error:
        raise SettingsError(f".env cannot be read. Save it as UTF-8 text. ({type(error).__name__})") from None
