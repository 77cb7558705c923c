"""Make the adapters that are configured. An SDK is imported only if its platform is."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from bot.adapter.webhooks import Webhooks, WebhookSettings
from bot.chat.phrases import Phrases
from bot.platform import Platform
from bot.settings import home_folder
from bot.slack.settings import SlackSettings
from bot.telegram.settings import TelegramSettings
from knowledge.errors import InputError

_MENU = ("ask", "quiz", "help", "privacy")


@contextmanager
def configured_platforms(*, receiving: bool) -> Iterator[list[Platform]]:
    """Those that are not `receiving` open no port, and need only the tokens that send."""
    telegram, slack = TelegramSettings.load(), SlackSettings.load()
    _check_slack(slack, receiving)
    platforms: list[Platform] = []
    with ExitStack() as stack:
        webhooks = None
        if receiving and ((telegram.token and telegram.webhook_url) or (slack.bot_token and slack.webhook_url)):
            webhooks = stack.enter_context(Webhooks(WebhookSettings.load()))
        if telegram.token:
            from bot.telegram.platform import TelegramPlatform

            say = Phrases.load(home_folder())
            platforms.append(TelegramPlatform(telegram, {name: say(f"menu_{name}") for name in _MENU}, webhooks))
        if slack.bot_token:
            from bot.slack.platform import SlackPlatform

            platforms.append(SlackPlatform(slack, webhooks))
        yield platforms


def _check_slack(slack: SlackSettings, receiving: bool) -> None:
    if not slack.bot_token:
        missing = "its bot token" if slack.app_token or slack.signing_secret else None
    elif slack.webhook_url:
        missing = "its signing secret, for HTTP mode" if receiving and not slack.signing_secret else None
    else:
        missing = "its app token, for Socket Mode" if receiving and not slack.app_token else None
    if missing:
        raise InputError(f"Slack needs {missing}. `askedbefore init` asks for it.")
