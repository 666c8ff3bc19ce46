"""Calling an answer in limited time."""

import threading

from textbook_lib.grading.cases import TOO_SLOW, attempt


def test_a_loop_is_stopped_where_there_are_no_signals():
    def loop():
        while True:
            pass

    outcomes = []
    thread = threading.Thread(target=lambda: outcomes.append(attempt(loop, {}, 0.05)), daemon=True)
    thread.start()
    thread.join(60)
    assert [outcome.error for outcome in outcomes] == [TOO_SLOW]
