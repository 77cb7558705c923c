from bot.console.demo_history import make_history


def test_the_demos_month_fills_the_queue_and_is_marked_as_invented(world):
    make_history(world.community, world.pipeline)
    operator = world.visitor()

    assert {item.split("-")[0] for item in operator.queue()} >= {
        "reported",
        "held",
        "unanswered",
        "ageing",
        "unconfirmed",
    }
    assert all("(invented)" in row for row in operator.read("/log", "//li[@class='row']"))
