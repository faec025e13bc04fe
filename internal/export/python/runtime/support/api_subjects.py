"""The parts of a response that a test can check or remember."""

import contextlib
import html
import re
from dataclasses import replace
from typing import Any

from support.api_checks import Claim, Subject
from support.api_http import Response
from support.api_json import (
    Mismatch,
    Number,
    Selection,
    decode,
    encode,
    members_in,
    text_of,
    texts_in,
    type_of,
)
from support.api_values import Template, Text

_EMPTY: tuple[Any, ...] = ("", None, [], {})


def _root(response: Response) -> Any:
    try:
        return decode(response.text)
    except ValueError:
        raise Mismatch("the response is not JSON") from None


def _words(name: str) -> str:
    """Spell accessToken and access_token alike, with a space at each end."""
    spaced = re.sub(r"([a-z0-9])([A-Z])", r"\1 \2", name)
    return re.sub(r"[\W_]+", " ", f" {spaced.lower()} ")


class Status(Subject):
    """It equals a code, a class such as "4xx", or any of a list such as "400,422"."""

    def _get(self) -> Any:
        return Number(str(self._response.status))

    def _holds(self, claim: Claim) -> bool:
        if claim.verb != "be":
            return super()._holds(claim)
        code, wanted = str(self._response.status), text_of(claim.value).lower()
        return bool({code, f"{code[0]}xx"} & {*wanted.split(",")}) != claim.negated


class Duration(Subject):
    """The milliseconds from sending the request to the end of the body."""

    def _get(self) -> Any:
        return Number(f"{self._response.milliseconds:.3f}")


class Header(Subject):
    """A header's values, joined by commas."""

    def __init__(self, response: Response, name: str) -> None:
        super().__init__(response, f"header {name}")
        self._value = response.header(name)
        self._is_type = name.lower() == "content-type"

    def _get(self) -> Any:
        if self._value is None:
            raise Mismatch("there is none")
        return self._value

    def _holds(self, claim: Claim) -> bool:
        if claim.verb == "exist":
            return (self._value is None) == claim.negated
        got, want = self._get(), text_of(claim.value)
        if self._is_type and claim.verb == "be" and ";" not in want:
            got, claim = got.lower().split(";")[0], replace(claim, value=want.lower())
        return claim.of_text(got) != claim.negated


class Body(Subject):
    """The body as text.

    "contain" also searches it with JSON or HTML escapes decoded.
    """

    def _get(self) -> Any:
        return self._response.text

    def _shown(self) -> str:
        return self._response.text or "empty"

    def _holds(self, claim: Claim) -> bool:
        body = self._response.text
        if claim.verb == "exist":
            with contextlib.suppress(ValueError):
                return (decode(body) in _EMPTY) == claim.negated
            return (not body.strip()) == claim.negated
        forms = [body, body.strip()]
        if claim.verb == "contain" and "\\" in body:
            with contextlib.suppress(ValueError):
                forms += texts_in(decode(body))
        kind = self._response.header("content-type") or ""
        if claim.verb == "contain" and re.search("html|xml", kind):
            forms.append(html.unescape(body))
        return any(map(claim.of_text, forms)) != claim.negated


class Member(Subject):
    """A member at any depth, by the words of its name: "token" finds accessToken."""

    def _holds(self, claim: Claim) -> bool:
        wanted, members = _words(self._name), members_in(_root(self._response))
        if claim.negated:
            return not any(wanted in _words(name) for name, _ in members)
        filled = (name for name, value in members if value not in ("", None))
        return any(_words(name).endswith(wanted) for name in filled)


class Error(Subject):
    """It exists if the status is 400 or more, or if the body reports one."""

    def _holds(self, claim: Claim) -> bool:
        if self._response.status >= 400:
            return not claim.negated
        try:
            root = decode(self._response.text)
        except ValueError:
            # In a body that is not JSON, the word "error" fails the check either way.
            doubt = re.search(r"(?ia)\berrors?\b", self._response.text)
            return claim.negated and not doubt
        top = root if isinstance(root, dict) else {}
        named = (name for name, value in members_in(root) if value)
        ending = r" errors?( messages?| codes?| count)? $"
        return claim.negated != (
            any(re.search(ending, _words(name)) for name in named)
            or any(top.get(name) is False for name in ("success", "ok"))
            or str(top.get("status")).lower() in ("error", "fail", "failed", "failure")
        )


class Json(Subject):
    """What a JSONPath selects. Of several values, "contains" needs one to fit, and
    any other comparison needs all."""

    def __init__(self, response: Response, path: Text, aspect: str = "value") -> None:
        self._path = Template.of(path).as_path()
        super().__init__(response, f"{aspect} of {self._path}")

    def _select(self) -> Selection:
        return Selection(self._path, _root(self._response))

    def _values(self) -> list[Any]:
        if not (values := self._select().values):
            raise Mismatch("there is none")
        return values

    def _each(self) -> list[Any]:
        values = self._values()
        if self._select().lacking:
            raise Mismatch("some of the items lack it")
        return values

    def _get(self) -> Any:
        value, *others = self._values()
        if others or value is None or value == "":
            raise Mismatch("it selects several values" if others else "it is empty")
        return value

    def _shown(self) -> str:
        return ", ".join(map(encode, self._values()))

    def _holds(self, claim: Claim) -> bool:
        found = self._select()
        if claim.verb == "exist":
            return not found.values if claim.negated else bool(self._each())
        if claim.verb != "contain" or not found.several:
            wanted = not claim.negated
            return all(claim.of_json(got) is wanted for got in self._each())
        if not claim.negated:
            return bool(claim.of_json(self._values()))
        return not (found.values or found.lacking) or not any(
            claim.of_json([got]) or (not isinstance(got, str) and claim.of_json(got))
            for got in self._each()
        )


class Length(Json):
    """The length of an array, object or string, or how many values a path selects."""

    def _counts(self) -> tuple[type, ...]:
        return list, dict, str

    def _values(self) -> list[Any]:
        if (found := self._select()).astray:
            raise Mismatch("there is none")
        value: Any = found.values if found.several else found.values[0]
        if type(value) not in self._counts():
            raise Mismatch(f"it is of type {type_of(value)}")
        return [Number(str(len(value)))]

    def _holds(self, claim: Claim) -> bool:
        return Subject._holds(self, claim)


class ItemCount(Length):
    """Like a length, but it fails for a string and for a top-level object."""

    def _counts(self) -> tuple[type, ...]:
        return (list,) if self._path == "$" else (list, dict)


class Type(Json):
    """It equals string, number, integer, boolean, array, object or null."""

    def _holds(self, claim: Claim) -> bool:
        def fits(got: Any) -> bool:
            if claim.value == "integer" and isinstance(got, Number):
                return got.exact == got.exact.to_integral_value()
            return bool(type_of(got) == claim.value)

        return all(fits(got) != claim.negated for got in self._each())
