"""What the browser showed when a test failed."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from support.browser import Browser
from support.settings import redact
from support.text import normalise
from support.views import visible_text


def describe_failure(driver: WebDriver) -> str:
    """Return the FAILURE_ lines. A question left open is dismissed, so clean-up can run."""
    browser = Browser(driver, 2)
    lines = []
    try:
        if alert := browser.dialog():
            lines.append(f"FAILURE_DIALOG: {browser.session.dialog}")
            alert.dismiss()
        lines.append(f"FAILURE_URL: {browser.until(lambda: driver.current_url)}")
        text = browser.until(lambda: visible_text(browser))[0]
        browser.go_home()
        errors = [
            normalise(redact(e))[:200]
            for e in browser.until(lambda: browser.run("errors"))
        ]
        lines.append(f"FAILURE_ERRORS: {errors}")
        lines.append(f"FAILURE_PAGE_TEXT: {normalise(redact(text))[:800]}")
    except WebDriverException as error:
        lines.append(f"The browser could not be read: {error.msg}")
    return redact("\n".join(lines))
