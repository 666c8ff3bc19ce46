from datetime import datetime

import pytest
from babel.dates import format_date

from textbook_lib.grading.lms._times import _LANGUAGES, read_times

TIME = datetime(2026, 3, 9, 13, 5)


@pytest.mark.parametrize(
    "stamp",
    [
        "Mar 9, 2026 105 PM",
        "March 9, 2026 1_05\u202fPM",
        "9 Mar 2026 105 p.m.",
        "Mar 9, 2026 1305",
        "Monday, 9 March 2026, 1:05 PM",
        "Montag, 9. März 2026, 13:05",
        "lundi 9 mars 2026 13 h 05",
        "9 de marzo de 2026 105 p. m.",
        "segunda-feira, 9 de março de 2026 às 13:05",
        "9 mrt. 2026 1305",
        "понедельник, 9 марта 2026, 13:05",
        "2026年3月9日 下午105",
        "2026年 03月 9日(月曜日) 13:05",
        "2026년 3월 9일 오후 105",
        "٩ مارس ٢٠٢٦ ١٠٥ م",
        "2026-03-09 1305",
        "09.03.2026 13.05",
    ],
)
def test_forms_with_one_meaning(stamp):
    assert read_times([stamp]) == {stamp: TIME}


@pytest.mark.parametrize("language", ["en", *_LANGUAGES.split()])
def test_no_month_of_any_language_is_misread(language):
    for month in range(1, 13):
        time = TIME.replace(month=month)
        stamp = f"{format_date(time, 'long', language)} 1305"
        assert read_times([stamp]) == {stamp: time}


@pytest.mark.parametrize(
    "stamp",
    ["09-03-2026 1305", "9 Smarch 2026 1305", "9 March 2569 1305", "Feb 30, 2026 105 PM", "-"],
)
def test_no_time_is_guessed(stamp):
    assert read_times([stamp]) == {}


def test_another_stamp_settles_the_order_of_day_and_month():
    assert read_times(["09-03-2026 1305", "13-03-2026 900"])["09-03-2026 1305"] == TIME
    assert read_times(["03-09-2026 1305", "03-13-2026 900"])["03-09-2026 1305"] == TIME


def test_midnight_and_noon():
    times = read_times(["Mar 9, 2026 1205 AM", "Mar 9, 2026 1205 PM", "Mar 9, 2026 005"])
    assert [times[stamp].hour for stamp in sorted(times)] == [0, 0, 12]
