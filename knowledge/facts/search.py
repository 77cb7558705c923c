"""Look for new facts: find the pairs of names, learn each relation from the known pairs, and propose the others."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from knowledge.community import Community
from knowledge.facts.known import Triple
from knowledge.facts.mentions import MentionFinder, Pair
from knowledge.facts.naming import KnownNames, name_key
from knowledge.facts.proposing import WORTH_A_LOOK, Evidence, Proposal, proposals, replace_proposals
from knowledge.facts.standing import holds, is_known, is_rejected, stated
from knowledge.facts.supervision import Guess, Supervision
from knowledge.facts.texts import Text, Texts
from knowledge.importers.options import Progress
from knowledge.tables.facts import Fact, FactVerdict
from knowledge.tables.imports import Import
from knowledge.tables.messages import Message
from knowledge.tables.state import State
from knowledge.tables.threads import Change
from nlu.cache import SetupError
from nlu.names import Name, NameFinder
from nlu.runtime import side_by_side

log = logging.getLogger(__name__)

_SEARCHED = "facts_searched"
_MENTIONS_PER_PAIR = 100
_REST_PER_SECOND_OF_WORK = 9


class FactSearch:
    """Keep one for as long as the process runs: it remembers the names in each sentence, which are most of the work."""

    def __init__(self, community: Community, timer: Callable[[], float] = time.monotonic) -> None:
        self._community = community
        self._timer = timer
        self._due = timer()
        self._names: dict[str, list[Name]] = {}

    def step(self) -> None:
        """For a server: search on one core, and for at most a tenth of the time, also when it fails."""
        if (started := self._timer()) < self._due:
            return
        try:
            self.run(all_cores=False)
        except SetupError as error:
            # The bot is ready all the same.
            log.warning("The search for facts is put off. %s", error)
        finally:
            self._due = self._timer() + _REST_PER_SECOND_OF_WORK * (self._timer() - started)

    def run(self, progress: Progress = lambda *_: None, *, all_cores: bool = True) -> None:
        """Do nothing if nothing has changed since the last search."""
        community, now = self._community, self._community.clock()
        with community.database.read() as session:
            if not session.scalar(select(Fact.id).limit(1)):
                return
            footing, last = _footing(session), session.get(State, _SEARCHED)
            if last and last.value == footing:
                return
            known, accepted, rejected = (
                session.scalars(stated(now, Fact).where(*conditions).order_by(Fact.id)).all()
                for conditions in ([is_known()], [~is_known(), holds()], [~holds(), is_rejected()])
            )
        relations = {name_key(fact.relation) for fact in known}
        accepted = [fact for fact in accepted if name_key(fact.relation) in relations]
        replace_proposals(community, self._propose(known, accepted, rejected, progress, all_cores) if known else ())
        with community.database.write() as session:
            session.merge(State(name=_SEARCHED, value=footing))

    def _propose(
        self,
        known: Sequence[Fact],
        accepted: Sequence[Fact],
        rejected: Sequence[Fact],
        progress: Progress,
        all_cores: bool,
    ) -> Iterator[Proposal]:
        progress("Loading the model", 0, None)
        true = list(map(Triple.of, (*known, *accepted)))
        finder = self._finder(KnownNames(name for each in true for name in (each.subject, each.object)))
        evidence = self._evidence(finder, progress, all_cores)
        bags = {pair: [each.mention for each in found] for pair, found in evidence.items()}
        if not bags:
            return
        progress("Learning the relations", 0, None)
        supervision = Supervision(finder, bags, true, list(map(Triple.of, rejected)))

        def identity(fact: Fact) -> tuple[Pair, str]:
            return finder.pair_of(Triple.of(fact)), name_key(fact.relation)

        in_table = {(frozenset(pair), relation) for pair, relation in map(identity, known)}
        # A name's key changes when its full form becomes known, and a verdict must hold all the same.
        claims = {identity(fact): fact.claim for fact in (*accepted, *rejected)}
        best: dict[frozenset[str], Guess] = {}
        for guess in sorted(supervision.guesses(bags, WORTH_A_LOOK), key=lambda each: -each.probability):
            best.setdefault(frozenset(guess.pair), guess)
        for names, guess in best.items():
            if (names, relation := name_key(guess.relation)) not in in_table:
                yield from proposals(guess, evidence[guess.pair], claims.get((guess.pair, relation)))

    def _finder(self, known: KnownNames) -> MentionFinder:
        """Sentences that this search does not meet again are forgotten."""
        model, earlier = self._community.shelf.load(NameFinder), self._names
        self._names = {}

        def find_names(sentence: str) -> list[Name]:
            if sentence not in self._names:
                self._names[sentence] = earlier[sentence] if sentence in earlier else model.find(sentence)
            return self._names[sentence]

        return MentionFinder(known, find_names)

    def _evidence(self, finder: MentionFinder, progress: Progress, all_cores: bool) -> dict[Pair, list[Evidence]]:
        def read(text: Text) -> list[Evidence]:
            return [Evidence(text, *found) for found in finder.mentions(text.text, text.heading)]

        evidence: defaultdict[Pair, list[Evidence]] = defaultdict(list)
        texts = Texts(self._community)
        done, total = 0, texts.count()
        for count, batch in texts.batches():
            progress("Finding names", done, total)
            done += count
            for found in side_by_side(read, batch) if all_cores else map(read, batch):
                for each in found:
                    if len(bag := evidence[finder.pair_of(each.mention)]) < _MENTIONS_PER_PAIR:
                        bag.append(each)
        return evidence


def _footing(session: Session) -> dict[str, list[int]]:
    """Numbers that change whenever the result could."""
    queries = {
        "threads": select(func.max(Change.id)),
        "imports": select(func.count(Import.finished_at)),
        "messages": select(func.count(), func.max(Message.id), func.sum(Message.revision)),
        "verdicts": select(func.count(), func.max(FactVerdict.id)),
    }
    return {name: [int(number or 0) for number in session.execute(query).one()] for name, query in queries.items()}
