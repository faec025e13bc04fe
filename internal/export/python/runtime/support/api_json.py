"""JSON whose numbers stay exact."""

from __future__ import annotations

import json
from decimal import Decimal
from typing import Any, NoReturn


class Mismatch(AssertionError):
    """A response is not as expected."""


class Number(float):
    """A number that keeps its digits. Only a JSONPath filter sees the float."""

    def __init__(self, digits: str) -> None:
        self.digits = digits

    @property
    def exact(self) -> Decimal:
        return Decimal(self.digits)


def _refuse(word: str) -> NoReturn:
    raise ValueError(f"{word} is not JSON")


def decode(text: str) -> Any:
    """Read one JSON value, or raise ValueError."""
    text = text.removeprefix("\ufeff")
    return json.loads(
        text, parse_int=Number, parse_float=Number, parse_constant=_refuse
    )


def encode(value: Any) -> str:
    """Write a decoded value as JSON."""
    if isinstance(value, Number):
        return value.digits
    if isinstance(value, list):
        return "[" + ",".join(map(encode, value)) + "]"
    if isinstance(value, dict):
        members = (f"{encode(name)}:{encode(value[name])}" for name in sorted(value))
        return "{" + ",".join(members) + "}"
    return json.dumps(value, ensure_ascii=False)


def text_of(value: Any) -> str:
    """Return a string's own text, and the JSON of any other value."""
    return value if isinstance(value, str) else encode(value)


def type_of(value: Any) -> str:
    """Name a value's JSON type."""
    names = {Number: "number", bool: "boolean", list: "array", dict: "object"}
    return "string" if isinstance(value, str) else names.get(type(value), "null")


def same(want: Any, got: Any, *, partly: bool = False) -> bool:
    """Compare two values. With `partly`, got may have more members and items."""
    if type_of(want) != type_of(got):
        return False
    if isinstance(want, dict):
        return (partly or len(want) == len(got)) and all(
            name in got and same(item, got[name], partly=partly)
            for name, item in want.items()
        )
    if isinstance(want, list) and partly and want:
        return all(any(same(item, one, partly=True) for one in got) for item in want)
    if isinstance(want, list):
        return len(want) == len(got) and all(map(same, want, got))
    return bool(want.exact == got.exact if isinstance(want, Number) else want == got)


def texts_in(value: Any) -> list[str]:
    """List the names and strings in a value, at any depth."""
    if isinstance(value, dict):
        return [*value, *texts_in(list(value.values()))]
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item)]
    return [value] if isinstance(value, str) else []
