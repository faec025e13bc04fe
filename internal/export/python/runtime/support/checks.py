"""Checks that wait for the page. Each returns an Outcome, for `assert` to judge."""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from selenium.common.exceptions import TimeoutException

from support import pictures  # only: pictures
from support.browser import Browser, Json, NotYet, Refused, explain
from support.catalogue import Comparisons, Expected
from support.driver_factory import DriverFactory
from support.settings import Secret, conceal, redact

if TYPE_CHECKING:
    from support.views import ElementView


@dataclass(frozen=True)
class Outcome:
    """True when a check held. Otherwise it says what was seen instead."""

    passed: bool
    message: str
    unsure: bool = False
    """The check could not be decided, so a condition must not treat it as false."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return redact(self.message)


def require(outcome: Outcome) -> None:  # only: unittest
    """Fail unless a check held, and say why. This is for code outside a test case."""
    if not outcome:
        raise AssertionError(repr(outcome))


# A check to run later, such as `lambda: page.shows("Saved")`.
Claim = Callable[[], Outcome]


@dataclass(frozen=True, repr=False)
class Reading(Comparisons):
    """Something that can be read off the page: a text, a value, a count, the URL."""

    _browser: Browser
    _check: Json
    _about: Json
    """The rest of the engine's question: the elements, and any earlier value."""

    def since(self, before: str) -> Reading:
        """Say what peek() gave before the last action, for changed, rose_by and fell_by."""
        return replace(self, _about={**self._about, "before": before})

    def ignoring(self, element: ElementView) -> Reading:
        """Leave an element out of a picture, or of a check of accessibility."""
        ignoring = [*self._check.get("ignoring", ()), element._target]
        return replace(self, _check={**self._check, "ignoring": ignoring})

    def read(self, *, may_be_empty: bool = False) -> str:
        """Return it once the page is quiet and there is something to read."""
        if not may_be_empty:
            with self._asked() as browser:
                return _value(browser.ask(self._question))
        if "subject" in self._about:
            self._browser.ask({"ask": "find", **self._about})
        return self.peek()

    def peek(self) -> str:
        """Return it once the page is quiet, or "" if there is nothing to read."""
        with self._asked() as browser, browser.step() as started:
            browser.settle()
            return _value(browser.until(lambda: browser.look(self._question, started)))

    @property
    def _question(self) -> Json:
        return {"ask": "read", "check": self._check, **self._about}

    def _with(self, option: str) -> Reading:
        options = [*self._check.get("options", ()), option]
        return replace(self, _check={**self._check, "options": options})

    def _judge(self, op: str, expected: Expected, *, negated: bool = False) -> Outcome:
        session, wanted = self._browser.session, str(expected)
        if (
            self._check["of"] == "url"
            and op != "matches"
            and re.match("https?://", wanted)
        ):
            wanted = session.url_for(wanted)
        check = {**self._check, "op": op, "not": negated}
        question = {"ask": "check", "check": check, "expected": wanted, **self._about}
        if self._check["of"].endswith("picture"):  # only: no_pictures
            raise RuntimeError("This copy of checks.py cannot compare a picture")
        if check["of"] in pictures.CHECKS:  # only: pictures
            problem = pictures.difference(self._browser, question)
            return Outcome(not problem, problem or "It holds")
        with self._asked() as browser:
            if (since := session.glancing_since) is not None:
                answer = browser.until(lambda: browser.look(question, since))
                unsure = (
                    answer["outcome"] == "fail" or answer.get("cause") == "ambiguous"
                )
                return Outcome(answer["outcome"] == "pass", explain(answer), unsure)
            try:
                browser.ask(question)
            except TimeoutException as error:
                return Outcome(False, error.msg or "")
        return Outcome(True, "It holds")

    @contextlib.contextmanager
    def _asked(self) -> Iterator[Browser]:
        """Yield the browser to ask: this one or, while a dialog blocks it, a spare."""
        session = self._browser.session
        if self._check["of"].startswith("download") and session.downloads is None:
            raise RuntimeError(
                "Downloads are only tracked for a DriverFactory's driver"
            )
        if self._check["of"] != "dialog" or not self._browser.dialog():
            yield self._browser
            return
        # A page runs no script while its dialog is open, so a blank one does the comparing.
        name = self._browser.driver.name.removeprefix("ms").removeprefix("Microsoft")
        with DriverFactory.create(name.partition("-")[0], headless=True) as driver:
            driver.get("about:blank")
            spare = Browser(driver, self._browser.timeout)
            spare.session.dialog = session.dialog
            yield spare


def _value(answer: Json) -> str:
    value: str = answer.get("value", "")
    return Secret(conceal(value)) if answer.get("secret") else value


@contextlib.contextmanager
def _glancing(browser: Browser) -> Iterator[None]:
    """Have each check look only once, as part of a wait that begins now."""
    outer = browser.session.glancing_since
    browser.session.glancing_since = outer or time.monotonic()
    try:
        with browser.step():
            yield
    finally:
        browser.session.glancing_since = outer


def holds(browser: Browser, claim: Claim) -> bool:
    """Ask a check once, on the settled page."""
    with _glancing(browser):
        browser.settle()
        outcome = claim()
    if outcome.unsure:
        raise Refused(repr(outcome))
    return outcome.passed


def either(browser: Browser, claims: tuple[Claim, ...]) -> Outcome:
    """Wait until any one of the checks holds."""
    # Inside holds(), it looks once and stops at a check that is unsure.
    once = browser.session.glancing_since is not None
    missed: list[Outcome] = []

    def attempt() -> Outcome:
        missed.clear()
        for claim in claims:
            if outcome := claim():
                return outcome
            missed.append(outcome)
            if once and outcome.unsure:
                break
        reasons = "; ".join(one.message for one in missed)
        raise NotYet(f"none of the alternatives holds: {reasons}")

    try:
        with _glancing(browser):
            return browser.until(attempt, 0 if once else None)
    except TimeoutException as error:
        return Outcome(False, error.msg or "", any(one.unsure for one in missed))


def rounds(browser: Browser, claim: Claim, most: int) -> Iterator[int]:
    """Count the rounds of an action, until a check holds."""
    done = 0
    while not holds(browser, claim):
        if done == most:
            raise Refused(f"The check does not hold after {most} rounds")
        done += 1
        yield done
