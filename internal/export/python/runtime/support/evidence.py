"""What the browser showed when a test failed."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from support.browser import Browser
from support.settings import redact


def _plain(text: str) -> str:
    return " ".join(redact(text).split())


def describe_failure(driver: WebDriver) -> str:
    """Return the FAILURE_ lines. An open dialog is dismissed, so clean-up can run."""
    browser = Browser(driver, 2)
    lines = []
    try:
        if alert := browser.dialog():
            lines.append(f"FAILURE_DIALOG: {browser.session.dialog}")
            alert.dismiss()
        lines.append(f"FAILURE_URL: {browser.until(lambda: driver.current_url)}")
        browser.session.entered = None
        shown = browser.until(lambda: browser.call("evidence"))
        errors = [_plain(error)[:200] for error in shown["errors"]]
        lines.append(f"FAILURE_ERRORS: {errors}")
        lines.append(f"FAILURE_PAGE_TEXT: {_plain(shown['text'])[:800]}")
    except WebDriverException as error:
        lines.append(f"The browser could not be read: {error.msg}")
    return redact("\n".join(lines))
