from bot.chat.relearning import learn_again, settle_encoder
from knowledge.tables.messages import Message
from knowledge.tables.state import State

QUESTION = "Как сбросить пароль от аккаунта?"
ANSWER = "Откройте настройки, выберите раздел «Безопасность» и нажмите «Сбросить пароль»."


def encoder_after_chores(scene):
    settle_encoder(scene.bot)
    learn_again(scene.bot)
    return scene.community.models.encoder.name


def test_a_chat_that_speaks_another_language_gets_its_encoder_and_is_learned_again(telegram):
    room = telegram.group()
    asked = room.say(telegram.ann, QUESTION)
    room.say(telegram.ann, "Спасибо, помогло!", reply_to=room.say(telegram.bob, ANSWER, reply_to=asked))
    telegram.settle(hours=1)
    assert encoder_after_chores(telegram) == "english"

    for number in range(17):
        room.say(telegram.olga, f"Всем доброе утро {number}")
    telegram.settle(hours=1)

    assert encoder_after_chores(telegram) == "multilingual"
    assert telegram.ask(room, telegram.cat, "Как мне сбросить пароль от аккаунта?").quote == ANSWER
    assert telegram.rows(State, State.name.startswith("relearn")) == []


def test_the_setting_overrules_the_language(telegram, monkeypatch):
    telegram.talk(telegram.group())
    assert encoder_after_chores(telegram) == "english"

    monkeypatch.setenv("ASKEDBEFORE_ENCODER", "multilingual")

    assert encoder_after_chores(telegram) == "multilingual"
    assert {message.encoder for message in telegram.rows(Message)} == {"multilingual"}
