"""Exact actions and checks, for a project with its own page objects and browser.

darn wrote this folder, and each export brings it up to date. Do not edit it.
"""

import contextlib
import copy
import functools
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any, TypeVar
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.event_firing_webdriver import EventFiringWebDriver
from typing_extensions import Self

from . import fingerprints
from .base_page import BasePage
from .browser import Browser, Json
from .data import unique
from .evidence import describe_failure
from .handover import hand_over, start_from
from .locators import AnyLocator, xpath_literal
from .profile import DEFAULT_URL, Profile
from .session import session_of

P = TypeVar("P")


@dataclass
class _Scenario:
    running: bool = False
    unseen: bool = False
    """True if a method of the project's has acted since the engine was last used."""
    values: dict[str, str] = field(default_factory=dict)


_scenarios: WeakKeyDictionary[WebDriver, _Scenario] = WeakKeyDictionary()


def _scenario_of(driver: WebDriver) -> _Scenario:
    return _scenarios.setdefault(driver, _Scenario())


@functools.cache
def _recorded() -> dict[str, Json]:
    text = Path(__file__).with_name("fingerprints.json").read_text("utf-8")
    return dict(json.loads(text.replace("{{", "{"))["elements"])


def _as_drawn(locator: AnyLocator) -> AnyLocator:
    """Selenium takes a link's text as it is drawn, which may be in capitals."""
    if not isinstance(locator, tuple) or not locator[0].endswith("link text"):
        return locator
    fold = f"translate({{}}, '{ascii_uppercase}', '{ascii_lowercase}')".format
    shown, wanted = fold("normalize-space()"), fold(xpath_literal(locator[1]))
    whole = locator[0] == "link text"
    test = f"{shown}={wanted}" if whole else f"contains({shown}, {wanted})"
    return "xpath", f"//a[{test}]"


class ExactPage(BasePage):
    """The page in a browser that was started elsewhere."""

    owner: object = None
    """The project's own page object, whose locators the fingerprints belong to."""

    @property
    def values(self) -> dict[str, str]:
        """What the steps of a Gherkin scenario remember."""
        return _scenario_of(self.driver).values

    def made_up(self, name: str, sort: str) -> str:
        """Return a unique value, which is the same for all the steps of a scenario."""
        return self.values.setdefault(name, unique(sort))

    def on(self, page_object: P) -> P:
        """Wrap a call of the project's own method: page.on(login_page).log_in().

        It waits until the page is ready, and makes the next check wait for the
        method's effect, as after any other action.
        """
        browser = self._caught_up
        browser.ask({"ask": "ready"})
        browser.session.begin_action()
        browser.session.note_action(by_input=True)
        _scenario_of(self.driver).unseen = True
        return page_object

    def afterwards(self, clean_up: Callable[[], None]) -> None:
        """Decorate a function that must run when the test ends, however it ends."""
        session_of(self.driver).clean_ups.callback(clean_up)

    @property
    def _browser(self) -> Browser:
        browser, state = super()._browser, _scenario_of(self.driver)
        if state.unseen:
            state.unseen = False
            browser.session.note_action(by_input=True)
        return browser

    def _names_of(self, constant: object) -> list[str]:
        return fingerprints.names_in(
            self if self.owner is None else self.owner, constant
        )

    def _is_declared(self, key: str) -> bool:
        # A key with a space has a selector in place of a constant's name.
        return " " in key or fingerprints.is_declared(Path(__file__).parents[1], key)

    def _sought(self, locator: AnyLocator) -> Json:
        sought = super()._sought(_as_drawn(locator))
        if isinstance(locator, tuple):
            keys = (f"{one.__name__} {locator[1]}" for one in type(self.owner).__mro__)
            entry = next((_recorded()[key] for key in keys if key in _recorded()), {})
            sought |= {key: value for key, value in entry.items() if key != "locator"}
        return sought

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
    owner: object, url: str = DEFAULT_URL, *, shared: bool = False, finish: bool = True
) -> Iterator[ExactPage]:
    """Run one test's steps and then its clean-up, and describe the page if they fail.

    The test fails if it ends on an error page, or with a change that was never saved.
    It starts with no login, whether or not its browser is `shared`.
    """
    page = exact(owner)
    driver, session = page.driver, session_of(page.driver)
    if _scenario_of(driver).running:  # A test is running the one that it starts from.
        yield page
        return
    with contextlib.ExitStack() as stack:
        _scenarios[driver] = _Scenario(running=True)
        stack.callback(_scenarios.pop, driver)
        session.profile, session.memory = Profile(url=url), None
        if isinstance(driver, ChromiumDriver):
            stack.enter_context(_borrowed(driver, session.base_url))
        stack.enter_context(session.clean_ups)
        try:
            yield page
            if finish:
                page.finish()
        except Exception:
            print(describe_failure(driver), file=sys.stderr)
            raise


def behave_scenario(context: Any, owner: object, url: str = DEFAULT_URL) -> ExactPage:
    """Return the page for a step of behave's. The first of a scenario begins it."""
    if not _scenario_of(_driver_of(owner)).running:
        stack = contextlib.ExitStack()
        page = stack.enter_context(scenario(owner, url, finish=False))
        # behave's own clean-ups come after the hook in which a project quits its browser.
        hooks = context._runner.hooks
        theirs = hooks.get("after_scenario", lambda *_: None)

        def after_scenario(context: Any, ended: Any) -> None:
            hooks["after_scenario"] = theirs
            try:
                with stack:
                    if any(step.exception for step in ended.all_steps):
                        print(describe_failure(page.driver), file=sys.stderr)
                    else:
                        page.finish()
            finally:
                theirs(context, ended)

        hooks["after_scenario"] = after_scenario
    return exact(owner)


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
