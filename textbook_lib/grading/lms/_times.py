"""Dates and times as an LMS writes them, in the instructor's language. None is ever guessed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache

_LANGUAGES = "ar ca cs cy da de el es fi fr hi hu it ja ko mi nb nl pl pt ro ru sv tr uk zh"
_UNITS = "年月日时時分년월일시분"
_JOINING = {"at", "de", "del", "a", "à", "às", "las", "om", "um", "uhr", "kl", "klo", "h", "t"}
_JOINING |= {"г", "р"}  # "year"
_DAY_FIRST, _MONTH_FIRST, _PLAIN = "day first", "month first", "plain"


@dataclass(frozen=True)
class _Language:
    months: dict[str, int]
    halves: dict[str, int]  # the hours that "am" and "pm" add
    others: set[str]


def read_times(stamps: Iterable[str]) -> dict[str, datetime]:
    """Return the time of each stamp that has only one meaning.

    03-09-2026 has two, unless another of the stamps, such as 03-13-2026, settles the order.
    """
    found = {stamp: readings(stamp) for stamp in set(stamps)}
    orders = {order for each in found.values() if len(each) == 1 for order in each} - {_PLAIN}
    times = {}
    for stamp, each in found.items():
        settled = [each[order] for order in orders & each.keys()] if len(orders) == 1 else []
        if len(possible := set(settled or each.values())) == 1:
            times[stamp] = possible.pop()
    return times


def readings(stamp: str) -> dict[str, datetime]:
    """Return what a stamp may mean, by the order in which its day and month are taken."""
    text = unicodedata.normalize("NFKC", stamp)
    words, numbers = _words(text), re.findall(r"\d+", text)
    dotted = bool(re.match(r"\D*\d+\. ?\d+\.", text))  # no locale puts the month first with dots
    for codes in ("en", _LANGUAGES):
        found = {
            reading
            for language in map(_language, codes.split())
            for reading in _read(words, numbers, language)
            if not (dotted and reading[0] == _MONTH_FIRST)
        }
        if found:
            return dict(found) if len(dict(found)) == len(found) else {}
    return {}


def _read(words: list[str], numbers: list[str], known: _Language) -> Iterator[tuple[str, datetime]]:
    if any(word not in known.months | known.halves and word not in known.others for word in words):
        return
    month = [known.months[word] for word in words if word in known.months][-1:]
    half = [known.halves[word] for word in words if word in known.halves]
    date, clock = list(map(int, numbers[: 3 - len(month)])), numbers[3 - len(month) :]
    if len(clock) == 1 and len(clock[0]) in (3, 4):  # a file's name cannot hold the colon
        clock = [clock[0][:-2], clock[0][-2:]]
    if len(clock) not in (2, 3) or len(half) > 1:
        return
    hour = int(clock[0]) % 12 + half[0] if half and int(clock[0]) <= 12 else int(clock[0])
    if month:
        dates = {_PLAIN: (max(date), month[0], min(date))}
    elif date[0] > 31:
        dates = {_PLAIN: (date[0], date[1], date[2])}
    else:
        dates = {_DAY_FIRST: (date[2], date[1], date[0]), _MONTH_FIRST: (date[2], date[0], date[1])}
    for order, (year, *day) in dates.items():
        if 2000 <= year < 2100:  # any other is of another calendar
            with suppress(ValueError, OverflowError):
                yield order, datetime(year, day[0], day[1], hour, int(clock[1]))


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<![a-z])([ap])\.?\s?m\b", r"\1m", text.casefold())
    return re.findall(rf"[^\s\d.,،:_/()\-\u200e\u200f{_UNITS}]+", text)


@cache
def _language(code: str) -> _Language:
    from babel import Locale

    locale = Locale(code)
    names = [
        (words[-1], number)
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in locale.months[context][width].items()
        if (words := _words(name))
    ]
    starts = {(name[:size], number) for name, number in names for size in (3, 4)}
    shared = {start for start, number in starts if dict(starts)[start] != number}
    months = {start: number for start, number in starts if start not in shared} | dict(names)
    periods = locale.day_periods["format"]["abbreviated"]
    halves = {"am": 0, "pm": 12}
    halves |= {"".join(_words(periods[half])): hours for half, hours in halves.items()}
    days = [
        name for width in ("wide", "abbreviated") for name in locale.days["format"][width].values()
    ]
    return _Language(months, halves, {*_JOINING, *_words(" ".join(days))})
