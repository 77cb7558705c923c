"""The settings of the bot's conduct in chats."""

from pydantic import Field

from bot.settings import SettingsGroup


class ChatSettings(SettingsGroup):
    auto_delay_seconds: int = Field(
        20, ge=0, le=300, description="How long an overheard question is left to people before the bot may answer it."
    )
    auto_replies_per_hour: int = Field(10, ge=1, description="The most replies that the bot volunteers in one chat.")
    replies_per_minute: int = Field(20, ge=1, description="The most replies to one member.")
    expert_delay_minutes: int = Field(
        60, ge=1, le=1440, description="How long a question stays unanswered before it goes to experts."
    )
    expert_questions_per_day: int = Field(3, ge=0, description="The most questions that one expert is sent.")
    quizzes_per_hour: int = Field(10, ge=0, description="The most quiz questions that one chat can ask for.")
    retention_days: int | None = Field(
        None, ge=1, description="Chat messages and logged questions are erased at this age. Unset, they are kept."
    )
