"""Slack's settings."""

from typing import Annotated

from pydantic import Field, HttpUrl, SecretStr
from pydantic_settings import SettingsConfigDict

from bot.adapter.addresses import ending_in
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
    webhook_url: Annotated[HttpUrl | None, ending_in("slack")] = Field(
        None, description="The public address that leads to the webhook port, for HTTP mode."
    )
    signing_secret: Annotated[SecretStr | None, shaped_like(r"[0-9a-f]{32}", "32 hexadecimal digits")] = Field(
        None, description="The app's Signing Secret, for HTTP mode."
    )
    timeout: float = Field(15, gt=0, description="The seconds to wait for a response.")
    send_interval: float = Field(1, ge=0, description="The seconds between two messages to one channel.")
