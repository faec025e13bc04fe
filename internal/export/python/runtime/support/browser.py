"""Waiting and finding: the part of a page object that knows about documents."""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any, TypedDict, TypeVar

from selenium.common.exceptions import (
    JavascriptException,
    NoAlertPresentException,
    NoSuchFrameException,
    NoSuchWindowException,
    StaleElementReferenceException,
    TimeoutException,
    UnexpectedAlertPresentException,
    WebDriverException,
)
from selenium.webdriver.common.alert import Alert
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from support.locators import AnyLocator, Frame, Locator, Named, as_locator
from support.session import PAGE_SCRIPT, session_of
from support.settings import redact

T = TypeVar("T")

POLL = 0.04
# How long an action waits for its requests, so that a long poll cannot stall a test.
ACTION_PATIENCE = 5.0

_CALL = """
const page = window[Symbol.for("page objects")];
return page ? [page[arguments[0]](...arguments[1])] : null;
"""
_NAVIGATED = re.compile(
    r"by navigation|navigated|unloaded|execution context|detached|not belong to the document"
    r"|loading status|no such frame|cannot find context",
    re.IGNORECASE,
)


def _navigated(error: WebDriverException) -> bool:
    """Tell whether an error only means that the document went away during a command."""
    general = type(error) in (WebDriverException, TimeoutException, JavascriptException)
    return general and bool(_NAVIGATED.search(error.msg or ""))


class NotYet(Exception):
    """The page is not ready for this, and may be in a moment."""


class Match(TypedDict):
    """An element that a locator found."""

    element: WebElement
    order: int
    """Its place among the matches, in page order."""
    displayed: bool
    """It, or the label that stands for it, takes up room."""
    visible: bool
    """It is displayed and not transparent."""


