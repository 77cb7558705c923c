"""Train nlu/reuse_weights/, which tell what a message does: `python -m training.moves`.

It learns from the invented messages in training/data/, the openings of Stack Exchange answers, and Ubuntu IRC.
"""

import random
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.irc import logs
from nlu.catalog import ENCODERS, ENGLISH
from nlu.encoder import Encoder
from nlu.reuse import ANSWERING, WEIGHTS, Move, MoveReader, cues
from training.stack_exchange import opening_of, sites

DATA = Path(__file__).parent / "data"
Example = tuple[str, Move]

_GREETINGS = ("Hi @Sam,", "Hey,", "@Alex", "Hello!", "Hi,", "@Kim:", "hey @Lee", "Hmm,", "Ah,", "Well,", "Oh", "So")
_BEFORE_ANSWERS = ("Thanks for reporting this.", "Good question.", "Sorry for the delay.", "I checked.", "Welcome!")
_AFTER_ANSWERS = ("Hope that helps!", "Let me know if it works.", "Good luck.", "Does that help?", "Thanks!", ":)")
# A message that makes two moves counts as the first of them.
_PAIRS = (
    (Move.LASTING, (Move.LASTING, Move.CHATTER, Move.ASKS_BACK, Move.STATUS)),
    (Move.GUESS, (Move.ASKS_BACK, Move.CHATTER)),
    (Move.SOLVED, (Move.THANKS,)),
    (Move.VERSION_BOUND, (Move.STATUS, Move.VERSION_BOUND)),
    (Move.PROMISE, (Move.STATUS, Move.PROMISE)),
    (Move.TEMPORARY, (Move.STATUS,)),
    (Move.ONE_OFF, (Move.ONE_OFF,)),
    (Move.ASKS_BACK, (Move.ASKS_BACK, Move.ASKS_BACK, Move.STATUS, Move.STATUS, Move.CHATTER)),
    (Move.STATUS, (Move.STATUS, Move.STATUS)),
    (Move.CHATTER, (Move.CHATTER,)),
    (Move.QUESTION, (Move.DETAILS,)),
    (Move.FOLLOW_UP, (Move.THANKS, Move.NOTED, Move.DETAILS)),
    (Move.DETAILS, (Move.DETAILS,)),
    (Move.WORKED, (Move.THANKS,)),
    (Move.FAILED, (Move.DETAILS, Move.FOLLOW_UP, Move.THANKS)),
)
_ADDRESS = re.compile(r"^\S+ ?[:,] +")
_VERDICT = re.compile(r"th[ae]?n?[kx]|work|still|tr[yi]|fix|same|ok|got it|help", re.IGNORECASE)
_ASKS_BACK = re.compile(r"(?:what|which|where|when|how|why|are|is|do|does) (?!about|not|don)", re.IGNORECASE)
_PRONOUN = re.compile(r"\b(?:this|that|it)\b(?!'| (?:week|morning|year))", re.IGNORECASE)
_KEYWORDS = re.compile(r"[SN] (?!how|what|can)[a-z]+( [a-z]+){1,3}")
_EXAMPLES_A_PAIR = 25
_VECTOR_WEIGHT = 0.6
_STRENGTH = 30
_SMALLEST_WEIGHT = 0.3


def invented(pattern: str) -> list[Example]:
    examples = []
    for path in sorted((DATA / "moves").glob(pattern)):
        for line in path.read_text().splitlines()[1:]:
            if line.startswith("["):
                move = Move(line.strip("[]"))
            else:
                examples.append((line, move))
    return examples


def on_many_subjects(rng: random.Random) -> list[Example]:
    """Without these, the subject of a message would pass for its move."""
    lines = _community_lines()
    answers = rng.sample([line[2:] for line in lines if line.startswith("A ")], 350)
    questions = rng.sample([line[2:] for line in lines if line[:2] in ("Q ", "S ", "N ") and len(line) > 40], 400)
    for posts, _ in sites():
        liked = [post for post in posts if post["PostTypeId"] == "2" and int(post["Score"]) > 0]
        answers += [opening_of(post, rng.choice((20, 80, 200))) for post in rng.sample(liked, 130)]
    return [(text, Move.LASTING) for text in answers] + [(text, Move.QUESTION) for text in questions]


def about_subjects(examples: list[Example], rng: random.Random) -> list[Example]:
    """Make messages of each kind name a subject, and run on into it, as real ones do."""
    subjects = [line[2:] for line in _community_lines() if _KEYWORDS.fullmatch(line)]
    answers = [line[2:] for line in _community_lines() if line.startswith("A ")]
    made = []
    for move in (Move.GUESS, *ANSWERING[-4:], Move.ASKS_BACK, Move.STATUS, Move.OFFER, Move.WORKED, Move.FAILED):
        texts = [text for text, each in examples if each is move and len(text) > 12]
        for text in rng.choices(texts, k=60):
            subject = f"the {rng.choice(subjects)}"
            named = _PRONOUN.sub(subject, text, count=1)
            made.append((named if named != text else f"{text.rstrip('.?!')} for {subject}{'?' * ('?' in text)}", move))
        if move in (Move.ASKS_BACK, Move.VERSION_BOUND, Move.PROMISE, Move.TEMPORARY):
            openings = [text for text in texts if len(text) > 30]
            count = 80 if move is Move.ASKS_BACK else 15
            made += [(f"{text} {rng.choice(answers)}", move) for text in rng.choices(openings, k=count)]
    return made


