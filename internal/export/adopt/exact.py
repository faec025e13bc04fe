"""Exact actions and checks, for a project with its own base class and browser."""

import contextlib
import copy
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeVar
from urllib.parse import urlsplit
from weakref import WeakSet

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.event_firing_webdriver import EventFiringWebDriver
from typing_extensions import Self

from . import fingerprints
from .base_page import BasePage
from .evidence import describe_failure
from .handover import hand_over, start_from
from .profile import DEFAULT_URL, Profile
from .session import session_of

P = TypeVar("P")

_running: WeakSet[WebDriver] = WeakSet()


class ExactPage(BasePage):
    """The page in a browser that was started elsewhere."""

    owner: object = None
    """The project's own page object, whose constants the fingerprints belong to."""

    def _names_of(self, constant: object) -> list[str]:
        return fingerprints.names_in(
            self if self.owner is None else self.owner, constant
        )

    def accept_alert(self, text: str | None = None) -> Self:
        behaviour = self.driver.capabilities.get("unhandledPromptBehavior") or "dismiss"
        if isinstance(behaviour, str) and behaviour.startswith("dismiss"):
            # This driver may have dismissed the dialog, which is not accepting it.
            session_of(self.driver).alerts.clear()
        return super().accept_alert(text)


def _driver_of(owner: object) -> WebDriver:
    # A WebDriver has a `browser` of its own, which must not be touched.
    named = (getattr(owner, name, None) for name in ("driver", "browser"))
    for value in chain([owner], getattr(owner, "__dict__", {}).values(), named):
        if isinstance(value, EventFiringWebDriver):
            return value.wrapped_driver
        if isinstance(value, WebDriver):
            return value
    raise TypeError(f"{type(owner).__name__} holds no Selenium WebDriver")


def exact(owner: object) -> ExactPage:
    """Return the actions and checks for a driver, or for a page object's driver.

    They wait, and they fail rather than guess, whatever the page object's own
    methods of the same names do.
    """
    driver = _driver_of(owner)
    if not session_of(driver).tabs_with_engine:
        session_of(driver).load_engine(driver)
    page = ExactPage(driver, getattr(owner, "__dict__", {}).get("_step_seconds"))
    page.owner = owner
    return page


def within(page: P, seconds: float) -> P:
    """Return a page object whose exact steps have another timeout."""
    patient: Any = copy.copy(page)
    patient._step_seconds = seconds
    result: P = patient
    return result


def base_url(owner: object) -> str:
    """Return where the app runs."""
    return session_of(_driver_of(owner)).base_url


@contextlib.contextmanager
def scenario(
    owner: object, url: str = DEFAULT_URL, *, shared: bool = False
) -> Iterator[ExactPage]:
    """Run one test's steps and then its clean-up, and describe the page if they fail."""
    page = exact(owner)
    driver, session = page.driver, session_of(page.driver)
    if driver in _running:  # A test is running the one that it starts from.
        yield page
        return
    with contextlib.ExitStack() as stack:
        _running.add(driver)
        stack.callback(_running.discard, driver)
        session.profile, session.memory = Profile(url=url), None
        if shared and isinstance(driver, ChromiumDriver):
            stack.enter_context(_borrowed(driver, session.base_url))
        stack.enter_context(session.clean_ups)
        try:
            yield page
        except Exception:
            print(describe_failure(driver), file=sys.stderr)
            raise


@contextlib.contextmanager
def _borrowed(driver: ChromiumDriver, url: str) -> Iterator[None]:
    """Start with no login from other tests, and give them theirs back afterwards."""

    def forget() -> None:
        with contextlib.suppress(WebDriverException):  # A blank page has no storage.
            driver.execute_script("sessionStorage.clear()")
        driver.get("about:blank")
        driver.execute_cdp_cmd("Storage.clearCookies", {})
        origin = "{}://{}".format(*urlsplit(url)[:2])
        what = {"origin": origin, "storageTypes": "local_storage"}
        driver.execute_cdp_cmd("Storage.clearDataForOrigin", what)

    used = driver.current_url.startswith("http")
    if used:
        hand_over(driver, forget)
    forget()
    try:
        yield
    finally:
        forget()
        if used:
            start_from(driver, forget)
