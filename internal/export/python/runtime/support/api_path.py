"""JSONPath as in RFC 9535, less its functions and the step of a slice."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from support.api_json import Mismatch, decode, same, type_of

# Each takes a value and the root.
Selector = Callable[[Any, Any], list[Any]]
Condition = Callable[[Any, Any], bool]

_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


@dataclass(frozen=True)
class Selection:
    """What a path finds in a value."""

    values: list[Any]
    several: bool
    """The path can select more than one value."""
    astray: bool
    """It leads nowhere before it branches, as $.itmes[*] does."""

    def length(self) -> int:
        """Count what the path selects or, if that is one thing, what is in it."""
        if self.astray:
            raise Mismatch("there is none")
        if self.several:
            return len(self.values)
        if not isinstance(value := self.values[0], (list, dict, str)):
            raise Mismatch(f"it is of type {type_of(value)}, which has no length")
        return len(value)


@dataclass(frozen=True)
class _Segment:
    selectors: list[Selector]
    deep: bool
    singular: bool


def select(path: str, root: Any) -> Selection:
    """Evaluate a path on a decoded value."""
    parser = _Parser(path)
    parser.need(r"\$")
    segments = parser.segments()
    parser.need(r"\Z")
    return _follow(segments, root, root)


def _follow(segments: list[_Segment], start: Any, root: Any) -> Selection:
    values, several, astray = [start], False, False
    for segment in segments:
        nodes = _descend(values) if segment.deep else values
        values = [v for n in nodes for pick in segment.selectors for v in pick(n, root)]
        several = several or not segment.singular
        astray = astray or not (values or several)
    return Selection(values, several, astray)


def _children(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _descend(values: list[Any]) -> list[Any]:
    return [one for value in values for one in (value, *_descend(_children(value)))]


def _member(name: str) -> Selector:
    return lambda v, _: [v[name]] if isinstance(v, dict) and name in v else []


def _items(start: int | None, end: int | None) -> Selector:
    return lambda value, _: value[start:end] if isinstance(value, list) else []


def _unquote(literal: str) -> str:
    swaps = {"\\'": "'", '"': '\\"'}
    inner = re.sub(r'\\.|"', lambda m: swaps.get(m[0], m[0]), literal[1:-1])
    return str(json.loads(f'"{inner}"'))


def _compare(left: list[Any], sign: str, right: list[Any]) -> bool:
    """Compare two sides, each of which is one value or nothing."""
    if not (left and right):
        equal, less, more = not (left or right), False, False
    elif {type_of(a := left[0]), type_of(b := right[0])} in ({"number"}, {"string"}):
        equal, less, more = a == b, a < b, a > b
    else:
        equal, less, more = same(a, b), False, False
    if sign == "!=":
        return not equal
    return ("=" in sign and equal) or ("<" in sign and less) or (">" in sign and more)


class _Parser:
    def __init__(self, path: str) -> None:
        self._path = self._rest = path

    def take(self, pattern: str) -> str | None:
        if not (found := re.match(rf"\s*({pattern})", self._rest)):
            return None
        self._rest = self._rest[found.end() :]
        return found[1]

    def need(self, pattern: str) -> str:
        if (token := self.take(pattern)) is None:
            raise ValueError(f"Cannot read the JSONPath {self._path} at {self._rest!r}")
        return token

    def segments(self) -> list[_Segment]:
        segments = []
        while (dots := self.take(r"\.\.?|(?=\[)")) is not None:
            if self.take(r"\["):
                picks = [self._selector()]
                while self.take(","):
                    picks.append(self._selector())
                self.need(r"\]")
            elif self.take(r"\*"):
                picks = [(lambda value, _: _children(value), False)]
            else:
                picks = [(_member(self.need(r"(?:\w|[^\x00-\x7f])+")), True)]
            singular = dots != ".." and len(picks) == 1 and picks[0][1]
            segments.append(_Segment([p for p, _ in picks], dots == "..", singular))
        return segments

    def _selector(self) -> tuple[Selector, bool]:
        """Return the next selector, and whether it picks one value at most."""
        if name := self.take(_STRING):
            return _member(_unquote(name)), True
        if self.take(r"\*"):
            return lambda value, _: _children(value), False
        if self.take(r"\?"):
            fits = self._either()
            return lambda v, root: [c for c in _children(v) if fits(c, root)], False
        if span := self.take(r"(?:-?\d+)?\s*:\s*(?:-?\d+)?"):
            start, end = (int(n) if n.strip() else None for n in span.split(":"))
            return _items(start, end), False
        index = int(self.need(r"-?\d+"))
        return _items(index, index + 1 or None), True

    def _either(self) -> Condition:
        options = [self._both()]
        while self.take(r"\|\|"):
            options.append(self._both())
        return lambda value, root: any(fits(value, root) for fits in options)

    def _both(self) -> Condition:
        parts = [self._condition()]
        while self.take("&&"):
            parts.append(self._condition())
        return lambda value, root: all(fits(value, root) for fits in parts)

    def _condition(self) -> Condition:
        if self.take("!"):
            denied = self._condition()
            return lambda value, root: not denied(value, root)
        if self.take(r"\("):
            inner = self._either()
            self.need(r"\)")
            return inner
        left = self._operand()
        if not (sign := self.take("[=!]=|[<>]=?")):
            return lambda value, root: bool(left(value, root))
        right = self._operand()
        return lambda value, root: _compare(left(value, root), sign, right(value, root))

    def _operand(self) -> Selector:
        if start := self.take("[@$]"):
            path = self.segments()
            return lambda v, root: (
                _follow(path, v if start == "@" else root, root).values
            )
        text = self.take(_STRING)
        literal = _unquote(text) if text else decode(self.need(r"[\w.+-]+"))
        return lambda _value, _root: [literal]
