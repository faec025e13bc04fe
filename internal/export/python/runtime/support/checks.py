"""Checks that wait for the page. Each returns an Outcome, for `assert` to judge."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote, unquote_plus

from selenium.common.exceptions import TimeoutException

from support.browser import Browser, NotYet
from support.settings import redact
from support.text import has_words, normalise, number_in, same_url, url_ends, url_starts

Expected = str | int
Style = Literal["prose", "url"]


@dataclass(frozen=True)
class Outcome:
    """True when a check held. Otherwise it says what was seen instead."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return redact(self.message)


def eventually(
    browser: Browser,
    claim: str,
    attempt: Callable[[], None],
    *,
    absence: bool,
) -> Outcome:
    """Repeat an attempt until it stops raising NotYet.

    Everything is absent from a page that has not loaded or has failed, so an
    absence counts only on one that is quiet and sound.
    """

    def guarded() -> None:
        browser.go_home()
        if problem := browser.run("failure"):
            raise NotYet(problem)
        attempt()

    try:
        if absence:
            browser.settle()
        browser.until(guarded if absence else attempt)
    except TimeoutException as error:
        return Outcome(False, f"Expected {claim}. {error.msg}")
    return Outcome(True, claim)


class Reading:
    """Something that can be read off the page: a text, a value, a count, the URL.

    `look` returns it in each form that a reader might accept, as written first.
    `look_wide` serves in its place when a check says that something is not there.
    If it is `needed`, such a check fails when there is nothing to read.
    """

    def __init__(
        self,
        browser: Browser,
        name: str,
        look: Callable[[], list[str]],
        style: Style = "prose",
        look_wide: Callable[[], list[str]] | None = None,
        *,
        needed: bool = False,
    ) -> None:
        self._browser = browser
        self._name = name
        self._look = look
        self._style = style
        self._look_wide = look_wide or look
        self._needed = needed

    def read(self, *, may_be_empty: bool = False) -> str:
        """Return it once the page is quiet and there is something to read."""

        def attempt() -> str:
            forms = self._look()
            if not forms or not (forms[0].strip() or may_be_empty):
                raise NotYet(f"the {self._name} is empty")
            return " ".join(forms[0].split()) if self._style == "prose" else forms[0]

        self._browser.after_action()
        return self._browser.until(attempt)

    def equals(self, expected: Expected) -> Outcome:
        return self._check("be", expected, self._same)

    def does_not_equal(self, expected: Expected) -> Outcome:
        return self._check("be", expected, self._same, negated=True)

    def contains(self, expected: Expected) -> Outcome:
        return self._check("contain", expected, self._holds)

    def does_not_contain(self, expected: Expected) -> Outcome:
        return self._check("contain", expected, self._holds, negated=True)

    def starts_with(self, expected: Expected) -> Outcome:
        return self._check("start with", expected, self._starts)

    def does_not_start_with(self, expected: Expected) -> Outcome:
        return self._check("start with", expected, self._starts, negated=True)

    def ends_with(self, expected: Expected) -> Outcome:
        return self._check("end with", expected, self._ends)

    def does_not_end_with(self, expected: Expected) -> Outcome:
        return self._check("end with", expected, self._ends, negated=True)

    def matches(self, pattern: str) -> Outcome:
        return self._check("match", pattern, _searcher(pattern))

    def does_not_match(self, pattern: str) -> Outcome:
        return self._check("match", pattern, _searcher(pattern), negated=True)

    def is_at_least(self, expected: Expected) -> Outcome:
        return self._check("be at least", expected, _numeric(float.__ge__))

    def is_at_most(self, expected: Expected) -> Outcome:
        return self._check("be at most", expected, _numeric(float.__le__))

    def is_less_than(self, expected: Expected) -> Outcome:
        return self._check("be less than", expected, _numeric(float.__lt__))

    def is_more_than(self, expected: Expected) -> Outcome:
        return self._check("be more than", expected, _numeric(float.__gt__))

    def exists(self) -> Outcome:
        return self._check("exist", "", lambda _actual, _expected: True)

    def does_not_exist(self) -> Outcome:
        return self._check("exist", "", lambda _actual, _expected: True, negated=True)

    def _same(self, actual: str, expected: str) -> bool:
        return (
            same_url(actual, expected) if self._style == "url" else actual == expected
        )

    def _starts(self, actual: str, expected: str) -> bool:
        return (
            url_starts(actual, expected)
            if self._style == "url"
            else actual.startswith(expected)
        )

    def _ends(self, actual: str, expected: str) -> bool:
        return (
            url_ends(actual, expected)
            if self._style == "url"
            else actual.endswith(expected)
        )

    def _holds(self, actual: str, expected: str) -> bool:
        if self._style == "prose":
            return has_words(actual, expected)
        return any(
            expected in form for form in (actual, unquote(actual), unquote_plus(actual))
        )

    def _accept(self, form: str) -> None:
        """Hear which form satisfied a check."""

    def _check(
        self,
        verb: str,
        expected: Expected,
        test: Callable[[str, str], bool],
        *,
        negated: bool = False,
    ) -> Outcome:
        def plain(text: str) -> str:
            if self._style == "url":
                return text
            return (
                normalise(text).lower()
                if negated and verb != "match"
                else normalise(text)
            )

        wanted = str(expected)
        if self._style == "url" and re.match(r"https?://", wanted):
            wanted = self._browser.session.url_for(wanted)
        if verb in ("contain", "start with", "end with") and not wanted.strip():
            return Outcome(
                False, f"The text that the {self._name} should {verb} is empty"
            )

        def attempt() -> None:
            forms = self._look_wide() if negated and verb == "contain" else self._look()
            if not forms and negated and verb != "exist" and self._needed:
                raise NotYet("there is none")
            fitting = [form for form in forms if test(plain(form), plain(wanted))]
            if bool(fitting) == negated:
                raise NotYet(_describe(forms))
            if fitting:
                self._accept(fitting[0])

        claim = f"the {self._name} {'not ' * negated}to {verb}"
        claim += "" if verb == "exist" else f" {wanted!r}"
        absence = negated or expected == 0 or verb in ("be at most", "be less than")
        return eventually(self._browser, claim, attempt, absence=absence)


def _describe(forms: list[str]) -> str:
    if not forms:
        return "there is none"
    return f"it is {normalise(redact(forms[0]))[:300]!r}"


def _searcher(pattern: str) -> Callable[[str, str], bool]:
    compiled = re.compile(pattern)
    return lambda actual, _: bool(compiled.search(actual))


def _numeric(compare: Callable[[float, float], bool]) -> Callable[[str, str], bool]:
    def test(actual: str, expected: str) -> bool:
        have, want = number_in(actual), number_in(expected)
        return have is not None and want is not None and compare(have, want)

    return test
