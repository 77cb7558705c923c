import pytest

from nlu.contrast import contrasts


@pytest.mark.parametrize(
    ("text", "other", "found"),
    [
        ("How do I encode a file?", "How do I decode a file?", {"other_word"}),
        ("error 1042 on start", "error 1043 on start", {"other_word"}),
        ("Как включить уведомления?", "Как отключить уведомления?", {"other_word"}),
        ("怎么开启消息通知？", "怎么关闭消息通知？", {"other_word"}),
        ("请问如何重置我的密码", "我的密码怎么重置？", set()),
        ("北京到上海的火车票", "上海到北京的火车票", {"other_order"}),
        ("密码怎么重置", "怎么重置密码？", set()),
        ("convert CSV to JSON", "convert JSON to CSV", {"other_order"}),
        ("How do I reset my pasword?", "How do I reset my password?", set()),
        ("How can we export the data?", "How do I export my data?", set()),
        ("exporting my data", "export my data", set()),
        ("So how do I export my data?", "How do I export my data?", set()),
    ],
)
def test_a_swapped_word_or_direction_is_told_from_a_slip(text, other, found):
    assert {name for name, value in contrasts(text, other).items() if value < 0} == found
