"""JSON whose numbers stay exact, and what a JSONPath finds in it."""

from __future__ import annotations

import json
from decimal import Decimal
from typing import Any, NoReturn

import jsonpath_rfc9535 as jsonpath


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
    found = [value, *jsonpath.find("$..*", value).values()]
    names = [name for name, _ in members_in(value)]
    return names + [text for text in found if isinstance(text, str)]


def members_in(value: Any) -> list[tuple[str, Any]]:
    """List the members of the objects in a value, at any depth."""
    nodes = ((node.location[-1], node.value) for node in jsonpath.find("$..*", value))
    return [(name, item) for name, item in nodes if isinstance(name, str)]


class Selection:
    """What a path finds in a value."""

    several = False
    """The path can select more than one value."""
    lacking = False
    """It names something that is not there, in the whole value or in one of the items."""
    astray = False
    """It fails before its first wildcard or filter, as the misspelt $.itmes[*] does."""

    def __init__(self, path: str, root: Any) -> None:
        query = jsonpath.compile(path)
        self.values: list[Any] = [root]
        for end, segment in enumerate(query.segments, 1):
            step = jsonpath.JSONPathQuery(env=query.env, segments=(segment,))
            head = jsonpath.JSONPathQuery(env=query.env, segments=query.segments[:end])
            before, self.values = self.values, head.find(root).values()
            self.several |= not step.singular_query()
            self.lacking |= step.singular_query() and len(self.values) < len(before)
            self.astray |= not self.several and not self.values
