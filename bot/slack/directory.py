"""Who is who in the workspace, remembered for as long as events keep it true."""

from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from bot.platform import NotDelivered, Refused, Unconfirmed
from bot.slack.api import Json, SlackApi
from knowledge.importers.slack_text import slack_name

SINGLE_LOOKUPS = 10
QUESTION_SECONDS = 5.0
TRUST_SECONDS = 600.0
"""How long it is remembered who is a guest. Over HTTP, or in another process, a lost event leaves no trace."""


@dataclass(frozen=True)
class Profile:
    name: str | None
    is_outsider: bool
    """A guest, or someone from another organisation."""


class Directory:
    def __init__(self, api: SlackApi) -> None:
        self._api = api
        self._no_names_until = 0.0
        self.forget_all()

    def forget_all(self) -> None:
        """For when events may have been missed."""
        self._since = monotonic()
        self._profiles: dict[str, Profile] = {}
        self._cursor: str | None = ""
        self._channels: dict[str, tuple[float, frozenset[str]]] = {}

    def forget(self, user: str) -> None:
        self._profiles.pop(user, None)
        self.note_activity(user)

    def note_change(self, user: Json) -> None:
        """Events can come out of order, so one may make a guest of someone, but only a lookup makes a member."""
        if (profile := self._profile(user)).is_outsider:
            self._profiles[user["id"]] = profile
        elif self._profiles.get(user["id"]) != profile:
            self._profiles.pop(user["id"], None)

    def note_activity(self, user: str | None) -> None:
        """Whoever asks, joins or leaves has their channels looked up anew."""
        # A new dictionary, so that a lookup that is under way stores into the old one.
        now = monotonic()
        self._channels = {id: found for id, found in self._channels.copy().items() if id != user and found[0] > now}

    def name(self, id: str) -> str | None:
        """A message is worth having without a name, so this never fails. Channels' names may be private."""
        if id not in self._profiles and (not id.startswith(("U", "W")) or monotonic() < self._no_names_until):
            return None
        with suppress(Refused):
            try:
                return self._look_up(id, impatient=True).name
            except (NotDelivered, Unconfirmed) as error:
                self._no_names_until = monotonic() + (getattr(error, "retry_after", None) or 10)
        return None

    def is_outsider(self, user: str) -> bool:
        self._expire()
        return self._look_up(user).is_outsider

    def has_outsiders(self, channel: str) -> bool:
        self._expire()
        members = set(self._api.every("conversations.members", "members", channel=channel))
        # A large workspace may hit the rate limit here. The next call then goes on from the same page.
        while self._cursor is not None and len(members.difference(self._profiles)) > SINGLE_LOOKUPS:
            page = self._api.get("users.list", cursor=self._cursor or None, limit=999)
            for user in page["members"]:
                self._keep(user)
            self._cursor = page.get("response_metadata", {}).get("next_cursor") or None
        return any(self._look_up(user).is_outsider for user in members)

    def channels_of(self, user: str) -> frozenset[str]:
        """One lookup serves all the chats that one question is checked against, and no later question."""
        channels = self._channels
        if user not in channels or channels[user][0] < monotonic():
            found = self._api.every(
                "users.conversations", "channels", user=user, types="public_channel,private_channel"
            )
            ids = frozenset(channel["id"] for channel in found)
            channels[user] = (monotonic() + QUESTION_SECONDS, ids)
        return channels[user][1]

    def _expire(self) -> None:
        if monotonic() - self._since > TRUST_SECONDS:
            self.forget_all()

    def _look_up(self, user: str, *, impatient: bool = False) -> Profile:
        return self._profiles.get(user) or self._keep(
            self._api.get("users.info", user=user, impatient=impatient)["user"]
        )

    def _keep(self, user: Json) -> Profile:
        return self._profiles.setdefault(user["id"], self._profile(user))

    def _profile(self, user: Json) -> Profile:
        teams = [user.get("team_id"), *(user.get("enterprise_user") or {}).get("teams", ())]
        is_guest = any(user.get(flag) for flag in ("is_restricted", "is_ultra_restricted", "is_stranger"))
        return Profile(slack_name(user), is_guest or self._api.me.team_id not in teams)
