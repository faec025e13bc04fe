"""The Robot Framework library under the resource files."""

import contextlib
import dataclasses  # only: headers
import os
import re
from dataclasses import dataclass, field
from typing import Any

from robot import result
from robot.api import logger
from robot.libraries.BuiltIn import BuiltIn
from robot.utils import escape, get_link_path
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

from pages.base_page import BasePage, finish_test
from support import settings
from support.checks import Claim, Outcome
from support.data import date_of, unique
from support.driver_factory import browser_for
from support.evidence import describe_failure
from support.locators import Frame, Locator, Named, Shadow
from support.profile import DEFAULT_URL, Profile

# A locator is "id:…", "css:…" or "xpath:…", or a list of such parts, or what Bind returned.
Where = Any

_HOP = re.compile(r"(frame|shadow)(?:\[(\d+)\])?")


@dataclass(frozen=True)
class _Declared(Locator):
    """A locator that knows the variable's value that it was read from."""

    where: Where = field(default=None, compare=False, repr=False)


def _locator(where: Where) -> Locator | Named:
    if isinstance(where, (Locator, Named)):
        return where
    parts = [where] if isinstance(where, str) else list(where)
    traits: dict[str, Any] = {}
    hops: list[Frame | Shadow] = []
    for at, part in enumerate(parts):
        key, _, value = part.partition(":")
        if hop := _HOP.fullmatch(key):
            into = Frame if hop[1] == "frame" else Shadow
            hops.append(into(value, int(hop[2] or 0)))
            continue
        traits[key] = int(value) if key == "ordinal" else value
        if key == "relation":
            traits["anchor"] = _locator(parts[at + 1 :])
            break
    for key, by in (("id", By.ID), ("css", By.CSS_SELECTOR), ("xpath", By.XPATH)):
        if key in traits:
            return _Declared(
                by, traits[key], traits.get("text"), tuple(hops), where=where
            )
    traits["partial"] = traits.get("partial") == "yes"
    traits["quoted"] = traits.get("quoted") != "no"
    return Named(**traits)


def _test_failed() -> bool:
    return bool(BuiltIn().get_variable_value("${TEST STATUS}") == "FAIL")


class _RobotPage(BasePage):
    """A page whose constants are Robot Framework's variables."""

    def _names_of(self, constant: object) -> list[str]:
        if not isinstance(constant, _Declared):
            return []
        variables = BuiltIn().get_variables(no_decoration=True)
        return [name for name, value in variables.items() if value is constant.where]

    def _is_declared(self, key: str) -> bool:
        return key in BuiltIn().get_variables(no_decoration=True)


