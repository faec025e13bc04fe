"""Using controls as a person does, with the pointer and the keyboard."""

import contextlib
import re
import sys
from collections.abc import Callable
from typing import Any, Literal

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    MoveTargetOutOfBoundsException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement

from support.browser import Browser, NotYet
from support.locators import AnyLocator, Named, as_locator
from support.text import normalise

Gesture = Literal["click", "double_click", "context_click", "hover"]

_SHORTCUT = "Meta" if sys.platform == "darwin" else "Control"
_KEY_NAMES = {"CTRL": "CONTROL", "CMD": "META", "ESC": "ESCAPE", "DEL": "DELETE"}
_KEYS = {name.replace("_", ""): key for name, key in vars(Keys).items()}
# WebDriver would read these characters as keys, or cannot send them.
_NOT_TYPABLE = re.compile("[\x00-\x1f\ue000-\uf8ff\U00010000-\U0010ffff]")
_TRUTH = {"yes": True, "on": True, "true": True, "checked": True, "1": True}
_TRUTH |= {"no": False, "off": False, "false": False, "unchecked": False, "0": False}


def _chain(browser: Browser) -> ActionChains:
    return ActionChains(browser.driver, duration=0)


def aim(browser: Browser, locator: AnyLocator, *, enabled: bool = True) -> Any:
    """Look once for a point where the pointer would reach the element."""
    element = browser.element(locator, hidden=True)
    spot = browser.run("aim", element, enabled)
    if spot.get("hover"):
        # Some controls show only while the pointer is over their row.
        _chain(browser).move_to_element(spot["hover"]).perform()
    if spot.get("problem"):
        raise NotYet(f"{as_locator(locator)} {spot['problem']}")
    return spot


def _move_to(browser: Browser, spot: Any) -> ActionChains:
    chain = _chain(browser)
    return chain.move_to_element_with_offset(spot["element"], spot["x"], spot["y"])


def point(browser: Browser, locator: AnyLocator, gesture: Gesture = "click") -> None:
    """Use the pointer on an element, once nothing covers it."""

    def deliver(spot: Any) -> None:
        if gesture == "click" and spot["plain"]:
            spot["element"].click()
            return
        chain = _move_to(browser, spot)
        if gesture != "hover":
            getattr(chain, gesture)()
        chain.perform()

    def attempt() -> None:
        try:
            spot = aim(browser, locator, enabled=gesture != "hover")
            with browser.only_once():
                deliver(spot)
        except (
            ElementClickInterceptedException,
            ElementNotInteractableException,
            MoveTargetOutOfBoundsException,
        ) as refusal:
            raise NotYet(refusal.msg) from refusal

    browser.until(attempt)


def drag(browser: Browser, source: AnyLocator, target: AnyLocator) -> None:
    """Drag in several moves, since most pages ignore a single jump."""
    start = browser.until(lambda: aim(browser, source))
    _move_to(browser, start).click_and_hold().move_by_offset(6, 6).perform()
    end = browser.until(lambda: browser.element(target))
    chain = _chain(browser).move_to_element_with_offset(end, 2, 2)
    chain.move_to_element(end).move_to_element(end).release().perform()


def focus(browser: Browser, locator: AnyLocator) -> None:
    """Give an element the keyboard."""
    browser.until(lambda: browser.run("focus", browser.element(locator)))


def press(browser: Browser, key: str, locator: AnyLocator | None = None) -> None:
    """Press a key such as "Enter" or "Control+a", by default where the focus is."""
    if locator is not None:
        focus(browser, locator)
    *modifiers, last = (_key(name) for name in re.split(r"\+(?=.)", key))
    chain = _chain(browser)
    for modifier in modifiers:
        chain.key_down(modifier)
    chain.send_keys(last)
    for modifier in reversed(modifiers):
        chain.key_up(modifier)
    with browser.only_once():
        chain.perform()


def _key(name: str) -> str:
    if len(name) == 1:
        return name
    plain = re.sub(r"[ _]", "", name).upper()
    # Keys.ENTER is the one on the numeric pad.
    plain = "RETURN" if plain == "ENTER" else _KEY_NAMES.get(plain, plain)
    if plain not in _KEYS:
        raise ValueError(f"There is no key called {name!r}")
    return str(_KEYS[plain])


def editable(browser: Browser, locator: AnyLocator) -> tuple[WebElement, str]:
    """Look once for a field that can take a value, and say what sort it is."""
    element = browser.element(locator, hidden=True)
    field = browser.run("field", element)
    if field.get("problem"):
        raise NotYet(f"{as_locator(locator)} {field['problem']}")
    return element, field["sort"]


def fill(browser: Browser, locator: AnyLocator, text: str, *, replace: bool) -> None:
    """Give any sort of field a value."""
    element, sort = browser.until(lambda: editable(browser, locator))
    if sort == "select":
        select(browser, locator, "exact", text)
    elif sort == "toggle":
        if text.strip().lower() not in _TRUTH:
            raise ValueError(f"A checkbox takes yes or no, not {text!r}")
        set_checked(browser, locator, checked=_TRUTH[text.strip().lower()])
    elif sort == "picker":
        if not browser.run("assign", element, text):
            raise ValueError(f"{as_locator(locator)} does not accept {text!r}")
    elif sort == "editor":
        point(browser, locator)
        press(browser, f"{_SHORTCUT}+a" if replace else f"{_SHORTCUT}+End")
        _send(browser, text, clear=replace)
    else:
        _type(browser, locator, text, replace=replace)