def _community_lines() -> list[str]:
    return [line for path in sorted((DATA / "communities").glob("*.txt")) for line in path.read_text().splitlines()]


def from_links(rng: random.Random) -> list[Example]:
    """In real chat, who replies to whom and a question mark tell some moves well enough."""
    texts = defaultdict(list)
    for log in logs("train"):
        posts, askers = {int(post.key): post for post in log.posts}, {}
        for number, post in posts.items():
            parent, asks = max(log.links.get(number, [-1])), post.text.endswith("?")
            if parent == number and "?" in post.text and len(post.text) > 40 and not _ADDRESS.match(post.text):
                askers[number] = post.author
                texts[Move.QUESTION].append(post.text)
            elif parent in askers:
                askers[number], text = askers[parent], _ADDRESS.sub("", post.text)
                is_direct = parent in log.links[parent]
                if post.author == askers[number] and posts[parent].author != post.author:
                    if asks and len(text) < 70:
                        texts[Move.FOLLOW_UP].append(text)
                    elif "?" not in text and len(text) > 30 and not _VERDICT.search(text):
                        texts[Move.DETAILS].append(text)
                elif post.author != askers[number] and is_direct and asks and _ASKS_BACK.match(text):
                    texts[Move.ASKS_BACK].append(text)
    return [(text, move) for move, each in texts.items() for text in rng.sample(each, min(len(each), 200))]


def combined(examples: list[Example], rng: random.Random) -> list[Example]:
    """Join and dress messages as members do."""
    texts = defaultdict(list)
    for text, move in examples:
        texts[move].append(text if text[-1] in ".!?" else f"{text}.")
    joined = [
        (_joined(rng.choice(texts[move]), rng.choice(texts[other]), other is not Move.ASKS_BACK, rng), move)
        for move, others in _PAIRS
        for other in others
        for _ in range(_EXAMPLES_A_PAIR)
    ]
    for move in Move:
        for text in rng.sample(texts[move], 15):
            before = rng.choice(_GREETINGS + _BEFORE_ANSWERS * (move in (*ANSWERING, Move.ASKS_BACK, Move.STATUS)))
            after = rng.choice(_AFTER_ANSWERS) if move in ANSWERING and rng.random() < 0.6 else ""
            joined.append((f"{before} {text} {after}".strip(), move))
    return joined


def _joined(first: str, second: str, may_swap: bool, rng: random.Random) -> str:
    return f"{second} {first}" if may_swap and rng.random() < 0.5 else f"{first} {second}"


def train(examples: list[Example], encoder: Encoder) -> MoveReader:
    found = [cues(text) for text, _ in examples]
    counts = Counter(cue for each in found for cue in each)
    rows = {cue: row for row, cue in enumerate(sorted(cue for cue, count in counts.items() if count > 1))}
    by_cue = DictVectorizer().fit([rows]).transform(found)
    vectors = sparse.csr_array(encoder.encode([text for text, _ in examples]) * _VECTOR_WEIGHT)
    labels = [list(Move).index(move) for _, move in examples]
    # Every example also counts without its words, as it would in a language whose words are unknown.
    wordless = by_cue.multiply(np.array([not any(map(str.isalpha, cue)) or cue == "_ask_" for cue in rows]))
    features = sparse.block_array([[by_cue, vectors], [wordless, vectors]]).tocsr()
    weights = np.repeat([1, 0.05 if encoder.name == ENGLISH.name else 0.4], len(labels))
    model = LogisticRegression(C=_STRENGTH, tol=3e-4, max_iter=120).fit(features, labels * 2, weights)
    by_cue, by_vector = np.split(model.coef_.T, [len(rows)])
    telling = [cue for cue, row in rows.items() if np.abs(by_cue[row]).max() > _SMALLEST_WEIGHT]
    kept = {cue: row for row, cue in enumerate(telling)}
    return MoveReader(kept, by_cue[[rows[cue] for cue in telling]], by_vector * _VECTOR_WEIGHT, model.intercept_)


def main() -> None:
    rng = random.Random(0)
    english = invented("english_*.txt") + on_many_subjects(rng)
    english += combined(english, rng) + from_links(rng) + about_subjects(english, rng)
    for name in ENCODERS:
        reader = train(english if name == ENGLISH.name else english + 2 * invented("multilingual.txt"), Encoder(name))
        tensors = {
            part: np.ascontiguousarray(getattr(reader, part), np.float16) for part in ("by_cue", "by_vector", "bias")
        }
        WEIGHTS.mkdir(exist_ok=True)
        save_file(tensors, WEIGHTS / f"{name}.safetensors", {"cues": "\n".join(reader.rows)})


if __name__ == "__main__":
    main()
