import threading

from bot.console.jobs import Jobs


def test_a_job_that_ends_while_its_page_is_made_is_still_shown_as_running():
    jobs, may_end = Jobs(), threading.Event()
    jobs.start("replay", "Replay", lambda _: may_end.wait())
    shown = jobs.get("replay")

    may_end.set()
    while jobs.get("replay").is_running:
        pass

    assert (shown.is_running, shown.result, jobs.get("replay").result) == (True, None, True)
