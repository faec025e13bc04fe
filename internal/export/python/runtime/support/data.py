"""Test data that is new on every run."""

import calendar
import re
import secrets
import string
from datetime import date, timedelta

_FIRST_NAMES = ("Ada", "Bruno", "Chloe", "Dev", "Elena", "Femi", "Grace", "Hugo")
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_days: set[str] = set()


def _random(alphabet: str, length: int) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))


def unique(sort: str) -> str:
    """Make an email, username, password, name, first_name, last_name, phone, number or word."""
    word = _random(string.ascii_lowercase, 8)
    first = secrets.choice(_FIRST_NAMES)
    return {
        "email": f"{first.lower()}.{word}@example.com",
        "username": f"{first.lower()}{word}",
        "password": f"{word.title()}-{_random(string.digits, 4)}!{_random('xyzXYZ', 2)}",
        "name": f"{first} {word.title()}",
        "first_name": f"{first}{word[:6]}",
        "last_name": word.title(),
        "phone": f"202555{_random(string.digits, 4)}",
        "number": _random("123456789", 1) + _random(string.digits, 5),
        "word": word,
    }[sort]


def date_of(day: str, today: date | None = None) -> str:
    """Give today, in_3_days, 2_months_ago, next_friday or last_monday as 2031-05-09."""
    _days.add(written := _count(day, today or date.today()))
    return written


def is_day(text: object) -> bool:
    """Tell whether a text came from date_of.

    Such a date is typed in the format that its field asks for.
    """
    return text in _days


def _count(day: str, today: date) -> str:
    if day == "today":
        return today.isoformat()
    sign = -1 if day.endswith("_ago") or day.startswith("last_") else 1
    if not (offset := re.search(r"(\d+)_(day|week|month|year)", day)):
        weekday = _WEEKDAYS.split().index(day.partition("_")[2])
        days = sign * (weekday - today.weekday()) % 7 or 7
        return (today + timedelta(sign * days)).isoformat()
    count = sign * int(offset[1]) * {"week": 7, "year": 12}.get(offset[2], 1)
    if offset[2] in ("day", "week"):
        return (today + timedelta(count)).isoformat()
    year, month = divmod(today.year * 12 + today.month - 1 + count, 12)
    # A month after 31 January is the end of February.
    last = calendar.monthrange(year, month + 1)[1]
    return date(year, month + 1, min(today.day, last)).isoformat()
