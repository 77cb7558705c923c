"""Slack's settings."""

from typing import Annotated

from pydantic import Field, SecretStr
from pydantic_settings import SettingsConfigDict

from bot.adapter.tokens import shaped_like
from bot.settings import SettingsGroup


class SlackSettings(SettingsGroup):
    model_config = SettingsConfigDict(env_prefix="ASKEDBEFORE_SLACK_", hide_input_in_errors=True)

    bot_token: Annotated[SecretStr | None, shaped_like(r"xoxb-[\w-]+", "xoxb-…")] = Field(
        None, description="The Bot User OAuth Token. Without it, Slack is off."
    )
    app_token: Annotated[SecretStr | None, shaped_like(r"xapp-[\w-]+", "xapp-…")] = Field(
        None, description="An app-level token with the scope `connections:write`, for Socket Mode."
    )
    api_url: str = Field("https://slack.com/api/", description="The Web API's address.")
    timeout: float = Field(15, gt=0, description="The seconds to wait for a response.")
    send_interval: float = Field(1, ge=0, description="The seconds between two messages to one channel.")