class Browser:
    """A driver, with a limit on how long any one thing may take."""

    def __init__(self, driver: WebDriver, timeout: float) -> None:
        self.driver = driver
        self.timeout = timeout
        self.session = session_of(driver)

    def until(
        self,
        attempt: Callable[[], T],
        timeout: float | None = None,
        poll: float = POLL,
    ) -> T:
        """Repeat an attempt for as long as it raises NotYet or the page changes under it."""
        limit = self.timeout if timeout is None else timeout
        reason = "the page kept changing"

        def once(_: WebDriver) -> list[T]:
            nonlocal reason
            try:
                return [attempt()]
            except NotYet as error:
                reason = str(error)
            except UnexpectedAlertPresentException as error:
                if self.dialog():
                    raise
                self.session.dialog = error.alert_text or self.session.dialog
                self.session.alert_accepted = True
            except NoSuchWindowException:
                self.driver.switch_to.window(self.tabs()[-1])
            except (StaleElementReferenceException, NoSuchFrameException):
                self.session.strayed = True
            except WebDriverException as error:
                if not _navigated(error):
                    raise
            return []

        try:
            return WebDriverWait(self.driver, limit, poll).until(once)[0]
        except TimeoutException as error:
            message = error.msg or f"After {limit:g} s, {reason}"
        raise TimeoutException(redact(message))

    @contextlib.contextmanager
    def only_once(self) -> Iterator[None]:
        """Wrap input that must not be repeated because the page left in answer to it."""
        try:
            yield
        except (StaleElementReferenceException, UnexpectedAlertPresentException):
            raise  # The driver refused before it sent anything.
        except NoSuchWindowException:
            return
        except WebDriverException as error:
            if not _navigated(error):
                raise

    def run(self, function: str, *args: object) -> Any:
        """Call a function of support/scripts in the current document."""
        reply = self.driver.execute_script(_CALL, function, [*args])
        if reply is None:
            reply = self.driver.execute_script(PAGE_SCRIPT + _CALL, function, [*args])
        if reply is None:
            raise NotYet("a dialog interrupted the page")
        return reply[0]

    def go_home(self) -> None:
        """Leave any frame that a locator led into."""
        if self.session.strayed:
            self._enter(self.session.frames)
            self.session.strayed = False

    def _enter(self, frames: list[WebElement]) -> None:
        self.session.strayed = True
        self.driver.switch_to.default_content()
        for frame in frames:
            self.driver.switch_to.frame(frame)

    def documents(self) -> Iterator[None]:
        """Switch to the page and then to each of its visible frames."""
        self.go_home()
        yield
        yield from self.frames_in(None)
        self.go_home()

    def frames_in(self, element: WebElement | None) -> Iterator[None]:
        """Switch to each visible frame inside an element of the current document."""
        for frame in self.run("frames", element):
            self.session.strayed = True
            self.driver.switch_to.frame(frame)
            yield
            yield from self.frames_in(None)
            self.driver.switch_to.parent_frame()

    def matches(self, locator: AnyLocator) -> list[Match]:
        """Look once. The most usable match is first, and the driver is left in its frame."""
        target = as_locator(locator)
        if isinstance(target, Locator):
            return self._located(target)
        return self._named(target)

    def _named(self, target: Named) -> list[Match]:
        found: list[Match] = []
        for _ in self.documents():
            found = self.run("named", asdict(target))
            if found:
                break
        return found

    def _located(self, target: Locator) -> list[Match]:
        self.go_home()
        hosts: list[dict[str, Any]] = []
        for hop in target.via:
            hosts.append(asdict(hop))
            if isinstance(hop, Frame):
                frame = self.run("follow", hosts)
                if frame is None:
                    return []
                self.session.strayed = True
                self.driver.switch_to.frame(frame)
                hosts = []
        if target.by in (By.CSS_SELECTOR, By.XPATH):
            is_xpath = target.by == By.XPATH
            return list(self.run("locate", hosts, is_xpath, target.value, target.text))
        return list(
            self.run("rank", self.driver.find_elements(target.by, target.value))
        )

    def element(self, locator: AnyLocator, *, hidden: bool = False) -> WebElement:
        """Look once for the usable match, which has to be displayed unless hidden is set."""
        found = self.matches(locator)
        if not found:
            raise NotYet(f"there is no such element: {as_locator(locator)}")
        if not (hidden or found[0]["displayed"]):
            raise NotYet(f"{as_locator(locator)} is hidden")
        return found[0]["element"]

    def dialog(self) -> Alert | None:
        """Return the native dialog that is open, and note its message."""
        try:
            alert = Alert(self.driver)
            self.session.dialog = alert.text
        except NoAlertPresentException:
            return None
        return alert

    def tabs(self) -> list[str]:
        """List the open tabs, oldest first."""
        handles = self.driver.window_handles
        known = [tab for tab in self.session.tabs if tab in handles]
        self.session.tabs = known + [tab for tab in handles if tab not in known]
        return self.session.tabs

    def switch_tab(self, handle: str) -> None:
        """Make a tab the current one."""
        self.driver.switch_to.window(handle)
        self.session.frames, self.session.strayed = [], False

    @contextlib.contextmanager
    def acting(self) -> Iterator[None]:
        """Wrap an action, so that what follows it sees its result."""
        self.until(self._clear_the_way)
        self.session.dialog, self.session.alert_accepted = None, False
        yield
        self.after_action()

    @contextlib.contextmanager
    def navigating(self) -> Iterator[None]:
        """Wrap an action that replaces the page, and so leaves every frame."""
        self.session.frames, self.session.strayed = [], True
        with self.acting():
            yield
        if (
            not self.dialog()
            and (status := self.until(lambda: self.run("status"))) >= 500
        ):
            raise AssertionError(f"The server answered with status {status}")

    def _clear_the_way(self) -> None:
        # Any command makes the driver accept an alert that no step answered.
        self.go_home()
        self.run("touch")

    def after_action(self) -> None:
        """Wait for the page to react, unless it has opened a dialog."""
        start = time.monotonic()

        def quiet() -> None:
            if self.dialog():
                return
            if self.session.strayed:
                with contextlib.suppress(NoSuchFrameException, NoSuchWindowException):
                    self._check_quiet(start, ACTION_PATIENCE)
                self.go_home()
            self._check_quiet(start, ACTION_PATIENCE)

        # A page that stays busy is for the next step to judge.
        with contextlib.suppress(TimeoutException):
            self.until(quiet)

    def settle(self) -> None:
        """Wait until the page and its frames have loaded and are quiet."""
        start = time.monotonic()

        def quiet() -> None:
            for _ in self.documents():
                self._check_quiet(start, self.timeout)

        self.until(quiet, self.timeout + 1)

    def _check_quiet(self, start: float, patience: float) -> None:
        waited = time.monotonic() - start
        if reason := self.run("busy", waited * 1000, patience * 1000):
            raise NotYet(reason)
