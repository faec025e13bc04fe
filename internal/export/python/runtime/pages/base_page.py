"""The base class of every page object."""

from __future__ import annotations

import copy
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from selenium.common.exceptions import TimeoutException
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from typing_extensions import Self  # Selenium depends on it.

from support import controls, settings, tabs
from support.browser import Browser, NotYet
from support.checks import Outcome, Reading
from support.locators import AnyLocator, as_locator
from support.views import Download, ElementView, dialog_message, visible_text

Condition = Literal["visible", "clickable", "present", "invisible"]


class BasePage:
    """Actions that wait for their element, and checks that wait for their result.

    A locator is a (By, value) pair, a Locator, a Named, or a plain CSS or XPath
    string. Among several matches the displayed, uncovered, editable one is used.
    """

    __test__ = False

    def __init__(self, driver: WebDriver, timeout: float | None = None) -> None:
        self.driver = driver
        self.timeout = settings.timeout() if timeout is None else timeout

    @property
    def _browser(self) -> Browser:
        return Browser(self.driver, self.timeout)

    def within(self, seconds: float) -> Self:
        """Return this page with another timeout."""
        page = copy.copy(self)
        page.timeout = seconds
        return page

    # Navigation

    def open(self, url: str = "") -> Self:
        """Go to a URL, or to a path under the base URL."""
        with self._browser.navigating():
            self.driver.get(self._browser.session.url_for(url))
        return self

    def refresh(self) -> Self:
        with self._browser.navigating():
            self.driver.refresh()
        return self

    def go_back(self) -> Self:
        with self._browser.navigating():
            self.driver.back()
        return self

    def go_forward(self) -> Self:
        with self._browser.navigating():
            self.driver.forward()
        return self

    # Checks, for assert

    def shows(self, text: str) -> Outcome:
        return self.text.contains(text)

    def does_not_show(self, text: str) -> Outcome:
        return self.text.does_not_contain(text)

    @property
    def text(self) -> Reading:
        return Reading(self._browser, "page", lambda: visible_text(self._browser))

    @property
    def title(self) -> Reading:
        return Reading(self._browser, "title", lambda: [self.driver.title])

    @property
    def url(self) -> Reading:
        return Reading(self._browser, "URL", lambda: [self.driver.current_url], "url")

    @property
    def dialog_message(self) -> Reading:
        return Reading(
            self._browser, "dialog", lambda: dialog_message(self._browser), needed=True
        )

    @property
    def downloaded_file(self) -> Reading:
        return Download(self._browser)

    def element(self, locator: AnyLocator) -> ElementView:
        return ElementView(self._browser, locator)

    # Finding

    def find(self, locator: AnyLocator, timeout: float | None = None) -> WebElement:
        return self._browser.until(lambda: self._browser.element(locator), timeout)

    def find_present(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> WebElement:
        browser = self._browser
        return browser.until(lambda: browser.element(locator, hidden=True), timeout)

    def find_clickable(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> WebElement:
        self._browser.until(lambda: controls.aim(self._browser, locator), timeout)
        return self.find(locator)

    def find_editable(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> WebElement:
        browser = self._browser
        return browser.until(lambda: controls.editable(browser, locator), timeout)[0]

    def find_all(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> list[WebElement]:
        """Return every match in page order, or none if none turns up in time."""
        if not self.is_present(locator, self.timeout if timeout is None else timeout):
            return []
        found = self._browser.until(lambda: self._browser.matches(locator))
        return [match["element"] for match in sorted(found, key=lambda m: m["order"])]

    def is_visible(self, locator: AnyLocator, timeout: float = 3) -> bool:
        return bool(self.within(timeout).element(locator).is_visible())

    def is_present(self, locator: AnyLocator, timeout: float = 3) -> bool:
        try:
            self.find_present(locator, timeout)
        except TimeoutException:
            return False
        return True

    # Input

    def click(self, locator: AnyLocator) -> Self:
        return self._point(locator, "click")

    def double_click(self, locator: AnyLocator) -> Self:
        return self._point(locator, "double_click")

    def right_click(self, locator: AnyLocator) -> Self:
        return self._point(locator, "context_click")

    def hover(self, locator: AnyLocator) -> Self:
        return self._point(locator, "hover")

    def _point(self, locator: AnyLocator, gesture: controls.Gesture) -> Self:
        return self._act(controls.point, locator, gesture)

    def _act(
        self, action: Callable[..., object], *args: object, **named: object
    ) -> Self:
        with self._browser.acting():
            action(self._browser, *args, **named)
        return self

    def drag_and_drop(self, source: AnyLocator, target: AnyLocator) -> Self:
        return self._act(controls.drag, source, target)

    def focus(self, locator: AnyLocator) -> Self:
        return self._act(controls.focus, locator)

    def type(self, locator: AnyLocator, text: str, clear_first: bool = True) -> Self:
        """Type into a field, and make sure that it took the text."""
        return self._act(controls.fill, locator, text, replace=clear_first)

    def clear(self, locator: AnyLocator) -> Self:
        return self.type(locator, "")

    def press(self, key: str, locator: AnyLocator | None = None) -> Self:
        """Press a key such as "Enter" or "Control+a", by default where the focus is."""
        return self._act(controls.press, key, locator)

    def submit(self, locator: AnyLocator | None = None) -> Self:
        return self.press("Enter", locator)

    def set_checked(self, locator: AnyLocator, checked: bool) -> Self:
        return self._act(controls.set_checked, locator, checked=checked)

    def check(self, locator: AnyLocator) -> Self:
        return self.set_checked(locator, True)

    def uncheck(self, locator: AnyLocator) -> Self:
        return self.set_checked(locator, False)

    def select_by_text(
        self, locator: AnyLocator, text: str, exact: bool = False
    ) -> Self:
        """Choose an option. Unless exact is set, part of its text will do if only one fits."""
        return self._act(controls.select, locator, "exact" if exact else "loose", text)

    def select_by_value(self, locator: AnyLocator, value: str) -> Self:
        return self._act(controls.select, locator, "value", value)

    def select_by_index(self, locator: AnyLocator, index: int) -> Self:
        return self._act(controls.select, locator, "index", index)

    def choose(
        self,
        option: AnyLocator,
        dropdown: AnyLocator | None = None,
        search: str | None = None,
    ) -> Self:
        """Click an option of a dropdown that is not a <select>."""
        return self._act(controls.choose, option, dropdown, search)

    def upload(self, locator: AnyLocator, *files: str | Path) -> Self:
        """Upload files, whose paths start at the project's folder."""
        paths = [str((settings.ROOT / file).resolve(strict=True)) for file in files]
        return self._act(controls.upload, locator, paths)

    def scroll_to(self, locator: AnyLocator) -> Self:
        return self._act(controls.scroll_to, locator)

    def scroll(self, where: str, locator: AnyLocator | None = None) -> Self:
        """Scroll the page or a pane "up" or "down", or to its "top" or "bottom"."""
        return self._act(controls.scroll, where, locator)

    def scroll_to_top(self) -> Self:
        return self.scroll("top")

    def scroll_to_bottom(self) -> Self:
        return self.scroll("bottom")

    # Reading

    def get_title(self) -> str:
        return self.driver.title

    def get_url(self) -> str:
        return self.driver.current_url

    def get_page_source(self) -> str:
        self._browser.go_home()
        return self.driver.page_source

    def get_text(self, locator: AnyLocator) -> str:
        return self.element(locator).text.read(may_be_empty=True)

    def get_value(self, locator: AnyLocator) -> str:
        return self.get_attribute(locator, "value") or ""

    def get_attribute(self, locator: AnyLocator, name: str) -> str | None:
        return self.find_present(locator).get_attribute(name)

    def is_checked(self, locator: AnyLocator) -> bool:
        return bool(self._browser.run("state", self.find_present(locator), "checked"))

    def is_enabled(self, locator: AnyLocator) -> bool:
        return bool(self._browser.run("state", self.find_present(locator), "enabled"))

    def execute_js(self, script: str, *args: object) -> Any:
        if not any(isinstance(arg, WebElement) for arg in args):
            self._browser.go_home()
        return self.driver.execute_script(script, *args)

    # Waits, which raise TimeoutException

    def fluent_wait(
        self,
        locator: AnyLocator,
        condition: Condition = "visible",
        timeout: float | None = None,
        poll: float = 0.5,
    ) -> WebElement | None:
        """Wait for an element to be in a condition. An invisible one gives None."""
        browser = self._browser

        def clickable() -> WebElement:
            controls.aim(browser, locator)
            return browser.element(locator)

        def invisible() -> None:
            if any(match["visible"] for match in browser.matches(locator)):
                raise NotYet(f"{as_locator(locator)} is still visible")

        attempts: dict[str, Callable[[], WebElement | None]] = {
            "visible": lambda: browser.element(locator),
            "present": lambda: browser.element(locator, hidden=True),
            "clickable": clickable,
            "invisible": invisible,
        }
        return browser.until(attempts[condition], timeout, poll)

    def wait_for_url(self, text: str, timeout: float | None = None) -> Self:
        return self._require(lambda page: page.url.contains(text), timeout)

    def wait_for_title(self, text: str, timeout: float | None = None) -> Self:
        return self._require(lambda page: page.title.contains(text), timeout)

    def wait_for_invisible(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> Self:
        return self._require(
            lambda page: page.element(locator).is_not_visible(), timeout
        )

    def wait_for_text(
        self, locator: AnyLocator, text: str, timeout: float | None = None
    ) -> Self:
        return self._require(
            lambda page: page.element(locator).text.contains(text), timeout
        )

    def _require(self, check: Callable[[Self], Outcome], timeout: float | None) -> Self:
        if not (outcome := check(self if timeout is None else self.within(timeout))):
            raise TimeoutException(repr(outcome))
        return self

    def wait_until_quiet(self) -> Self:
        if not self._browser.dialog():
            self._browser.settle()
        return self

    def finish(self) -> Self:
        return self.wait_until_quiet()

    def pause(self, seconds: float) -> Self:
        """Let time pass, for a test that is about time. Nothing else needs it."""
        threading.Event().wait(seconds)
        return self

    # Dialogs, frames and tabs

    def accept_alert(self, text: str | None = None) -> Self:
        tabs.answer(self._browser, accept=True, text=text)
        return self

    def dismiss_alert(self) -> Self:
        tabs.answer(self._browser, accept=False)
        return self

    def switch_to_frame(self, locator: AnyLocator) -> Self:
        frame = self.find(locator)
        self.driver.switch_to.frame(frame)
        self._browser.session.frames.append(frame)
        return self

    def switch_to_default(self) -> Self:
        self.driver.switch_to.default_content()
        self._browser.session.frames.clear()
        return self

    def switch_to_tab(self, which: str) -> Self:
        """Go to the "new", "previous" or "first" tab, a numbered one, or one by title or URL."""
        return self._act(tabs.switch, which)

    def switch_to_new_window(self) -> Self:
        return self.switch_to_tab("new")

    def close_current_window(self) -> Self:
        return self._act(tabs.close)

    # Screenshots

    def screenshot(self, name: str = "screenshot") -> Path:
        """Save the viewport under screenshots/."""
        stem = re.sub(r"[^\w.-]+", "_", name.removesuffix(".png"))[:120]
        path = settings.ROOT / "screenshots" / f"{stem}.png"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(self._browser.until(self.driver.get_screenshot_as_png))
        return path

    def screenshot_on_failure(self, name: str) -> Path:
        return self.screenshot(f"FAILED_{name}")

    # Other names for the same things

    navigate_to = open
    click_element = click
    safe_type = send_keys = input_text = enter_text = type
    get_element = wait_for_element_to_be_visible = find
    wait_for_element_to_be_clickable = find_clickable
    wait_for_element_present = find_present
    is_element_visible = is_visible
    is_element_present = is_present
    get_element_text = get_text
