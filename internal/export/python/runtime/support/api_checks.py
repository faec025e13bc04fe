"""Checks on a response. Each returns an Outcome, for `assert` to judge."""

from __future__ import annotations

import contextlib
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from support import settings
from support.api_http import Response
from support.api_json import (
    Mismatch,
    Number,
    decode,
    encode,
    same,
    text_of,
    texts_in,
)
from support.api_values import Expected, Remembered, Template, Text
from support.checks import Outcome

Wanted = Text | int | Expected

_CREDENTIAL = re.compile(
    r"(?:pass[_-]?(?:word|code|phrase)\d?(?:[_-]?confirm\w*)?|passwd|token|secret"
    r"|authorization|cookie|jwt|credentials?|session(?:[_-]?id)?"
    r"|(?:api|access|secret|private|auth|session|subscription)[_-]?key"
    r"""|(?:^|[^a-z])(?:pwd|pass|pin|otp|auth|sid))['"\]]*$""",
    re.IGNORECASE,
)
_MEMBER = re.compile(r'("[^"\\]{1,80}")\s*:\s*"(?:\\.|[^"\\])*"?')
_ORDERS = {
    "be at least": operator.ge,
    "be at most": operator.le,
    "be more than": operator.gt,
    "be less than": operator.lt,
}


def names_credential(name: str) -> bool:
    """Tell whether a header, a member or the end of a JSONPath holds a credential."""
    return bool(_CREDENTIAL.search(name))


def _excerpt(text: str) -> str:
    def hide(member: re.Match[str]) -> str:
        hidden = f'{member[1]}: "{settings.MASK}"'
        return hidden if names_credential(member[1]) else member[0]

    return _MEMBER.sub(hide, settings.redact(text)[:300])


def _is_plain(pattern: str) -> bool:
    """Tell whether re.ASCII is safe.

    It is not when ignoring the case of non-ASCII text.
    """
    return pattern.isascii() or not re.match(r"\(\?[a-z]*i", pattern)


def _search(pattern: str, text: str) -> bool:
    """Match as RE2 does, where $ is the very end and \\d is 0 to 9."""
    flags = found[1] if (found := re.match(r"\(\?([a-z]+)\)", pattern)) else ""
    if "m" not in flags:
        tokens = r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|\$"
        pattern = re.sub(tokens, lambda m: r"\Z" if m[0] == "$" else m[0], pattern)
    return bool(re.search(pattern, text, re.ASCII if _is_plain(pattern) else 0))


@dataclass(frozen=True, repr=False)
class Claim:
    """A comparison with an expected value, such as "be at least 3"."""

    verb: str
    negated: bool
    value: Any = ""
    loose: bool = False

    def of_text(self, got: str) -> bool:
        """Compare text, before any negation. Only a negated "contain" ignores case."""
        want = text_of(self.value)
        if self.verb == "contain":
            return want.lower() in got.lower() if self.negated else want in got
        tests: dict[str, Callable[[], bool]] = {
            "be": lambda: got == want,
            "start with": lambda: got.startswith(want),
            "end with": lambda: got.endswith(want),
            "match": lambda: _search(want, got),
        }
        return tests[self.verb]()

    def equals(self, got: Any, *, partly: bool = False) -> bool:
        with contextlib.suppress(ValueError):
            if self.loose and same(decode(self.value), got, partly=partly):
                return True
        return same(self.value, got, partly=partly)

    def of_json(self, got: Any) -> bool | None:
        """Compare a JSON value, before any negation. The wrong type gives None."""
        if self.verb == "be":
            return self.equals(got)
        if self.verb in _ORDERS:
            with contextlib.suppress(ValueError):
                bound = decode(text_of(self.value))
                if isinstance(got, Number) and isinstance(bound, Number):
                    return bool(_ORDERS[self.verb](got.exact, bound.exact))
            return None
        if self.verb == "contain" and isinstance(got, list):
            whole = [got] if isinstance(self.value, list) else []
            return any(self.equals(item, partly=True) for item in got + whole)
        if self.verb == "contain" and isinstance(got, dict):
            if isinstance(self.value, dict):
                return self.equals(got, partly=True)
            is_text = isinstance(self.value, str)
            return any(map(self.of_text, texts_in(got))) if is_text else None
        if isinstance(got, Number) and self.verb != "contain":
            return self.of_text(got.digits)
        return self.of_text(got) if isinstance(got, str) else None


