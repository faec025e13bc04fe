"""Asking the engine in the page, across frames, until it is satisfied.

The engine (engine.js) finds elements, reads and compares them, and says when to wait.
This module only repeats its questions and enters frames for it.
"""

from __future__ import annotations

import contextlib
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from selenium.common.exceptions import (
    InvalidSelectorException,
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
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from support.session import PAGE_SCRIPT, session_of
from support.settings import conceal, redact

# pytest shows the arguments of each call in a traceback, and these may hold a password.
__tracebackhide__ = True

T = TypeVar("T")
# A question for the engine, its answer, or a part of either.
Json = dict[str, Any]

POLL = 0.02
# How long a plain read waits for the last action, so that a busy page cannot stall it.
CATCH_UP = 5.0

_CALL = """
const [name, argument] = arguments;
if (!window.darn?.look) return "missing";
return Promise.resolve(darn[name](argument)).then((result) => [result]);
"""
_NAVIGATED = re.compile(
    r"by navigation|navigated|unloaded|execution context|detached|not belong to the document"
    r"|loading status|no such frame|cannot find context|was collected",
    re.IGNORECASE,
)


def _navigated(error: WebDriverException) -> bool:
    """Tell whether an error only means that the document went away during a command."""
    general = type(error) in (WebDriverException, TimeoutException, JavascriptException)
    return general and bool(_NAVIGATED.search(error.msg or ""))


class NotYet(Exception):
    """The page is not ready for this, and may be in a moment."""


class Refused(TimeoutException):
    """A failure that waiting cannot mend, so it is raised at once."""


def explain(answer: Json) -> str:
    """Say why the engine did not pass a question."""
    seen = [
        f"{word.title()}: {redact(answer[word])[:300]!r}"
        for word in ("expected", "observed")
        if answer.get(word)
    ]
    cause = " (no such element)" if answer.get("cause") == "gone" else ""
    said = [answer.get("message", "the page is not ready") + cause, *seen]
    said += answer.get("details") or ()
    return redact(". ".join([*said, answer.get("hint", "")]).removesuffix(". "))


class Browser:
    """A driver, with a limit on how long any one thing may take."""

    def __init__(self, driver: WebDriver, timeout: float) -> None:
        self.driver = driver
        self.timeout = timeout
        self.session = session_of(driver)

    def once(self, attempt: Callable[[], T]) -> T:
        """Make an attempt, and raise NotYet if the page changed under it."""
        try:
            return attempt()
        except UnexpectedAlertPresentException as error:
            if self.dialog():
                question = f"The page asked {self.session.dialog!r}"
                raise Refused(redact(f"{question}, and no step answers it")) from None
            # A plain alert, which the driver has accepted.
            self.session.dialog = error.alert_text or self.session.dialog or ""
            self.session.alerts.append(self.session.dialog)
        except NoSuchWindowException:
            self.switch_tab(self.tabs()[-1])
        except (StaleElementReferenceException, NoSuchFrameException):
            self.session.entered = None
        except WebDriverException as error:
            if found := re.search(r"darn: (invalid selector.*)", error.msg or ""):
                raise InvalidSelectorException(redact(found[1])) from None
            if not _navigated(error):
                raise
            self.session.entered = None
        raise NotYet("the page kept changing")

    def until(
        self,
        attempt: Callable[[], T],
        timeout: float | None = None,
        poll: float = POLL,
    ) -> T:
        """Repeat an attempt for as long as it raises NotYet or the page changes under it."""
        limit = self.timeout if timeout is None else timeout
        deadline = time.monotonic() + limit
        while True:
            last = time.monotonic() >= deadline
            try:
                return self.once(attempt)
            except NotYet as error:
                reason = str(error)
            if last:
                raise TimeoutException(redact(f"After {limit:g} s, {reason}"))
            self.rest(poll)

    @staticmethod
    def rest(seconds: float = POLL) -> None:
        """Let a moment pass."""
        threading.Event().wait(seconds)

    # The engine

    def call(
        self, name: str, argument: object = None, frames: Sequence[int] = ()
    ) -> Any:
        """Call a function of the engine, in the frame that the numbers lead to."""
        self.enter(frames)
        return self.call_here(name, argument)

    def call_here(self, name: str, argument: object = None) -> Any:
        """Call a function of the engine, in the frame that the driver is in."""
        reply = self.driver.execute_script(_CALL, name, argument)
        if reply == "missing":
            self.driver.execute_script(PAGE_SCRIPT)
            reply = self.driver.execute_script(_CALL, name, argument)
        if not isinstance(reply, list):
            raise NotYet("a dialog interrupted the page")
        return reply[0]

    def element(self, ref: int, frames: Sequence[int]) -> WebElement:
        """Return an element by the engine's number for it, and stay in its frame."""
        element: WebElement = self.call("element", ref, frames)
        return element

    def enter(self, frames: Sequence[int]) -> None:
        """Switch to the top document, and then into each of the numbered frames."""
        path = list(frames)
        if self.session.entered == path:
            return
        if path:
            frame = self.element(path[-1], path[:-1])
            self.session.entered = None
            self.driver.switch_to.frame(frame)
        else:
            self.driver.switch_to.default_content()
        self.session.entered = path

    def go_home(self) -> None:
        """Put the driver where the test expects it: in the frames that it switched into."""
        self.enter(())
        for frame in self.session.frames:
            self.session.entered = None
            self.driver.switch_to.frame(frame)

    def look(self, question: Json, started: float) -> Json:
        """Ask once, in the page and in each frame that the engine wants to look into."""
        world = self.session.world(time.monotonic() - started, self.timeout)
        if self.session.stage:  # only: world
            world |= self.session.stage.describe(question)
        question = {**question, "world": world | self.session.deliveries(question)}
        top = self._look_in((), question)
        answer: Json = top.get("answer") or self.call(
            "decide", {"question": question, "found": self._gather(top, ())}
        )
        self.session.memory = answer["memory"]
        for value in answer.get("secrets", ()):
            conceal(value)
        return answer

    def _look_in(self, frames: Sequence[int], question: Json) -> Json:
        """Look at one frame, and first give it any add-on that the question needs."""
        look: Json = self.call("look", question, frames)
        if name := look.get("needs"):
            source = Path(__file__).with_name(f"{name}.js").read_text("utf-8")
            self.driver.execute_script(f"if (window.darn) {{\n{source}\n}}")
            look = self.call("look", question, frames)
        if look.get("needs"):
            raise NotYet("the page kept changing")
        return look

    def _gather(self, look: Json, frames: Sequence[int]) -> list[Any]:
        found = [look["found"]]
        for inner in look["inner"]:
            path = [*frames, inner["ref"]]
            found += self._gather(self._look_in(path, inner["question"]), path)
        return found

    def passed(self, question: Json, started: float) -> Json:
        """Ask once, and raise NotYet or Refused unless the engine passes the question."""
        answer = self.look(question, started)
        if answer["outcome"] == "pass":
            return answer
        raise (NotYet if answer["outcome"] == "wait" else Refused)(explain(answer))

    def ask(self, question: Json) -> Json:
        """Ask until the engine passes the question, or raise TimeoutException."""
        with self.step() as started:
            return self.until(lambda: self.passed(question, started))

    @contextlib.contextmanager
    def step(self) -> Iterator[float]:
        """Yield a step's start time. Afterwards, return to the test's own frame."""
        # The test may have moved the driver itself.
        self.session.entered = None
        try:
            yield time.monotonic()
        finally:
            if self.session.entered != [] or self.session.frames:
                with contextlib.suppress(NotYet, WebDriverException):
                    if not self.dialog():
                        self.once(self.go_home)

    def settle(self) -> None:
        """Wait until the page and its frames have loaded and are quiet."""
        self.ask({"ask": "settled"})

    def catch_up(self) -> None:
        """Let the last action show its result before a plain read, such as get_text."""
        if self.session.reacting and not self.dialog():
            self.session.reacting = False
            with contextlib.suppress(TimeoutException):
                Browser(self.driver, min(self.timeout, CATCH_UP)).settle()

    @contextlib.contextmanager
    def navigating(self) -> Iterator[None]:
        """Wrap an action that replaces the page, and so leaves every frame."""
        self.session.frames, self.session.via = [], []
        self.session.opened = True
        self.ask({"ask": "leave"})
        self.session.begin_action()
        self.session.note_action(by_input=False)
        yield

    # Dialogs and tabs

    def dialog(self) -> Alert | None:
        """Return the native dialog that is open, and note its message."""
        try:
            alert = Alert(self.driver)
            self.session.dialog = alert.text
        except (NoAlertPresentException, NoSuchWindowException):
            return None
        return alert

    def tabs(self) -> list[str]:
        """List the open tabs, oldest first."""
        handles = self.driver.window_handles
        if self.session.stage:  # only: world
            handles = list(filter(self.session.stage.owns, handles))
        known = [tab for tab in self.session.tabs if tab in handles]
        self.session.tabs = known + [tab for tab in handles if tab not in known]
        return self.session.tabs

    def switch_tab(self, handle: str) -> None:
        """Make a tab the current one."""
        self.driver.switch_to.window(handle)
        self.session.frames, self.session.via, self.session.entered = [], [], []
        self.session.load_engine(self.driver)
