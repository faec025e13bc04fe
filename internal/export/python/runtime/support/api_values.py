"""Values on their way into a request, each escaped for the place that it goes."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, quote_plus

from support.api_json import decode, encode, text_of

_JSON_WORD = re.compile(
    r"true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?", re.ASCII
)


class Remembered(str):
    """Text from a response. As a value in JSON, it has the type that it came with."""

    value: Any

    @classmethod
    def of(cls, value: Any) -> Remembered:
        text = cls(text_of(value))
        text.value = value
        return text


def plain_text(value: str) -> str:
    """Return a copy of a value, without the JSON type that it may have come with."""
    return value[:]


@dataclass(frozen=True, repr=False)
class Template:
    """Literal texts, with a value between each two."""

    literals: tuple[str, ...]
    values: tuple[str, ...] = ()

    @staticmethod
    def of(text: Text) -> Template:
        return text if isinstance(text, Template) else Template((text,))

    def _fill(self, write: Callable[[str, str], str]) -> str:
        out = self.literals[0]
        for value, after in zip(self.values, self.literals[1:], strict=True):
            out += write(out, value) + after
        return out

    def as_text(self) -> str:
        return self._fill(lambda _, value: value)

    def as_pattern(self) -> str:
        return self._fill(lambda _, value: re.escape(value))

    def as_url(self) -> str:
        return self._fill(_in_url)

    def as_json(self) -> str:
        return self._fill(_in_json)

    def as_path(self) -> str:
        return self._fill(_in_path)

    def host_is_remembered(self) -> bool:
        """Tell whether the host of this address came from an earlier response."""
        return any(
            isinstance(value, Remembered)
            and "".join(self.literals[: at + 1]).count("/") < 3
            for at, value in enumerate(self.values)
        )


Text = str | Template


def template(text: str, *values: str) -> Template:
    """Put a value at each %s of a URL, JSON, a JSONPath or a pattern. %% is one %."""
    literals = [""]
    for piece in re.split(r"(%[%s])", text):
        if piece == "%s":
            literals.append("")
        else:
            literals[-1] += "%" if piece == "%%" else piece
    return Template(tuple(literals), values)


def _in_url(before: str, value: str) -> str:
    if not before:
        return value
    if "?" in before:
        return quote_plus(value)
    if re.fullmatch(r"\w+://[^/]*", before) and not re.search(r"[/@?#]", value):
        return value  # A host or a port.
    if value in (".", ".."):
        raise ValueError(f"{value!r} in a path would send the request elsewhere")
    return quote(value, safe="$&+=:@")


def _open_quote(text: str) -> str:
    """Return the quotation mark of the string that a text ends in, if any."""
    rest = re.sub(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(["']).*""", r"\1", text)
    return rest[-1] if rest.endswith(('"', "'")) else ""


def _in_json(before: str, value: str) -> str:
    if _open_quote(before.replace("\n", " ")):
        return encode(value)[1:-1]
    if isinstance(value, Remembered):
        return encode(value.value)
    return value if _JSON_WORD.fullmatch(value) else encode(value)


def _in_path(before: str, value: str) -> str:
    if _open_quote(before) == "'":
        return encode(value)[1:-1].replace('\\"', '"').replace("'", "\\'")
    if before.endswith(".") and re.fullmatch(r"[^\W\d]\w*", value):
        return value
    return _in_json(before, value)


@dataclass(frozen=True, repr=False)
class Expected:
    """The JSON value that a check expects."""

    value: Any
    loose: bool = False


def as_json(text: Text) -> Expected:
    """Expect the value that this JSON stands for."""
    return Expected(decode(Template.of(text).as_json()))


def loosely(text: str) -> Expected:
    """Expect a string, a number or a truth value that is written like this."""
    return Expected(text, loose=True)
