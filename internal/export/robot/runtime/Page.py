"""The Robot Framework library under the resource files."""

import contextlib
import os
import re
from typing import Any

from robot import result
from robot.api import logger
from robot.libraries.BuiltIn import BuiltIn
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By

from pages.base_page import BasePage
from support import settings
from support.data import unique
from support.driver_factory import browser_for
from support.evidence import describe_failure
from support.locators import Frame, Locator, Named, Shadow
from support.profile import DEFAULT_URL, Profile

# A locator is "css:…" or "xpath:…", or a list of such parts, or what Bind returned.
Where = Any

_HOP = re.compile(r"(frame|shadow)(?:\[(\d+)\])?")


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
    for key, by in (("css", By.CSS_SELECTOR), ("xpath", By.XPATH)):
        if key in traits:
            return Locator(by, traits[key], traits.get("text"), tuple(hops))
    traits["partial"] = traits.get("partial") == "yes"
    return Named(**traits)


class Page:
    """Actions that wait for their element, and checks that wait for their result.

    A locator is ``css:…`` or ``xpath:…``. As a list it may have ``frame:…`` and
    ``shadow:…`` steps and a ``text:…`` too, or describe an element by ``name:…``,
    ``kind:…`` and ``relation:…``, after which come the parts of the anchor.
    """

    ROBOT_LIBRARY_SCOPE = "GLOBAL"

    def __init__(self, *secrets: str) -> None:
        """Put the named secrets in the environment, and keep them out of the log."""
        self.ROBOT_LIBRARY_LISTENER = self
        self._open = contextlib.ExitStack()
        self._current: BasePage | None = None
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
        *headers: str,
        url: str = DEFAULT_URL,
        width: int = 1280,
        height: int = 720,
        locale: str = "",
        time_zone: str = "",
        user_agent: str = "",
        proxy: str = "",
        insecure: bool = False,
        basic_auth: str = "",
    ) -> None:
        """Open a fresh browser, which SeleniumLibrary can use too. A header is ``name:value``."""
        named = dict(header.split(":", 1) for header in headers)
        profile = Profile(
            url,
            width,
            height,
            locale,
            time_zone,
            user_agent,
            proxy,
            insecure,
            basic_auth,
            named,
        )
        self._current = BasePage(self._open.enter_context(browser_for(profile)))
        selenium = BuiltIn().get_library_instance("SeleniumLibrary")
        selenium.register_driver(self._page.driver, None)
        BuiltIn().set_library_search_order("SeleniumLibrary")

    def stop_browser(self, clean_up: str = "") -> None:
        """Report what a failed test's browser shows, run a clean-up keyword, and close it."""
        with self._open:
            page, robot = self._current, BuiltIn()
            if page and robot.get_variable_value("${TEST STATUS}") == "FAIL":
                report = describe_failure(page.driver)
                logger.console(f"\n{report}")
                logger.info(report)
                name = robot.get_variable_value("${TEST NAME}")
                with contextlib.suppress(WebDriverException, OSError):
                    page.screenshot_on_failure(name)
            self._open.callback(setattr, self, "_current", None)
            if page and clean_up:
                robot.run_keyword(clean_up)

    def set_timeout(self, seconds: float | None = None) -> None:
        """Change how long a step may wait or, with no argument, put that back."""
        self._current = BasePage(self._page.driver, seconds)

    def bind(self, locator: Where, *values: str, text: str | None = None) -> Where:
        """Return a locator with values, safely quoted, for its $1, $2 and so on."""
        bound = _locator(locator).bind(*values)
        if text is not None and isinstance(bound, Locator):
            return bound.with_text(text)
        return bound

    def make_up(self, sort: str) -> str:
        """Return an email, username, password, name, phone, number or word that is new."""
        return unique(sort)

    def is_showing(self, locator: Where) -> bool:
        """Look once, when the page is quiet. This is for ``IF``, and is no check."""
        return self._page.element(_locator(locator)).is_showing()

    def _subject(self, what: str, of: Where, argument: str | None) -> Any:
        owner = self._page if of is None else self._page.element(_locator(of))
        if what in ("page", "element"):
            return owner
        member = getattr(owner, what.replace(" ", "_"))
        return member if argument is None else member(argument)

    def read(self, what: str, *, of: Where = None, argument: str | None = None) -> str:
        """Return the ``text``, ``value`` or ``count`` of an element, or the ``title`` or ``url``."""
        return str(self._subject(what, of, argument).read())

    def expect(
        self,
        what: str,
        check: str,
        *expected: str,
        of: Where = None,
        argument: str | None = None,
    ) -> None:
        """Wait until a check holds, such as ``page  shows  Welcome`` or ``value  equals  2  of=…``."""
        # A count of 0 is an absence, which only a quiet page can prove.
        values = [0 if what == "count" and one == "0" else one for one in expected]
        subject = self._subject(what, of, argument)
        if not (outcome := getattr(subject, check.replace(" ", "_"))(*values)):
            raise AssertionError(repr(outcome))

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