def _send(browser: Browser, text: str, *, clear: bool) -> None:
    if _NOT_TYPABLE.search(text):
        browser.run("insert", text)
    elif text or clear:
        # Typing over the selection spares the page an empty value in between.
        _chain(browser).send_keys(text or Keys.BACKSPACE).perform()


def _type(browser: Browser, locator: AnyLocator, text: str, *, replace: bool) -> None:
    def prepare() -> tuple[WebElement, str]:
        element, _ = editable(browser, locator)
        return element, browser.run("prepare", element, replace)

    element, before = browser.until(prepare)
    _send(browser, text, clear=replace and bool(before))
    wanted = text if replace else before + text

    def verify() -> None:
        # A controlled input may drop keys that arrive faster than it renders.
        if not browser.dialog() and browser.run("lost", element, wanted):
            browser.run("assign", element, wanted)
            if browser.run("unchanged", element, before):
                raise NotYet(f"{as_locator(locator)} does not take what is typed")

    _confirm(browser, verify)


def _confirm(browser: Browser, verify: Callable[[], None]) -> None:
    """Wait for an action's effect on its element, unless the page replaces that."""

    def attempt() -> None:
        with contextlib.suppress(
            StaleElementReferenceException, NoSuchElementException
        ):
            verify()

    browser.until(attempt)


def set_checked(browser: Browser, locator: AnyLocator, *, checked: bool) -> None:
    """Click a checkbox, radio or switch unless it is already as wanted."""

    def state() -> bool | None:
        now: bool | None = browser.run("state", element(), "checked")
        return now

    def element() -> WebElement:
        return browser.element(locator, hidden=True)

    box, before = browser.until(lambda: (element(), state()))
    if before == checked:
        return
    point(browser, locator)

    def verify() -> None:
        if not browser.dialog() and browser.run("state", box, "checked") == before:
            raise NotYet(f"{as_locator(locator)} did not change when it was clicked")

    if before is not None:
        _confirm(browser, verify)


def select(browser: Browser, locator: AnyLocator, by: str, wanted: str | int) -> None:
    """Choose an option by "exact" or "loose" text, by "value" or by "index"."""
    _, sort = browser.until(lambda: editable(browser, locator))
    if sort != "select":
        choose(browser, Named(str(wanted), kind="option"), locator)
        return

    def attempt() -> None:
        element, _ = editable(browser, locator)
        options = browser.run("options", element)
        index = _option(options, by, wanted)
        if options[index]["disabled"]:
            raise NotYet(f"the option {wanted!r} is disabled")
        with browser.only_once():
            browser.run("pick", element, index)

    browser.until(attempt)


def _option(options: list[dict[str, str]], by: str, wanted: str | int) -> int:
    texts = [normalise(option["text"]) for option in options]
    text = normalise(str(wanted))
    if by == "index":
        fits = [[at == wanted for at in range(len(options))]]
    elif by == "value":
        fits = [[option["value"] == wanted for option in options]]
    else:
        fits = [[t == text for t in texts], [t.lower() == text.lower() for t in texts]]
        fits.append([option["value"] == wanted for option in options])
    for fit in fits:
        if any(fit):
            return fit.index(True)
    partial = [at for at, t in enumerate(texts) if text.lower() in t.lower()]
    if by == "loose" and len(partial) == 1:
        return partial[0]
    raise NotYet(f"no one option fits {wanted!r} among {texts[:20]}")


def choose(
    browser: Browser,
    option: AnyLocator,
    dropdown: AnyLocator | None,
    search: str | None = None,
) -> None:
    """Click an option, first opening its dropdown and searching there if need be."""

    def showing() -> bool:
        return any(m["visible"] for m in browser.until(lambda: browser.matches(option)))

    if dropdown is not None and not showing():
        point(browser, dropdown)
        browser.after_action()
        if search is not None and not showing():
            fill(browser, dropdown, search, replace=True)
            browser.after_action()
    point(browser, option)


def upload(browser: Browser, locator: AnyLocator, paths: list[str]) -> None:
    """Give files to a file input, or to the one that a button opens."""
    field = browser.until(
        lambda: browser.run("fileInput", browser.element(locator, hidden=True))
    )
    if field is None:
        point(browser, locator)

    def opened() -> WebElement:
        chosen: WebElement | None = browser.run("chooser")
        if chosen is None:
            raise NotYet(f"{as_locator(locator)} did not ask for a file")
        return chosen

    (field or browser.until(opened)).send_keys("\n".join(paths))


def scroll(browser: Browser, where: str, locator: AnyLocator | None) -> None:
    """Scroll the page or a pane."""
    pane = None if locator is None else browser.until(lambda: browser.element(locator))
    browser.run("scroll", pane, where)


def scroll_to(browser: Browser, locator: AnyLocator) -> None:
    """Scroll the page and its panes until an element exists, then to the element."""

    def attempt() -> None:
        try:
            browser.run("reveal", browser.element(locator))
        except NotYet:
            browser.run("scrollOn")
            raise

    browser.until(attempt)
