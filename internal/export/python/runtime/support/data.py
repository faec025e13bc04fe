"""Test data that is new on every run."""

import secrets
import string

_FIRST_NAMES = ("Ada", "Bruno", "Chloe", "Dev", "Elena", "Femi", "Grace", "Hugo")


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
