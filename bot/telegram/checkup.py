"""Check a Telegram set-up. Nothing here changes it or confirms an update."""

from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from pydantic import HttpUrl
from telegram import ChatMember

from bot.adapter.findings import Finding, problem
from bot.platform import ChatMoved, Refused
from bot.telegram.api import Contested, TelegramApi, id_of
from bot.telegram.polling import fetch_updates
from bot.telegram.webhook import is_own

RIVAL_SECONDS = 4

_WEBHOOK_PORTS = (443, 80, 88, 8443)
_SEE_ALL = "Make it an admin there, or send /setprivacy to @BotFather, choose Disable, and add it to the group again."


def findings(
    api: TelegramApi, groups: Mapping[str, str], webhook_url: HttpUrl | None, *, is_serving: bool
) -> Iterator[Finding]:
    """`groups` gives each approved group's title by its key."""
    yield Finding(f"The token belongs to @{api.me.username}.")
    if api.me.can_join_groups is False:
        yield problem("The bot cannot be added to groups.", "Send /setjoingroups to @BotFather and choose Enable.")
    if not (groups or api.me.can_read_all_group_messages):
        yield Finding("Privacy mode is on, so in a group the bot will see only commands and replies to it.", _SEE_ALL)
    yield from (_check_group(api, key, title) for key, title in groups.items())
    yield _check_webhook(api, webhook_url, is_serving) if webhook_url else _check_polling(api, is_serving)


def _check_group(api: TelegramApi, key: str, title: str) -> Finding:
    try:
        status = api.call(api.bot.get_chat_member(id_of(key), api.me.id)).status
    except ChatMoved:
        return Finding(f"{title} has become a supergroup.", "`askedbefore serve` follows it by itself.")
    except Refused as refusal:
        return problem(f"The bot is not in {title} ({refusal}).", "Add it to the group again.")
    if status == ChatMember.ADMINISTRATOR:
        return Finding(f"The bot sees all of {title}.")
    if api.me.can_read_all_group_messages:
        return Finding(f"In {title} the bot learns of no reactions or deletions.", "Make it an admin there.")
    return problem(f"Privacy mode hides all but commands and replies to the bot in {title}.", _SEE_ALL)


def _check_webhook(api: TelegramApi, url: HttpUrl, is_serving: bool) -> Finding:
    info = api.call(api.bot.get_webhook_info())
    if url.scheme == "https" and url.port not in _WEBHOOK_PORTS:
        return problem(f"Telegram does not deliver to port {url.port}.", "Use port 443, 80, 88 or 8443.")
    if not is_serving:
        replaced = f", in place of the one at {urlsplit(info.url).hostname}" if info.url not in ("", str(url)) else ""
        return Finding(f"`askedbefore serve` will set the webhook {url}{replaced}.", "Check again while it runs.")
    if info.url != str(url):
        return problem(f"The webhook {url} is not set.", "The log of `askedbefore serve` says why.")
    if info.pending_update_count and info.last_error_message:
        waiting = f"{info.pending_update_count} updates wait. Telegram's last error: {info.last_error_message}"
        return problem(waiting, f"Make your proxy pass {url} on to the webhook port.")
    return Finding(f"The webhook is set to {url}, and no update is held up.")


def _check_polling(api: TelegramApi, is_serving: bool) -> Finding:
    if is_own(url := api.call(api.bot.get_webhook_info()).url) and not is_serving:
        return Finding("`askedbefore serve` will remove the webhook that it had set, and poll.")
    # A webhook's path often holds the token.
    if host := urlsplit(url).hostname:
        fix = "Use another bot's token, or remove the webhook by opening https://api.telegram.org/bot<TOKEN>/deleteWebhook."
        return problem(f"A webhook at {host} takes the bot's updates.", fix)
    if is_serving:
        return Finding("`askedbefore serve` is polling. Its log will tell of any second poller.")
    try:
        # Without an offset nothing is confirmed. A second poller shows itself by cutting this poll short.
        api.call(fetch_updates(api, None, RIVAL_SECONDS))
    except Contested:
        return problem(
            "A second poller takes the bot's updates.", "Stop it, or get a new token with /revoke at @BotFather."
        )
    return Finding("No webhook or other poller takes its updates.")
