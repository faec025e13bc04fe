"""Comparing a page or an element with its baseline, in pictures/.

The engine holds the page still and compares. This module takes the screenshots and
keeps the files.
"""

import contextlib
import sys
import time
from base64 import b64decode, b64encode
from pathlib import Path

from selenium.common.exceptions import TimeoutException, WebDriverException

from support import settings
from support.browser import Browser, Json, NotYet, Refused

__tracebackhide__ = True

CHECKS = ("picture", "window_picture")
_PLATFORM = {"win32": "windows"}.get(sys.platform, sys.platform)


def difference(browser: Browser, question: Json) -> str:
    """Wait until the picture is like its baseline. Return "", or else why it is not."""
    since = browser.session.glancing_since
    question = {**question, "camera": {"secrets": settings.concealed()}}

    def attempt() -> None:
        browser.passed(question, since or started)
        try:
            _judge(browser, question, time.monotonic() - started >= browser.timeout)
        finally:
            with contextlib.suppress(NotYet, WebDriverException):
                browser.look({"ask": "relax"}, started)

    try:
        with browser.step() as started:
            browser.until(attempt, 0 if since else None)
    except TimeoutException as error:
        return error.msg or "the picture could not be taken"
    return ""


def _judge(browser: Browser, question: Json, last: bool) -> None:
    folder, _, name = question["expected"].partition("/")
    file = ""
    while not file:
        png = _shoot(browser, {**question, "ask": "pose"})
        file = browser.call(
            "addShot", {"png": png, "name": name, "platform": _PLATFORM}
        )
    path = settings.ROOT / "pictures" / folder / file
    update = settings.setting("UPDATE_PICTURES") == "1"
    if not update and not path.is_file():
        raise Refused(f"There is no baseline {path}. UPDATE_PICTURES=1 writes it")
    baseline = None if update else b64encode(path.read_bytes()).decode()
    asked = {"baseline": baseline, "check": question["check"], "keep": last}
    result = browser.call("comparePicture", asked)
    unfound = [f"there is no {words!r} to ignore" for words in result["unfound"]]
    if result["same"] and not (update and unfound):
        if update:
            _save(path, result["picture"])
        return
    shots = settings.ROOT / "screenshots" / folder
    for kind in ("picture", "difference"):
        if result.get(kind):
            _save(shots / f"{path.stem}.{kind}.png", result[kind])
    changes = "; ".join([*result["changes"], *unfound])
    raise NotYet(f"it does not look like {name!r}: {changes}. See {shots}")


def _shoot(browser: Browser, pose: Json) -> str:
    """Take one screenshot, before and after which the page was the same."""
    started = time.monotonic()

    def attempt() -> str:
        browser.passed(pose, started)
        browser.enter(())
        png = browser.driver.get_screenshot_as_base64()
        browser.passed(pose, started)
        return png

    return browser.until(attempt)


def _save(path: Path, png: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b64decode(png))
