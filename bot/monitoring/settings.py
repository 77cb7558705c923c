"""Where health, readiness and metrics are served."""

from pydantic import Field

from bot.settings import SettingsGroup


class MonitorSettings(SettingsGroup):
    monitor_host: str = Field("127.0.0.1", description="The address that health checks and metrics are served on.")
    monitor_port: int | None = Field(
        None, ge=0, le=65535, description="Their port, one for each process. Without it, they are off."
    )
