import pytest

from knowledge.encoding import choose_encoder
from tests.knowledge.stocking import FAQ, answer_to, ask, stock

CHINESE = {"怎么删除我的账户？": "在设置里。", "办公室几点开门？": "九点。", "在哪里下载发票？": "账单页面。"}
RUSSIAN = {
    "Как удалить аккаунт?": "По ссылке.",
    "Где скачать счёт?": "На странице оплаты.",
    "Когда открыт офис?": "С девяти.",
}


@pytest.mark.parametrize(
    ("pairs", "reworded", "unrelated"),
    [
        (CHINESE, "请问怎么删除我的账户", "明天会下雨吗？"),
        (RUSSIAN, "Как мне удалить аккаунт?", "Какая завтра погода?"),
    ],
)
def test_another_language_brings_the_multilingual_encoder_and_old_entries_follow(community, pairs, reworded, unrelated):
    stock(community)
    assert choose_encoder(community, list(pairs)) == "multilingual"
    stock(community, pairs, "other")
    assert answer_to(community, reworded) == next(iter(pairs.values()))
    assert "verifier" not in ask(community, reworded).scores
    assert answer_to(community, unrelated) is None
    assert answer_to(community, "how can i reset my password") == FAQ["How do I reset my password?"]


def test_english_with_a_stray_foreign_question_keeps_its_encoder(community):
    assert choose_encoder(community, [*FAQ, "¿Cómo cambio mi contraseña?"]) == "english"


def test_the_english_encoder_passes_no_judgement_on_what_it_cannot_read(community):
    stock(community, CHINESE)
    assert ask(community, "怎么重置我的密码？").confidence == 0
    assert answer_to(community, "办公室几点开门") == "九点。"


def test_near_misses_are_declined_in_other_languages_too(community):
    choose_encoder(community, [], "multilingual")
    stored = ["怎么开启消息通知？", "北京到上海的火车票多少钱？", "Как установить версию 3.9?", "怎么重置密码？"]
    stock(community, {question: question for question in stored})
    for text in ("怎么关闭消息通知？", "上海到北京的火车票多少钱？", "Как установить версию 3.8?"):
        assert answer_to(community, text) is None
    assert answer_to(community, "如何重置密码") == "怎么重置密码？"
