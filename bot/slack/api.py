"""Calls to Slack, never retried, with errors that say whether a call took effect."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPException
from math import ceil
from time import monotonic
from typing import Any, TypeVar
from urllib.error import URLError
from urllib.parse import urlsplit

import httpx
from slack_sdk import WebClient, WebhookClient
from slack_sdk.errors import SlackApiError

from bot.adapter.attachments import FETCH_SECONDS, excerpt, is_readable
from bot.adapter.connection import silence
from bot.platform import NotDelivered, Refused, TokenRevoked, Unconfirmed
from bot.slack.settings import SlackSettings

Json = Mapping[str, Any]
Result = TypeVar("Result")

SDK_LOG = logging.getLogger("askedbefore.slack_sdk")

_REVOKED = {
    "account_inactive",
    "invalid_auth",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}
_SERVER_FAULTS = {"fatal_error", "internal_error", "request_timeout", "service_unavailable"}


@dataclass(frozen=True)
class Identity:
    user_id: str
    team_id: str
    team_name: str
    workspace_url: str
    scopes: frozenset[str]


class SlackApi:
    def __init__(self, settings: SlackSettings) -> None:
        assert settings.bot_token
        silence(SDK_LOG.name, "slack_sdk.web.slack_response", "slack_sdk.web.async_slack_response", "httpx")
        self.settings = settings
        self._token = settings.bot_token.get_secret_value()
        # An event's acknowledgement waits on the impatient client.
        self._client, self._impatient = (
            WebClient(self._token, settings.api_url, ceil(seconds), logger=SDK_LOG, retry_handlers=[])
            for seconds in (settings.timeout, FETCH_SECONDS)
        )

    @cached_property
    def me(self) -> Identity:
        response = _guarded(lambda: self._client.auth_test())
        scopes = next((value for name, value in response.headers.items() if name.lower() == "x-oauth-scopes"), "")
        granted = frozenset(scopes.replace(",", " ").split())
        return Identity(response["user_id"], response["team_id"], response["team"], response["url"], granted)

    def get(self, method: str, *, impatient: bool = False, **arguments: Any) -> Json:
        client = self._impatient if impatient else self._client
        return _data(_guarded(lambda: client.api_call(method, params=_given(arguments))).data)

    def post(self, method: str, **arguments: Any) -> Json:
        return _data(_guarded(lambda: self._client.api_call(method, json=_given(arguments))).data)

    def every(self, method: str, name: str, **arguments: Any) -> Iterator[Any]:
        return every_item(lambda cursor: self.get(method, cursor=cursor, limit=999, **arguments), name)

    def socket_url(self) -> str:
        if not (token := self.settings.app_token):
            raise TokenRevoked("Slack's app-level token is not set. Run `askedbefore init`.")
        return str(_guarded(lambda: self._client.apps_connections_open(app_token=token.get_secret_value()))["url"])

    def respond(self, url: str, **message: Any) -> None:
        """Show a message to the person who used a command, a shortcut or a button."""
        if not self._is_at(url, "hooks.slack.com"):
            raise Refused("Slack: the response URL is not Slack's")
        hook = WebhookClient(url, ceil(self.settings.timeout), logger=SDK_LOG, retry_handlers=[])
        body = _given(message) | {"response_type": "ephemeral", "replace_original": False}
        response = _guarded(lambda: hook.send_dict(body))
        if response.status_code != 200:
            raise _failure(response.status_code, "the response URL failed", response.headers)

    def file_text(self, file: Json) -> str | None:
        """The token goes with the request, so only Slack's own file host is asked, and no redirect is followed."""
        url = file.get("url_private") or ""
        if not (self._is_at(url, "files.slack.com") and is_readable(*map(file.get, ("name", "mimetype", "size")))):
            return None
        data, deadline = b"", monotonic() + FETCH_SECONDS
        try:
            with self._downloads.stream("GET", url) as response:
                for chunk in response.raise_for_status().iter_bytes():
                    data += chunk
                    if len(data) > file["size"] or monotonic() > deadline:
                        return None
        except httpx.HTTPError:
            return None
        return excerpt(data)

    @cached_property
    def _downloads(self) -> httpx.Client:
        return httpx.Client(headers={"Authorization": f"Bearer {self._token}"}, timeout=FETCH_SECONDS)

    def _is_at(self, url: str, host: str) -> bool:
        return urlsplit(url)[:2] in (("https", host), urlsplit(self.settings.api_url)[:2])


def every_item(fetch: Callable[[str | None], Json], name: str) -> Iterator[Any]:
    """Follow the cursor to its end: a short page is not the last."""
    cursor = None
    while True:
        page = fetch(cursor)
        yield from page[name]
        if not (cursor := page.get("response_metadata", {}).get("next_cursor")):
            return


def key_of(id: str) -> str:
    return f"slack:{id}"


def id_of(key: str) -> str:
    return key.removeprefix("slack:")


def _given(arguments: Json) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _data(data: Json | bytes) -> Json:
    assert not isinstance(data, bytes)
    return data


def _guarded(request: Callable[[], Result]) -> Result:
    try:
        return request()
    except SlackApiError as error:
        code = error.response.data.get("error") if isinstance(error.response.data, dict) else None
        failure = _failure(error.response.status_code, str(code), error.response.headers)
    except URLError as error:
        # urllib wraps only what goes wrong before the request is out.
        failure = NotDelivered(f"Slack cannot be reached: {error.reason}")
    except (OSError, HTTPException, ValueError) as error:
        failure = Unconfirmed(f"Slack did not respond: {type(error).__name__}")
    # Raised out here, so that it is not chained to an error that holds the request.
    raise failure


def _failure(status: int, code: str, headers: Json) -> Exception:
    if status == 429 or code in ("ratelimited", "rate_limited"):
        return NotDelivered("Slack: rate limited", float(headers.get("Retry-After", 1)))
    if code in _REVOKED:
        return TokenRevoked(f"Slack rejects a token ({code}). Reinstall the app and run `askedbefore init`.")
    if status >= 500 or code in _SERVER_FAULTS or code.startswith("Received a response in a non-JSON"):
        return Unconfirmed(f"Slack failed with status {status}")
    return Refused(f"Slack: {code}")
