import pytest

from knowledge.community import Community
from tests.knowledge.facts.company import TABLE, import_text
from tests.knowledge.stocking import ask

SHARED, HIDDEN = 1, 2


@pytest.fixture(scope="module")
def company(tmp_path_factory, shelf):
    with Community(tmp_path_factory.mktemp("company"), shelf) as community:
        import_text(community, "facts.csv", TABLE)
        hidden = "subject,relation,object\nvault,owner,Dana Whitfield\nzanzibar,owner,Dana Smith\n"
        hidden += "Chrome,owner,Ana Reis\nChrome Extension,owner,Bo Lind\n"
        import_text(community, "hidden.csv", hidden + "".join(f"job-{n},owner,Ed Lund\n" for n in range(17)))
        yield community


def short(company, text, sources=(SHARED,)):
    decision = ask(company, text, sources)
    return decision.best.short if decision.outcome == "answer" else None


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who owns billing-api?", "Dana Whitfield"),
        ("Hi all, does anyone know who is responsible for the Billing API? It is down.", "Dana Whitfield"),
        ("which services does Dana own?", "billing-api, invoice-mailer"),
        ("where was marco born?", "Madrid"),
        ("Who was born in Lisbon?", "Dana Whitfield"),
        ("list all services owned by Dana", "billing-api, invoice-mailer"),
        ("who looks after the auth gateway?", "Marco Ruiz"),
        ("who reports to Marco?", "Priya Nair"),
        ("who manages Marco?", "Dana Whitfield"),
        ("who does Marco manage?", "Priya Nair"),
    ],
)
def test_facts_answer_in_both_directions(company, question, answer):
    assert short(company, question) == answer


@pytest.mark.parametrize(
    "question",
    [
        "who wrote billing-api?",
        "where does Marco live?",
        "when was Marco born?",
        "who owned billing-api before 2020?",
        "how do I change the owner of billing-api?",
        "who owns billing-api-v2?",
        "where was Marco's manager born?",
        "who does Priya manage?",
        "who reports to Priya?",
        "which services does Dana Jones own?",
        "what doesn't Dana own?",
        "what isn't owned by Dana?",
        "which team previously owned billing-api?",
    ],
)
def test_another_relation_or_another_name_gets_no_answer(company, question):
    assert short(company, question) is None


def test_each_item_of_a_list_is_cited_and_a_long_list_is_cut(company):
    decision = ask(company, "what does Ed Lund own?")

    assert decision.reason == "fact"
    assert decision.best.short.endswith("job-13, job-14, +2")
    assert [(each.text, each.source_title) for each in decision.pieces] == [
        (f"job-{n} · owner · Ed Lund", "hidden.csv") for n in range(15)
    ]


def test_a_hidden_source_neither_answers_nor_makes_a_name_ambiguous(company):
    assert ask(company, "who owns vault?", [SHARED]).best is None
    assert short(company, "what does Dana own?") == "billing-api, invoice-mailer"
    assert short(company, "what does Dana own?", [SHARED, HIDDEN]) is None
    assert short(company, "what does Dana Whitfield own?", [SHARED, HIDDEN]) == "billing-api, invoice-mailer, vault"


def test_a_listed_name_is_not_short_for_another(company):
    assert short(company, "who owns Chrome?", [HIDDEN]) == "Ana Reis"
    assert short(company, "who owns the Chrome extension?", [HIDDEN]) == "Bo Lind"
