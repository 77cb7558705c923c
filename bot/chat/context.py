"""What every part of the running bot is given."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from actions.executor import Executor
from actions.find_expert import FindExpert
from actions.record_feedback import RecordFeedback
from actions.record_thanks import RecordThanks
from bot.chat.lobby import Lobby
from bot.chat.phrases import Phrases
from bot.chat.settings import ChatSettings
from bot.monitoring.vitals import TimedPipeline, Vitals
from bot.platform import Platform
from knowledge.audience import operator_audience
from knowledge.community import Community
from knowledge.decision import Question
from nlu.loading import NotReady, hurried


class Bot:
    def __init__(self, community: Community, platforms: Iterable[Platform], settings: ChatSettings) -> None:
        self.community = community
        self.database = community.database
        self.clock = community.clock
        self.settings = settings
        self.platforms = {platform.name: platform for platform in platforms}
        self.lobby = Lobby(community)
        self.vitals = Vitals()
        self.pipeline = TimedPipeline(community, self.vitals)
        self.actions = Executor(FindExpert(community), RecordFeedback(community), RecordThanks(community))
        self._phrases = Phrases.load(community.home)

    def rehearse(self) -> None:
        """Decide a question of its own, which loads the models and the index, and shows that they work."""
        with self.database.read() as session:
            audience = operator_audience(session)
        with hurried(), suppress(NotReady):
            self.pipeline.decide(Question("How do I get started?", audience))

    def platform_of(self, key: str) -> Platform:
        """Return the platform of a chat or a person."""
        return self.platforms[platform_name(key)]

    def reaches(self, key: str) -> bool:
        return platform_name(key) in self.platforms

    def phrases_for(self, key: str) -> Phrases:
        return replace(self._phrases, slash=self.platform_of(key).command_prefix)


def platform_name(key: str) -> str:
    return key.partition(":")[0]
