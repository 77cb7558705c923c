from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.reuse_dates import due_date

MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("promise", "due"),
    [
        ("We will release it tomorrow.", date(2026, 3, 4)),
        ("It ships on Friday.", date(2026, 3, 7)),
        ("That is coming next week.", date(2026, 3, 16)),
        ("Expect it in 3 days.", date(2026, 3, 5)),
        ("Planned for June.", date(2026, 7, 1)),
        ("Registration opens on 12 February.", date(2027, 2, 13)),
        ("This is on the roadmap for Q3.", date(2026, 10, 1)),
        ("新版本将于2026年4月10日发布", date(2026, 4, 11)),
        ("We may add that soon.", date(2026, 4, 1)),
        ("Выпустим на следующей неделе.", date(2026, 3, 3)),
    ],
)
def test_a_promise_falls_due_when_the_time_that_it_names_is_over(promise, due):
    assert due_date(promise, MONDAY).date() == due


@given(
    st.integers(0, 99), st.integers(0, 99), st.sampled_from(["the 2026-{}-{}", "the {}th of May {}", "the {} {} weeks"])
)
def test_an_impossible_date_is_no_error(first, second, form):
    assert due_date(form.format(first, second), MONDAY).year in (2026, 2027, 2028)