class Subject:
    """A part of a response. A check on one that is not there fails, even if negated."""

    def __init__(self, response: Response, name: str) -> None:
        self._response = response
        self._name = name

    def _get(self) -> Any:
        raise NotImplementedError

    def _holds(self, claim: Claim) -> bool:
        return claim.of_json(self._get()) is (not claim.negated)

    def _shown(self) -> str:
        return encode(self._get())

    def read(self) -> str:
        """Return it as text, which keeps its JSON type for later requests."""
        try:
            return Remembered.of(self._get())
        except Mismatch as error:
            problem = self._explain(f"Cannot remember the {self._name}: {error}")
        raise Mismatch(problem)

    def read_secret(self) -> str:
        """Return it, and keep it out of reports."""
        return settings.conceal(self.read())

    def equals(self, expected: Wanted) -> Outcome:
        return self._check("be", expected)

    def does_not_equal(self, expected: Wanted) -> Outcome:
        return self._check("be", expected, negated=True)

    def contains(self, expected: Wanted) -> Outcome:
        return self._check("contain", expected)

    def does_not_contain(self, expected: Wanted) -> Outcome:
        return self._check("contain", expected, negated=True)

    def starts_with(self, expected: Wanted) -> Outcome:
        return self._check("start with", expected)

    def does_not_start_with(self, expected: Wanted) -> Outcome:
        return self._check("start with", expected, negated=True)

    def ends_with(self, expected: Wanted) -> Outcome:
        return self._check("end with", expected)

    def does_not_end_with(self, expected: Wanted) -> Outcome:
        return self._check("end with", expected, negated=True)

    def matches(self, pattern: Text) -> Outcome:
        return self._check("match", Template.of(pattern).as_pattern())

    def does_not_match(self, pattern: Text) -> Outcome:
        return self._check("match", Template.of(pattern).as_pattern(), negated=True)

    def is_at_least(self, bound: Wanted) -> Outcome:
        return self._check("be at least", bound)

    def is_at_most(self, bound: Wanted) -> Outcome:
        return self._check("be at most", bound)

    def is_more_than(self, bound: Wanted) -> Outcome:
        return self._check("be more than", bound)

    def is_less_than(self, bound: Wanted) -> Outcome:
        return self._check("be less than", bound)

    def exists(self) -> Outcome:
        return self._check("exist", "")

    def does_not_exist(self) -> Outcome:
        return self._check("exist", "", negated=True)

    def _check(self, verb: str, want: Wanted, *, negated: bool = False) -> Outcome:
        if isinstance(want, int):
            want = Expected(decode(encode(want)))
        elif not isinstance(want, Expected):
            want = Expected(Template.of(want).as_text())
        said = f"the {self._name} {'not ' * negated}to {verb}"
        said += "" if verb == "exist" else f" {encode(want.value)}"
        try:
            if self._holds(Claim(verb, negated, want.value, want.loose)):
                return Outcome(True, said)
            if verb == "exist":
                raise Mismatch("it does" if negated else "it does not")
            hidden = names_credential(self._name)
            problem = f"it is {settings.MASK if hidden else _excerpt(self._shown())}"
        except Mismatch as error:
            problem = str(error)
        return Outcome(False, self._explain(f"Expected {said}, but {problem}"))

    def _explain(self, problem: str) -> str:
        response = self._response
        answer = f"{response.call} answered {response.status} {_excerpt(response.text)}"
        return settings.redact(f"{problem}. {answer}")
