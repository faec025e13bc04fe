"""Tabs and native dialogs."""

from support.browser import Browser, NotYet


def switch(browser: Browser, which: str) -> None:
    """Go to the "new", "previous" or "first" tab, a numbered one, or one by title or URL."""
    driver, session = browser.driver, browser.session
    origin = browser.until(lambda: driver.current_window_handle)

    def find() -> str:
        tabs = browser.tabs()
        if which in ("new", "last", ""):
            if len(tabs) > 1:
                return tabs[-1]
        elif which == "previous":
            if session.previous_tab in tabs and session.previous_tab != origin:
                return str(session.previous_tab)
            return tabs[max(tabs.index(origin) - 1, 0)]
        elif which == "first":
            return tabs[0]
        elif which.isdecimal() and 0 < int(which) <= len(tabs):
            return tabs[int(which) - 1]
        elif not which.isdecimal():
            for tab in reversed(tabs):
                driver.switch_to.window(tab)
                if which.lower() in f"{driver.title}\n{driver.current_url}".lower():
                    return tab
        raise NotYet(f"there is no {which!r} tab among {len(tabs)}")

    browser.switch_tab(browser.until(find))
    session.previous_tab = origin


def close(browser: Browser) -> None:
    """Close the current tab and go back to the one before."""
    with browser.navigating():
        browser.driver.close()
    tabs, previous = browser.tabs(), browser.session.previous_tab
    browser.switch_tab(previous if previous in tabs else tabs[-1])


def answer(browser: Browser, *, accept: bool, text: str | None = None) -> None:
    """Wait for a native dialog and close it."""

    def attempt() -> None:
        if alert := browser.dialog():
            if text is not None:
                alert.send_keys(text)
            if accept:
                alert.accept()
            else:
                alert.dismiss()
        elif browser.session.alerts:
            browser.session.alerts.pop(0)  # The driver has accepted it already.
        else:
            raise NotYet("no alert, confirmation or prompt is open")

    browser.until(attempt)
    # What the answer downloads belongs to the action that opened the dialog.
    browser.session.expect_reaction(by_input=True)
