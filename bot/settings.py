"""Settings, from `ASKEDBEFORE_*` variables and then from `settings.env` in the data folder."""

import os
from pathlib import Path
from typing import Literal, Self

from dotenv import set_key
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from knowledge.errors import InputError


def home_folder() -> Path:
    return Path(os.environ.get("ASKEDBEFORE_HOME") or user_data_path("askedbefore")).expanduser()


def settings_file() -> Path:
    return home_folder() / "settings.env"


def save_setting(name: str, value: str) -> None:
    file = settings_file()
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    file.touch(0o600)
    file.chmod(0o600)
    set_key(file, name, value, quote_mode="never")


class SettingsGroup(BaseSettings):
    """The base of each typed group of settings. A group's fields carry their description for the reference."""

    model_config = SettingsConfigDict(env_prefix="ASKEDBEFORE_", extra="ignore", env_ignore_empty=True, frozen=True)

    @classmethod
    def load(cls) -> Self:
        try:
            return cls(_env_file=settings_file())
        except ValidationError as error:
            # The rejected value is left out, because it may be a token.
            prefix = cls.model_config.get("env_prefix", "")
            problems = (f"{prefix}{'_'.join(map(str, e['loc'])).upper()}: {e['msg']}" for e in error.errors())
            raise InputError("A setting is wrong. " + "; ".join(problems)) from None


class AnswerSettings(SettingsGroup):
    encoder: Literal["auto", "english", "multilingual"] = Field(
        "auto", description="The encoder. `auto` chooses by the language of imports and chats."
    )


class DatabaseSettings(SettingsGroup):
    database_url: SecretStr | None = Field(
        None, description="`postgresql://USER:PASSWORD@HOST:5432/DATABASE`. Unset, SQLite in the data folder is used."
    )


def database_url() -> str | None:
    url = DatabaseSettings.load().database_url
    return url.get_secret_value() if url else None
