"""Real input. The engine decides each move of an action, and this module makes it."""

import contextlib
import functools
import re
import time
from collections.abc import Sequence

from selenium.common.exceptions import TimeoutException
from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.command import Command

from support.browser import Browser, Json, NotYet, Refused, explain

# pytest shows the arguments of each call in a traceback, and these may hold a password.
__tracebackhide__ = True

_KEYS = {name.replace("_", ""): key for name, key in vars(Keys).items()}
# Keys.ENTER is the one on the numeric pad.
_KEYS["ENTER"] = Keys.RETURN


def perform(browser: Browser, action: Json, files: Sequence[str] = ()) -> None:
    """Carry out the engine's orders until the action is done, or has opened a dialog."""
    with browser.step() as started:
        # Any command makes the driver accept an alert that no step answered.
        browser.until(lambda: browser.call("where"))
        browser.session.begin_action()
        request: Json = {"action": action}
        while True:
            late = time.monotonic() - started >= browser.timeout
            order = browser.until(functools.partial(browser.call, "act", request))
            request = {"action": action, "notes": order["notes"]}
            if order["do"] == "done":
                return
            if order["do"] == "fail":
                raise Refused(explain(order))
            if order["do"] == "wait":
                if order.get("progress"):
                    started = time.monotonic()
                elif late:
                    message = f"After {browser.timeout:g} s, {explain(order)}"
                    raise TimeoutException(message)
                browser.rest()
                continue
            is_input = order.get("input", order["do"] not in ("ask", "call", "pause"))
            if is_input:
                browser.session.note_action(by_input=True)
            # An order that finds its document gone has no reply, and is never repeated.
            with contextlib.suppress(NotYet):
                follow = functools.partial(_follow, browser, order, started, files)
                request["reply"] = browser.once(follow)
            if (is_input or request.get("reply") is None) and browser.dialog():
                return


def _follow(
    browser: Browser, order: Json, started: float, files: Sequence[str]
) -> object:
    match order["do"]:
        case "ask":
            return browser.look(order["question"], started)
        case "call":
            return browser.call(order["name"], order["argument"], order["frames"])
        case "mouse":
            browser.enter(())  # The points are in the top window.
            _mouse(browser, order["events"])
        case "keys":
            _keys(browser, order["keys"])
        case "insert":
            _insert(browser, order["text"])
        case "files":
            browser.element(order["ref"], order["frames"]).send_keys("\n".join(files))
        case "pause":
            browser.rest(order["ms"] / 1000)
        case other:
            raise ValueError(f"engine.js gave the unknown order {other!r}")
    return None


def _mouse(browser: Browser, events: list[Json]) -> None:
    moves: list[Json] = []
    for event in events:
        if event["type"] == "move":
            moves.append(
                {
                    "type": "pointerMove",
                    "x": int(event["x"]),
                    "y": int(event["y"]),
                    "duration": 0,
                }
            )
        else:
            button = MouseButton.RIGHT if event.get("right") else MouseButton.LEFT
            moves.append({"type": "pointer" + event["type"].title(), "button": button})
    _send(browser, {"type": "pointer", "id": "mouse", "actions": moves})


def _keys(browser: Browser, chords: list[list[str]]) -> None:
    strokes = [
        {"type": stroke, "value": _key(name)}
        for chord in chords
        for stroke, names in (("keyDown", chord), ("keyUp", chord[::-1]))
        for name in names
    ]
    _send(browser, {"type": "key", "id": "key", "actions": strokes})


def _send(browser: Browser, device: Json) -> None:
    browser.driver.execute(Command.W3C_ACTIONS, {"actions": [device]})


def _key(name: str) -> str:
    if len(name) == 1:
        return name
    plain = re.sub(r"[ _]", "", name).upper()
    if plain not in _KEYS:
        raise ValueError(f"There is no key called {name!r}")
    return str(_KEYS[plain])


def _insert(browser: Browser, text: str) -> None:
    """Put text where the caret is in one go, as pasting does."""
    driver = browser.driver
    if isinstance(driver, ChromiumDriver):
        driver.execute_cdp_cmd("Input.insertText", {"text": text})
        return
    while (focused := driver.switch_to.active_element).tag_name in ("iframe", "frame"):
        browser.session.entered = None
        driver.switch_to.frame(focused)
    driver.execute_script(
        "document.execCommand('insertText', false, arguments[0])", text
    )
