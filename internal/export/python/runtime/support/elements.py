"""Selenium's own elements, for code that wants to hold one."""

import time
from typing import Any

from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from support.browser import Browser, Json, NotYet
from support.locators import Frame, Locator, Named


def shown(browser: Browser, sought: Json, gesture: str | None = None) -> WebElement:
    """Look once for the element that a person sees, and stay in its frame."""
    question: Json = {"ask": "find", "subject": {**sought, "use": "point"}}
    if gesture:
        question["gesture"] = gesture
    browser.session.entered = None
    found = browser.passed(question, time.monotonic() - browser.timeout)["element"]
    # Finding may have armed the engine's guard against a missed click. Disarm it.
    browser.call("turn", None, found["frames"])
    return browser.element(found["ref"], found["frames"])


def present(browser: Browser, locator: Locator | Named) -> list[WebElement]:
    """Look once for all the matches, hidden or not, and stay in their frame."""
    if isinstance(locator, Named):
        return [shown(browser, locator.sought())]
    browser.session.entered = None
    browser.go_home()
    scope: Any = browser.driver
    for hop in locator.via:
        hosts = scope.find_elements(By.CSS_SELECTOR, hop.css)
        if hop.index >= len(hosts):
            raise NotYet(f"there is no such element: {hop.css}")
        if isinstance(hop, Frame):
            browser.session.entered, scope = None, browser.driver
            scope.switch_to.frame(hosts[hop.index])
        else:
            scope = hosts[hop.index].shadow_root
    found = [
        element
        for element in scope.find_elements(locator.by, locator.value)
        if not locator.text or locator.text.split() == _words_of(element)
    ]
    if not found:
        raise NotYet(f"there is no such element: {locator}")
    return found


def _words_of(element: WebElement) -> list[str]:
    return str(element.get_property("textContent")).split()


def best(browser: Browser, locator: Locator | Named) -> WebElement:
    """Look once for the first match that is displayed, or else the first of all."""
    found = present(browser, locator)
    return next((one for one in found if one.is_displayed()), found[0])


def reading(browser: Browser, element: WebElement) -> Json:
    """Return the engine's reading of an element in the current frame."""
    ref = browser.call_here("adopt", element)
    return dict(browser.call_here("read", {"ref": ref}))
