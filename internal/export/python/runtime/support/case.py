"""The base class of every test case."""

import contextlib
import functools
import sys
import unittest
from collections.abc import Callable, Mapping
from typing import Any

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from pages import base_page
from support import handover  # only: handover
from support.driver_factory import browser_for
from support.evidence import describe_failure
from support.profile import Profile


class BrowserTestCase(unittest.TestCase):
    """Gives each test a fresh browser, and reports what it showed if the test fails."""

    def profile(self) -> Profile:
        """The browser's settings. A subclass overrides this to change them."""
        return Profile()

    @functools.cached_property
    def _ending(self) -> contextlib.ExitStack:
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        return stack

    @functools.cached_property
    def driver(self) -> WebDriver:
        """The test's browser, which starts on first use."""
        return self._ending.enter_context(browser_for(self.profile()))

    def afterwards(self, clean_up: Callable[[], None]) -> None:
        """Decorate a function that must run when the test, or its example, ends."""
        self._ending.callback(clean_up)

    def start_from(self, test: Callable[[], None]) -> dict[str, str]:  # only: handover
        """Begin where another test of this class ended, and return its values."""
        return handover.start_from(self.driver, test, call=test)

    def run(
        self, result: unittest.TestResult | None = None
    ) -> unittest.TestResult | None:
        name = self.id().rpartition(".")[2]
        method = getattr(self, name)

        # Wrap the test, to see its failure before clean-up changes the page.
        @functools.wraps(method)
        def test() -> None:
            self._perform(method, name)

        setattr(self, name, test)
        return super().run(result)

    def _perform(self, steps: Callable[[], None], name: str) -> None:
        try:
            steps()
            if "driver" in vars(self):  # only: finish
                base_page.finish_test(self.driver)
        except unittest.SkipTest:
            raise
        except Exception:
            if "driver" not in vars(self):
                raise
            print(describe_failure(self.driver), file=sys.stderr)
            with contextlib.suppress(WebDriverException, OSError):
                base_page.BasePage(self.driver).screenshot_on_failure(name)
            raise


def examples(
    *rows: tuple[str, Mapping[str, str]],
) -> Callable[[Callable[..., None]], Callable[[Any], None]]:
    """Run a test as a subtest for each title and arguments, in a fresh browser."""

    def decorate(test: Callable[..., None]) -> Callable[[Any], None]:
        @functools.wraps(test)
        def run(case: BrowserTestCase) -> None:
            for title, row in rows:
                with case.subTest(title), case._ending:
                    case._ending.callback(vars(case).pop, "driver", None)
                    steps = functools.partial(test, case, **row)
                    case._perform(steps, f"{test.__name__}_{title}")

        return run

    return decorate
