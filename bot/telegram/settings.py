"""Telegram's settings."""

from typing import Annotated

from pydantic import Field, HttpUrl, SecretStr
from pydantic_settings import SettingsConfigDict

from bot.adapter.addresses import ending_in
from bot.adapter.tokens import shaped_like
from bot.settings import SettingsGroup


class TelegramSettings(SettingsGroup):
    model_config = SettingsConfigDict(env_prefix="ASKEDBEFORE_TELEGRAM_", hide_input_in_errors=True)

    token: Annotated[SecretStr | None, shaped_like(r"\d+:[\w-]+", "123456:ABC…")] = Field(
        None, description="The bot's token, from @BotFather. Without it, Telegram is off."
    )
    api_url: str = Field("https://api.telegram.org", description="The Bot API server.")
    webhook_url: Annotated[HttpUrl | None, ending_in("telegram")] = Field(
        None, description="The public address that leads to the webhook port. Without it, the bot polls."
    )
    timeout: float = Field(15, gt=0, description="The seconds to wait for a response.")
    send_interval: float = Field(3, ge=0, description="The seconds between two messages to one group.")
