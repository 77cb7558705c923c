"""Where the console listens, and where people reach it."""

from pydantic import Field, HttpUrl, field_validator

from bot.settings import SettingsGroup


class ConsoleSettings(SettingsGroup):
    console_host: str = Field("127.0.0.1", description="The address that the console listens on.")
    console_port: int = Field(8470, ge=0, le=65535, description="The console's port. `serve --port` overrides it.")
    console_url: HttpUrl | None = Field(
        None, description="The address in sign-in links, where the console is reached through a proxy or by a name."
    )

    @field_validator("console_url")
    @classmethod
    def _has_no_path(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and url.path != "/":
            raise ValueError("the console needs a host name of its own, without a path")
        return url

    def address(self, port: int) -> str:
        if self.console_url:
            return str(self.console_url).rstrip("/")
        host = "127.0.0.1" if self.console_host in ("0.0.0.0", "::") else self.console_host
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
