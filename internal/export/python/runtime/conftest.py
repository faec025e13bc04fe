"""The browser fixture, and the report of what it showed when a test failed."""

import contextlib
from collections.abc import Generator, Iterator

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from pages.base_page import BasePage
from support.driver_factory import browser_for
from support.evidence import describe_failure
from support.profile import TAGS, Profile
from support.settings import redact

_DRIVER = pytest.StashKey[WebDriver]()


@pytest.fixture
def profile() -> Profile:
    """The browser's settings. A test module overrides this fixture to change them."""
    return Profile()


@pytest.fixture
def driver(request: pytest.FixtureRequest, profile: Profile) -> Iterator[WebDriver]:
    """A fresh browser."""
    with browser_for(profile) as browser:
        request.node.stash[_DRIVER] = browser
        yield browser


def pytest_configure(config: pytest.Config) -> None:
    for tag in TAGS:
        config.addinivalue_line("markers", f"{tag}: scenarios with this tag")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if not report.failed:
        return report
    if (hidden := redact(report.longreprtext)) != report.longreprtext:
        report.longrepr = hidden
    if report.when == "call" and _DRIVER in item.stash:
        browser = item.stash[_DRIVER]
        report.sections.append(("the browser", describe_failure(browser)))
        with contextlib.suppress(WebDriverException, OSError):
            BasePage(browser).screenshot_on_failure(item.name)
    return report