class Page:
    """Actions that wait for their element, and checks that wait for their result.

    A locator is ``id:…``, ``css:…`` or ``xpath:…``. As a list it may have ``frame:…``
    and ``shadow:…`` steps and a ``text:…`` too, or describe an element by ``name:…``,
    ``kind:…`` and ``relation:…``, after which come the parts of the anchor.
    """

    ROBOT_LIBRARY_SCOPE = "GLOBAL"

    def __init__(self, *secrets: str) -> None:
        """Put the named secrets in the environment, and keep them out of the log."""
        self.ROBOT_LIBRARY_LISTENER = self
        self._open = contextlib.ExitStack()
        self._current: BasePage | None = None
        self._answer = False
        for name in secrets:
            if settings.setting(name) is not None:
                os.environ[name] = settings.secret(name)

    def _log_message(self, message: result.Message) -> None:
        message.message = settings.redact(message.message or "")

    def _end_keyword(self, _: object, keyword: result.Keyword) -> None:
        keyword.name = settings.redact(keyword.name or "")

    @property
    def _page(self) -> BasePage:
        if self._current is None:
            raise RuntimeError("No browser is open: call Start Browser first")
        return self._current

    def start_browser(
        self,
        *headers: str,  # only: headers
        url: str = DEFAULT_URL,
        width: int = 1280,
        height: int = 720,
        locale: str = "",
        time_zone: str = "",
        user_agent: str = "",
        proxy: str = "",
        insecure: bool = False,
        basic_auth: str = "",  # only: headers
    ) -> None:
        """Open a fresh browser, which SeleniumLibrary can use too. A header is ``name:value``."""
        profile = Profile(
            url, width, height, locale, time_zone, user_agent, proxy, insecure
        )
        if headers or basic_auth:  # only: headers
            named = dict(header.split(":", 1) for header in headers)
            profile = dataclasses.replace(profile, basic_auth=basic_auth, headers=named)
        self._current = _RobotPage(self._open.enter_context(browser_for(profile)))
        selenium = BuiltIn().get_library_instance("SeleniumLibrary")
        selenium.register_driver(self._page.driver, None)
        BuiltIn().set_library_search_order("SeleniumLibrary")

    def finish_test(self, clean_up: str = "") -> None:
        """Do as Stop Browser does, and fail on a server error or an unanswered change."""
        try:
            if self._current and not _test_failed():
                finish_test(self._current.driver)
        except Exception:
            self._report()
            raise
        finally:
            self.stop_browser(clean_up)

    def stop_browser(self, clean_up: str = "") -> None:
        """Report what a failed test's browser shows, run a clean-up keyword, and close it."""
        with self._open:
            self._open.callback(setattr, self, "_current", None)
            if self._current and _test_failed():
                self._report()
            if self._current and clean_up:
                BuiltIn().run_keyword(clean_up)

    def _report(self) -> None:
        report = describe_failure(self._page.driver)
        logger.console(f"\n{report}")
        logger.info(report)
        name = BuiltIn().get_variable_value("${TEST NAME}")
        with contextlib.suppress(WebDriverException, OSError):
            picture = self._page.screenshot_on_failure(name)
            link = get_link_path(picture, BuiltIn().get_variable_value("${OUTPUT DIR}"))
            logger.info(f'<img src="{link}" width="800">', html=True)

    def set_timeout(self, seconds: float | None = None) -> None:
        """Change how long a step may wait or, with no argument, put that back."""
        self._current = _RobotPage(self._page.driver, seconds)

    def bind(self, locator: Where, *values: str, text: str | None = None) -> Where:
        """Return a locator with values, safely quoted, for its $1, $2 and so on."""
        bound = _locator(locator).bind(*values)
        if text is not None and isinstance(bound, Locator):
            return bound.with_text(text)
        return bound

    def remember(self, name: str, value: str) -> None:
        """Give a variable its value for the rest of the test, and for its teardown."""
        BuiltIn().set_test_variable(f"${name}", escape(value))

    def make_up(self, sort: str) -> str:
        """Return an email, username, password, name, phone, number or word that is new."""
        return unique(sort)

    def date_of(self, day: str) -> str:
        """Return ``today``, ``in_3_days`` or ``next_friday`` in the form 2031-05-09."""
        return date_of(day)

    def is_showing(self, locator: Where) -> bool:
        """Tell whether an element is shown on the quiet page. Use it with ``IF``."""
        self._answer = self._page.element(_locator(locator)).is_showing()
        return self._answer

    def holds(self, claim: Any) -> bool:
        """Ask a Claim once, when the page is quiet. This is for ``IF``."""
        self._answer = self._page.holds(claim)
        return self._answer

    def last_answer(self) -> bool:
        """Return the last result of Is Showing or Holds, without looking again."""
        return self._answer

    def _subject(
        self, what: str, of: Where, argument: str | None, other: Where = None
    ) -> Any:
        subject: Any = self._page if of is None else self._page.element(_locator(of))
        given = argument if other is None else self._page.element(_locator(other))
        for words in () if what in ("page", "element") else what.split(", "):
            subject = getattr(subject, words.replace(" ", "_"))
            if callable(subject):
                subject = subject(given)
        return subject

    def read(self, what: str, *, of: Where = None, argument: str | None = None) -> str:
        """Return the ``text``, ``value`` or ``count`` of an element, or the ``title`` or ``url``."""
        return str(self._subject(what, of, argument).read())

    def peek(self, what: str, *, of: Where = None, argument: str | None = None) -> str:
        """Do as Read does, and return an empty text if there is nothing to read."""
        return str(self._subject(what, of, argument).peek())

    def claim(
        self,
        what: str,
        check: str,
        *expected: str,
        of: Where = None,
        argument: str | None = None,
        other: Where = None,
        since: str | None = None,
    ) -> Claim:
        """Return a check to run later. The arguments are those of Expect."""

        def ask() -> Outcome:
            subject = self._subject(what, of, argument, other)
            if since is not None:
                subject = subject.since(since)
            outcome: Outcome = getattr(subject, check.replace(" ", "_"))(*expected)
            return outcome

        return ask

    def either(self, *claims: Any) -> Claim:
        """Return the Claim that any one of these holds."""
        return lambda: self._page.either(*claims)

    def expect_claim(self, claim: Any) -> None:
        """Wait until a Claim holds."""
        if not (outcome := claim()):
            raise AssertionError(repr(outcome))

    def expect(
        self,
        what: str,
        check: str,
        *expected: str,
        of: Where = None,
        argument: str | None = None,
        other: Where = None,
        since: str | None = None,
    ) -> None:
        """Wait until a check holds, such as ``page  shows  Welcome`` or ``value  equals  2  of=…``."""
        named = {"of": of, "argument": argument, "other": other, "since": since}
        self.expect_claim(self.claim(what, check, *expected, **named))

    def should_show(self, text: str) -> None:
        """Wait until the page shows a text."""
        self.expect_claim(lambda: self._page.shows(text))

    def should_not_show(self, text: str) -> None:
        """Wait until the page is quiet, and does not show a text."""
        self.expect_claim(lambda: self._page.does_not_show(text))

    def repeat_until(self, claim: Any, keyword: str, *arguments: Any) -> None:
        """Run one of this library's actions again and again, until a Claim holds."""
        action = getattr(self, keyword.removeprefix("Page.").lower().replace(" ", "_"))
        for _ in self._page.until(claim):
            action(*arguments)

    def open(self, url: str = "") -> None:
        self._page.open(url)

    def refresh(self) -> None:
        self._page.refresh()

    def go_back(self) -> None:
        self._page.go_back()

    def go_forward(self) -> None:
        self._page.go_forward()

    def click(self, locator: Where) -> None:
        self._page.click(_locator(locator))

    def double_click(self, locator: Where) -> None:
        self._page.double_click(_locator(locator))

    def right_click(self, locator: Where) -> None:
        self._page.right_click(_locator(locator))

    def hover(self, locator: Where) -> None:
        self._page.hover(_locator(locator))

    def focus(self, locator: Where) -> None:
        self._page.focus(_locator(locator))

    def check(self, locator: Where) -> None:
        self._page.check(_locator(locator))

    def uncheck(self, locator: Where) -> None:
        self._page.uncheck(_locator(locator))

    def scroll_to(self, locator: Where) -> None:
        self._page.scroll_to(_locator(locator))

    def drag_and_drop(self, source: Where, target: Where) -> None:
        self._page.drag_and_drop(_locator(source), _locator(target))

    def type(self, locator: Where, text: str) -> None:
        self._page.type(_locator(locator), text)

    def append(self, locator: Where, text: str) -> None:
        self._page.type(_locator(locator), text, clear_first=False)

    def try_to_type(self, locator: Where, text: str) -> None:
        self._page.try_to_type(_locator(locator), text)

    def try_to_append(self, locator: Where, text: str) -> None:
        self._page.try_to_append(_locator(locator), text)

    def expand(self, locator: Where) -> None:
        self._page.expand(_locator(locator))

    def collapse(self, locator: Where) -> None:
        self._page.collapse(_locator(locator))

    def press(self, key: str, locator: Where = None) -> None:
        self._page.press(key, locator and _locator(locator))

    def submit(self, locator: Where = None) -> None:
        self._page.submit(locator and _locator(locator))

    def set_checked(self, locator: Where, checked: bool) -> None:
        self._page.set_checked(_locator(locator), checked)

    def select_option(self, locator: Where, text: str) -> None:
        self._page.select_by_text(_locator(locator), text, exact=True)

    def choose(
        self, option: Where, dropdown: Where = None, search: str | None = None
    ) -> None:
        self._page.choose(_locator(option), dropdown and _locator(dropdown), search)

    def upload(self, locator: Where, files: str) -> None:
        self._page.upload(_locator(locator), *files.splitlines())

    def scroll(self, where: str, locator: Where = None) -> None:
        self._page.scroll(where, locator and _locator(locator))

    def scroll_to_top(self) -> None:
        self._page.scroll_to_top()

    def scroll_to_bottom(self) -> None:
        self._page.scroll_to_bottom()

    def wait_until_quiet(self) -> None:
        self._page.wait_until_quiet()

    def finish(self) -> None:
        self._page.finish()

    def pause(self, seconds: float) -> None:
        self._page.pause(seconds)

    def accept_alert(self, text: str | None = None) -> None:
        self._page.accept_alert(text)

    def dismiss_alert(self) -> None:
        self._page.dismiss_alert()

    def switch_to_tab(self, which: str) -> None:
        self._page.switch_to_tab(which)

    def switch_to_new_window(self) -> None:
        self._page.switch_to_new_window()

    def close_current_window(self) -> None:
        self._page.close_current_window()

    def screenshot(self, name: str = "screenshot") -> None:
        self._page.screenshot(name)
