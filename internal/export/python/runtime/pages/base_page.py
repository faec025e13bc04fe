"""The base class of every page object."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

from selenium.common.exceptions import TimeoutException
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from typing_extensions import Self

from support import checks, controls, elements, fingerprints, settings, tabs
from support.browser import Browser, Json, NotYet
from support.catalogue import MOST_ROUNDS, PageReaders
from support.checks import Claim, Outcome, Reading
from support.data import is_day
from support.locators import AnyLocator, Locator, as_locator
from support.session import session_of
from support.views import ElementView
from support.world import World  # only: world

Condition = Literal["visible", "clickable", "present", "invisible"]

_FINGERPRINTS = Path(__file__).with_name("fingerprints.json")


class BasePage(PageReaders):
    """Actions that wait for their element, and checks that wait for their result.

    A locator is a (By, value) pair, a Locator, a Named, or a plain CSS or XPath
    string. A constant that is in fingerprints.json must find the element that was
    recorded. Any other locator takes the first of its matches that can be used.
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

    @property  # only: world
    def world(self) -> World:
        """The network, the clock, cookies and storage, the device, and whose turn it is."""
        return World(self._browser)

    def _names_of(self, constant: object) -> list[str]:
        return fingerprints.names_in(self, constant)

    def _is_declared(self, key: str) -> bool:
        return fingerprints.is_declared(_FINGERPRINTS.parent, key)

    def _sought(self, locator: AnyLocator) -> Json:
        target = as_locator(locator)
        sought = target.sought()
        if isinstance(target, Locator):
            names = self._names_of(target.origin or target)
            sought["via"] = self._browser.session.via + sought["via"]
            sought |= fingerprints.identity(_FINGERPRINTS, names, target)
            if names and "is" not in sought:
                fingerprints.warn_if_renamed(_FINGERPRINTS, target, self._is_declared)
        return sought

    # Navigation

    def open(self, url: str = "") -> Self:
        """Go to a URL, or to a path under the base URL."""
        with self._browser.navigating():
            self.driver.get(self._browser.session.url_for(url))
        return self

    def open_received_link(self, name: str = "") -> Self:
        """Go to a link in the email that a check last found."""
        check = {"of": "email_link", "options": ["to_open"]}
        link = self._browser.ask({"ask": "read", "check": check, "expected": name})
        return self.open(link["value"])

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

    def element(self, locator: AnyLocator) -> ElementView:
        return ElementView(self._browser, self._sought(locator))

    def _reading(self, of: str) -> Reading:
        if of == "text" and self._browser.session.via:
            return self.element("body").text
        return Reading(self._browser, {"of": of}, {})

    def either(self, *claims: Claim) -> Outcome:
        """Wait until any one of the checks holds. Give each as a lambda."""
        return checks.either(self._browser, claims)

    def holds(self, claim: Claim) -> bool:
        """Ask a check once, when the page is quiet. This is for `if`."""
        return checks.holds(self._browser, claim)

    def until(self, claim: Claim) -> Iterator[int]:
        """Repeat the body of a `for` until a check holds, and fail if it never does."""
        return checks.rounds(self._browser, claim, MOST_ROUNDS)

    def finish(self) -> None:
        """Fail if the test ends on an error page, or with a change that was never saved."""
        try:
            self._browser.ask({"ask": "finish"})
            if self._browser.session.stage:  # only: world
                self.world.demand_use()
        except TimeoutException as error:
            raise AssertionError(error.msg) from None

    # Finding

    def find(self, locator: AnyLocator, timeout: float | None = None) -> WebElement:
        return self._shown(locator, timeout)

    def find_clickable(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> WebElement:
        return self._shown(locator, timeout, "click")

    def find_editable(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> WebElement:
        self._require(lambda page: page.element(locator).is_editable(), timeout)
        return self._shown(locator, timeout)

    def _shown(
        self, locator: AnyLocator, timeout: float | None, gesture: str | None = None
    ) -> WebElement:
        browser, sought = self._caught_up, self._sought(locator)
        return browser.until(lambda: elements.shown(browser, sought, gesture), timeout)

    @property
    def _caught_up(self) -> Browser:
        self._browser.catch_up()
        return self._browser

    def find_present(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> WebElement:
        browser, target = self._caught_up, as_locator(locator)
        return browser.until(lambda: elements.best(browser, target), timeout)

    def find_all(
        self, locator: AnyLocator, timeout: float | None = None
    ) -> list[WebElement]:
        """Return every match in page order, or none if none turns up in time."""
        if not self.is_present(locator, self.timeout if timeout is None else timeout):
            return []
        browser, target = self._browser, as_locator(locator)
        return browser.until(lambda: elements.present(browser, target))

    def is_visible(self, locator: AnyLocator, timeout: float = 3) -> bool:
        return bool(self.within(timeout).element(locator).is_visible())

    def is_present(self, locator: AnyLocator, timeout: float = 3) -> bool:
        try:
            self.find_present(locator, timeout)
        except TimeoutException:
            return False
        return True

    # Input

    def _act(self, verb: str, locator: AnyLocator | None, **more: object) -> Self:
        more["day"] = is_day(more.get("value"))
        controls.perform(self._browser, self._action(verb, locator) | more)
        return self

    def _action(self, verb: str, locator: AnyLocator | None) -> Json:
        if locator is None:
            return {"verb": verb}
        return {"verb": verb, "subject": self._sought(locator)}

    def click(self, locator: AnyLocator) -> Self:
        return self._act("click", locator)

    def double_click(self, locator: AnyLocator) -> Self:
        return self._act("double_click", locator)

    def right_click(self, locator: AnyLocator) -> Self:
        return self._act("right_click", locator)

    def hover(self, locator: AnyLocator) -> Self:
        return self._act("hover", locator)

    def drag_and_drop(self, source: AnyLocator, target: AnyLocator) -> Self:
        return self._act("drag", source, other=self._sought(target))

    def focus(self, locator: AnyLocator) -> Self:
        return self._act("focus", locator)

    def expand(self, locator: AnyLocator) -> Self:
        """Open a menu or section, unless it is open."""
        return self._act("expand", locator)

    def collapse(self, locator: AnyLocator) -> Self:
        """Close a menu or section, unless it is closed."""
        return self._act("collapse", locator)

    def type(self, locator: AnyLocator, text: str, clear_first: bool = True) -> Self:
        """Type into a field, and make sure that it took the text."""
        return self._act("type" if clear_first else "append", locator, value=text)

    def try_to_type(self, locator: AnyLocator, text: str) -> Self:
        """Type into a field that may cut, change or refuse the text."""
        return self._act("type", locator, value=text, lenient=True)

    def try_to_append(self, locator: AnyLocator, text: str) -> Self:
        """Do as try_to_type does, after the text that the field holds."""
        return self._act("append", locator, value=text, lenient=True)

    def clear(self, locator: AnyLocator) -> Self:
        return self.type(locator, "")

    def press(self, key: str, locator: AnyLocator | None = None) -> Self:
        """Press a key such as "Enter" or "Control+a", by default where the focus is."""
        return self._act("press", locator, value=key)

    def submit(self, locator: AnyLocator | None = None) -> Self:
        """Send a form by its button, or else by Enter."""
        return self._act("submit", locator)

    def set_checked(self, locator: AnyLocator, checked: bool) -> Self:
        return self._act("tick" if checked else "untick", locator)

    def check(self, locator: AnyLocator) -> Self:
        return self.set_checked(locator, True)

    def uncheck(self, locator: AnyLocator) -> Self:
        return self.set_checked(locator, False)

    def select_by_text(
        self, locator: AnyLocator, text: str, exact: bool = False
    ) -> Self:
        """Choose an option. Unless exact is set, part of its text will do if only one fits."""
        if not exact:
            options = [one["text"] for one in self._read(locator)["options"]]
            fitting = [one for one in options if text.lower() in one.lower()]
            text = fitting[0] if len(fitting) == 1 else text
        return self._act("select", locator, value=text)

    def select_by_value(self, locator: AnyLocator, value: str) -> Self:
        return self._select(locator, lambda _, option: option["value"] == value)

    def select_by_index(self, locator: AnyLocator, index: int) -> Self:
        return self._select(locator, lambda at, _: at == index)

    def _select(self, locator: AnyLocator, fits: Callable[[int, Json], bool]) -> Self:
        browser, sought = self._caught_up, self._sought(locator)

        def attempt() -> None:
            element = elements.shown(browser, sought, "type")
            options = elements.reading(browser, element)["options"]
            index = next((at for at, one in enumerate(options) if fits(at, one)), None)
            if index is None or options[index]["disabled"]:
                raise NotYet(f"no option of {sought['name']} fits and can be chosen")
            choice = {"ref": browser.call_here("adopt", element), "index": index}
            browser.session.note_action(by_input=True)
            browser.call_here("choose", choice)

        with browser.step():
            browser.until(attempt)
        return self

    def choose(
        self,
        option: AnyLocator,
        dropdown: AnyLocator | None = None,
        search: str | None = None,
    ) -> Self:
        """Click an option of a dropdown that is not a <select>."""
        other = self._sought(option)
        return self._act("select", dropdown, other=other, value=search)

    def upload(self, locator: AnyLocator, *files: str | Path) -> Self:
        """Upload files, whose paths start at the project's folder."""
        paths = [str((settings.ROOT / file).resolve(strict=True)) for file in files]
        controls.perform(self._browser, self._action("upload", locator), paths)
        return self

    def scroll_to(self, locator: AnyLocator) -> Self:
        return self._act("scroll", locator)

    def scroll(self, where: str, locator: AnyLocator | None = None) -> Self:
        """Scroll the page or a pane "up" or "down", or to its "top" or "bottom"."""
        return self._act("scroll", locator, value=where)

    def scroll_to_top(self) -> Self:
        return self.scroll("top")

    def scroll_to_bottom(self) -> Self:
        return self.scroll("bottom")

    # Reading

    def get_title(self) -> str:
        return self._caught_up.driver.title

    def get_url(self) -> str:
        return self._caught_up.driver.current_url

    def get_page_source(self) -> str:
        self._caught_up.go_home()
        return self.driver.page_source

    def get_text(self, locator: AnyLocator) -> str:
        return " ".join(self._read(locator, shown=True)["text"].split())

    def get_value(self, locator: AnyLocator) -> str:
        return self.get_attribute(locator, "value") or ""

    def get_attribute(self, locator: AnyLocator, name: str) -> str | None:
        return self.find_present(locator).get_attribute(name)

    def is_checked(self, locator: AnyLocator) -> bool:
        return bool(self._read(locator)["states"]["checked"])

    def is_enabled(self, locator: AnyLocator) -> bool:
        return bool(self._read(locator)["states"]["enabled"])

    def _read(self, locator: AnyLocator, *, shown: bool = False) -> Json:
        browser, find = self._browser, self.find if shown else self.find_present
        with browser.step():
            return browser.until(lambda: elements.reading(browser, find(locator)))

    def execute_js(self, script: str, *args: object) -> Any:
        if not any(isinstance(arg, WebElement) for arg in args):
            self._caught_up.go_home()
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
        if condition == "invisible":
            self.wait_for_invisible(locator, timeout)
            return None
        browser, sought = self._caught_up, self._sought(locator)
        attempts: dict[str, Callable[[], WebElement]] = {
            "visible": lambda: elements.shown(browser, sought),
            "present": lambda: elements.best(browser, as_locator(locator)),
            "clickable": lambda: elements.shown(browser, sought, "click"),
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

    def pause(self, seconds: float) -> Self:
        """Wait for a fixed time. Actions and checks already wait by themselves."""
        self._browser.rest(seconds)
        return self

    # Dialogs, frames and tabs

    def accept_alert(self, text: str | None = None) -> Self:
        tabs.answer(self._browser, accept=True, text=text)
        return self

    def dismiss_alert(self) -> Self:
        tabs.answer(self._browser, accept=False)
        return self

    def switch_to_frame(self, locator: AnyLocator) -> Self:
        browser, frame = self._browser, self.find(locator)
        hops = browser.call_here("frameVia", {"ref": browser.call_here("adopt", frame)})
        browser.session.via += hops
        browser.session.frames.append(frame)
        browser.go_home()
        return self

    def switch_to_default(self) -> Self:
        self._browser.session.frames, self._browser.session.via = [], []
        self.driver.switch_to.default_content()
        return self

    def switch_to_tab(self, which: str) -> Self:
        """Go to the "new", "previous" or "first" tab, a numbered one, or one by title or URL."""
        tabs.switch(self._browser, which)
        return self

    def switch_to_new_window(self) -> Self:
        return self.switch_to_tab("new")

    def close_current_window(self) -> Self:
        tabs.close(self._browser)
        return self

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


def finish_test(driver: WebDriver) -> None:
    """Make the last check of a test that has opened a page through a page object."""
    if session_of(driver).opened:
        BasePage(driver).finish()
