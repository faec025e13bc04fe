"""The base class of every test case."""

import contextlib
import functools
import sys
import unittest
from collections.abc import Callable

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from pages.base_page import BasePage
from support import handover
from support.driver_factory import browser_for
from support.evidence import describe_failure
from support.profile import Profile


class BrowserTestCase(unittest.TestCase):
    """Gives each test a fresh browser, and reports what it showed if the test fails."""

    def profile(self) -> Profile:
        """The browser's settings. A subclass overrides this to change them."""
        return Profile()

    @functools.cached_property
    def driver(self) -> WebDriver:
        """The test's browser, which starts on first use."""
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        return stack.enter_context(browser_for(self.profile()))

    def start_from(self, test: Callable[[], None]) -> dict[str, str]:
        """Begin where another test of this class ended, and return its values."""
        return handover.start_from(self.driver, test, call=test)

    def _callTestMethod(self, method: Callable[[], None]) -> None:
        # Only here is the failure known while the page is still as it was.
        try:
            method()
        except unittest.SkipTest:
            raise
        except Exception:
            if "driver" not in vars(self):
                raise
            print(describe_failure(self.driver), file=sys.stderr)
            with contextlib.suppress(WebDriverException, OSError):
                BasePage(self.driver).screenshot_on_failure(self._testMethodName)
            raise
