"""The world around the page: network, clock, cookies, storage, device and people."""

from __future__ import annotations

import contextlib
import json
import mimetypes
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from selenium.common.exceptions import TimeoutException, WebDriverException

from support import settings
from support.browser import Browser, Json, NotYet, Refused
from support.checks import Reading
from support.network import Rule
from support.session import PAGE_SCRIPT
from support.stage import Stage

# Where storage is written before the first page. The app does not run there.
_NOWHERE = "/robots.txt"
# The fields of a Session that belong to the person who is acting.
_PERSONAL = ("tabs", "previous_tab", "memory", "acted", "by_input")
_FOCUSED = ("Emulation.setFocusEmulationEnabled", {"enabled": True})


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _injection(source: str) -> tuple[str, Json]:
    """Return the command that runs a script in each document, now and later."""
    params = {"source": source, "runImmediately": True}
    return "Page.addScriptToEvaluateOnNewDocument", params


def _type_of(body: bytes) -> str:
    with contextlib.suppress(ValueError):
        json.loads(body)
        return "application/json"
    return f"text/{'html' if body.lstrip().startswith(b'<') else 'plain'};charset=utf-8"


@dataclass(frozen=True)
class Result:
    """What a script gives, once it is run."""

    read: Callable[[], str]


class World:
    """Sets up what is around the page. It needs Chrome, Chromium or Edge."""

    def __init__(self, browser: Browser) -> None:
        self._browser, self._session = browser, browser.session
        if not self._session.stage:
            self._session.stage = Stage(browser.driver)
            self._session.clean_ups.callback(self._strike)
        self._stage = self._session.stage

    @property
    def _on_page(self) -> bool:
        url = self._browser.until(lambda: self._browser.driver.current_url)
        return not url.startswith(("about:", "data:")) and not url.endswith(_NOWHERE)

    def _pause(self, *, stirs: bool = False) -> None:
        """Wait for the page to finish with the last action.

        With `stirs`, the coming change counts as an action, so later checks wait for
        its effect.
        """
        if self._on_page:
            self._browser.ask({"ask": "lull"})
            if stirs:
                self._browser.ask({"ask": "ready"})
                self._session.begin_action()
                self._session.note_action(by_input=True)

    # The network

    def mock(self, requests: str, status: int, body: str = "", *values: str) -> None:
        """Answer requests such as "GET /api/orders". Each value fills a %s in JSON."""
        if values:
            body %= tuple(json.dumps(str(value))[1:-1] for value in values)
        self._add(Rule(requests, status, body.encode(), _type_of(body.encode())))

    def mock_with_file(self, requests: str, status: int, file: str) -> None:
        body = (settings.ROOT / file).read_bytes()
        content_type = mimetypes.guess_type(file)[0] or _type_of(body)
        self._add(Rule(requests, status, body, content_type))

    def delay(self, requests: str, seconds: float) -> None:
        self._add(Rule(requests, seconds=seconds))

    def block(self, requests: str) -> None:
        self._add(Rule(requests))

    def _add(self, rule: Rule) -> None:
        self._pause()
        self._stage.network.rules = [rule, *self._stage.network.rules]
        self._stage.route()

    def stop_mocking(self, requests: str = "") -> None:
        self._pause()
        found = self._stage.network.end(requests)
        if requests and not found and not self._stage.cleaning:
            raise ValueError(f"Nothing mocks, delays or blocks {requests}")

    def go_offline(self) -> None:
        self._pause(stirs=True)
        self._connect(offline=True)

    def go_online(self) -> None:
        self._pause(stirs=True)
        self._connect(offline=False)

    def _connect(self, *, offline: bool) -> None:
        self._stage.route()
        self._stage.person.offline = offline
        speeds = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        conditions = {"offline": offline, **speeds}
        self._stage.tell("Network.emulateNetworkConditions", conditions)

    # The clock

    def install_clock(self) -> None:
        """Give pages a clock that can be moved. Call it before they set their timers."""
        # The engine must keep the real time, so it comes first.
        source = f"if (!window.darn) {{{PAGE_SCRIPT}\n}}\n{_script('clock.js')}"
        self._stage.tell_everyone(*_injection(source))

    def set_clock(self, moment: str, *, frozen: bool = False) -> None:
        self._pause(stirs=True)
        self._stage.clock = self._call("clockSetting", moment=moment, frozen=frozen)
        self._carry_clock()

    def freeze_clock(self, moment: str) -> None:
        self.set_clock(moment, frozen=True)

    def advance_clock(self, seconds: float) -> None:
        self._pause(stirs=True)
        self._stage.clock["ms"] += seconds * 1000
        order = json.dumps({"ms": seconds * 1000, "setting": self._stage.clock})
        # Frames of the same origin have no session of their own, so recurse into them.
        passing = f"""(async function pass(view, own) {{
          const inner = Array.from({{ length: view.length }}, (_, i) => view[i]);
          try {{ await view.darn.passTime({order}) }} catch {{ if (!own) return }}
          for (const frame of inner) await pass(frame);
        }})(window, true)"""
        for person in self._stage.people.values():
            for session in list(person.sessions):
                with contextlib.suppress(WebDriverException):  # It may have gone.
                    self._stage.evaluate(passing, session)
        self._carry_clock()

    def _carry_clock(self) -> None:
        source = f"window[Symbol.for('darn.clock')]({json.dumps(self._stage.clock)})"
        self._stage.tell_everyone(*_injection(source))

    def _call(self, name: str, **argument: object) -> Json:
        with self._browser.step():
            reply: Json = self._browser.until(
                lambda: self._browser.call(name, argument)
            )
        return reply

    # Cookies, storage and the clipboard

    def set_cookie(self, name: str, value: str) -> None:
        self._pause()
        driver, base = self._browser.driver, self._session.base_url
        site = urlsplit(driver.current_url if self._on_page else base)
        known = [
            cookie
            for cookie in self._stage.cookies()
            if cookie["name"] == name
            and f".{site.hostname}".endswith("." + cookie["domain"].lstrip("."))
        ]
        new = {"name": name, "url": f"{site.scheme}://{site.netloc}/"}
        self._put_cookies([cookie | {"value": value} for cookie in known or [new]])

    def clear_cookies(self, name: str = "") -> None:
        self._pause()
        cookies = self._stage.cookies()
        self._put_cookies(
            [c | {"expires": 1} for c in cookies if name in ("", c["name"])]
        )

    def _put_cookies(self, cookies: list[Json]) -> None:
        params = {"cookies": cookies, **self._stage.person.context}
        self._stage.tools.call("Storage.setCookies", params)

    def set_local_storage(self, key: str, value: str) -> None:
        self._store("local", key, value)

    def clear_local_storage(self, key: str = "") -> None:
        self._store("local", key, None)

    def set_session_storage(self, key: str, value: str) -> None:
        self._store("session", key, value)

    def clear_session_storage(self, key: str = "") -> None:
        self._store("session", key, None)

    def _store(self, sort: str, key: str, value: str | None) -> None:
        self._pause()
        if not self._on_page:
            with self._stage.blank():
                self._browser.driver.get(self._session.url_for(_NOWHERE))
        self._call("store", sort=sort, key=key, value=value)

    def empty_clipboard(self) -> None:
        """Prepare to read the clipboard, from a context of its own and not the app's."""
        stage = self._stage
        self._allow_copying()
        reader, _ = stage.join([_FOCUSED, ("Fetch.enable", {})])
        reader.blank, stage.clipboard = True, reader.sessions[0]
        allowed = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        stage.tools.call(
            "Browser.grantPermissions", {"permissions": allowed, **reader.context}
        )
        # The address only has to be a secure one. It is answered here.
        secure = {"url": "https://clipboard.invalid/"}
        stage.tools.call("Page.navigate", secure, stage.clipboard)
        stage.evaluate("navigator.clipboard.writeText('')", stage.clipboard)

    def _allow_copying(self) -> None:
        """A headless browser would refuse what a Copy button does."""
        params = {"permission": {"name": "clipboard-write"}, "setting": "granted"}
        self._stage.tools.call(
            "Browser.setPermission", params | self._stage.person.context
        )

    def cookie(self, name: str) -> Reading:
        return Reading(self._browser, {"of": "cookie"}, {"key": name})

    def local_storage(self, key: str) -> Reading:
        return Reading(self._browser, {"of": "local_storage"}, {"key": key})

    def session_storage(self, key: str) -> Reading:
        return Reading(self._browser, {"of": "session_storage"}, {"key": key})

    @property
    def clipboard(self) -> Reading:
        return Reading(self._browser, {"of": "clipboard"}, {})

    # The device

    def set_viewport(self, width: int, height: int) -> None:
        self._pause(stirs=True)
        self._measure(width, height)

    def _measure(self, width: int, height: int) -> None:
        metrics = {"deviceScaleFactor": 1, "mobile": False, "width": width}
        metrics |= {"height": height, "screenWidth": width, "screenHeight": height}
        metrics |= self._stage.person.metrics
        self._stage.tell("Emulation.setDeviceMetricsOverride", metrics)

    def emulate_device(
        self, width: int, height: int, scale: float, user_agent: str
    ) -> None:
        """Pose as a phone or a tablet or, with no user agent, as a computer."""
        mobile = bool(user_agent)
        self._stage.person.metrics = {"deviceScaleFactor": scale, "mobile": mobile}
        self.set_viewport(width, height)
        self._stage.tell("Emulation.setUserAgentOverride", {"userAgent": user_agent})
        touch = {"enabled": mobile, "maxTouchPoints": 5}
        self._stage.tell("Emulation.setTouchEmulationEnabled", touch)

    def emulate_media(self, preference: str) -> None:
        """Have the system prefer "dark mode", "light mode" or "reduced motion"."""
        self._pause(stirs=True)
        media = self._stage.person.media
        if preference == "reduced motion":
            media["prefers-reduced-motion"] = "reduce"
        else:
            media["prefers-color-scheme"] = preference.removesuffix(" mode")
        features = [{"name": name, "value": value} for name, value in media.items()]
        self._stage.tell("Emulation.setEmulatedMedia", {"features": features})

    def emulate_location(self, latitude: float, longitude: float) -> None:
        self.allow("geolocation")
        place = {"latitude": latitude, "longitude": longitude, "accuracy": 10}
        self._stage.tell("Emulation.setGeolocationOverride", place)

    def allow(self, permission: str) -> None:
        self._permit(permission, "granted")

    def deny(self, permission: str) -> None:
        self._permit(permission, "denied")

    def _permit(self, permission: str, state: str) -> None:
        self._pause(stirs=True)
        params = {"permission": {"name": permission}, "setting": state}
        self._stage.tools.call(
            "Browser.setPermission", params | self._stage.person.context
        )
        if permission == "notifications":
            # A headless browser says "denied" whatever was granted.
            getter = f"{{ get: () => '{state}', configurable: true }}"
            source = f"Object.defineProperty(Notification, 'permission', {getter})"
            self._stage.tell(*_injection(f"window.Notification && {source}"))

    # People and scripts

    def act_as(self, name: str) -> None:
        """Go on in someone's own browser context. "me" is the one the test began in."""
        if self._on_page:
            self._browser.ask({"ask": "finish"})
        self._turn(name)

    def _turn(self, name: str) -> None:
        stage, session, driver = self._stage, self._session, self._browser.driver
        if stage.people.get(name) is stage.person:
            return
        stage.person.left = {key: getattr(session, key) for key in _PERSONAL}
        stage.person.left["tab"] = self._browser.until(
            lambda: driver.current_window_handle
        )
        if name in stage.people:
            stage.person = stage.people[name]
        else:
            self._welcome(name)
        for key in _PERSONAL:
            setattr(session, key, stage.person.left[key])
        self._browser.until(lambda: self._browser.switch_tab(stage.person.left["tab"]))

    def _welcome(self, name: str) -> None:
        stage, profile = self._stage, self._session.profile
        stage.person, tab = stage.join([_FOCUSED, *stage.shared])
        stage.people[name] = stage.person
        fresh: tuple[object, ...] = ([], None, None, time.monotonic(), False)
        stage.person.left = dict(zip(_PERSONAL, fresh, strict=True), tab=tab)
        self._measure(profile.width, profile.height)
        self._allow_copying()
        if profile.locale:
            stage.tell("Emulation.setLocaleOverride", {"locale": profile.locale})
        if folder := self._session.downloads:
            saving = {"behavior": "allow", "downloadPath": str(folder)}
            stage.tools.call(
                "Browser.setDownloadBehavior", saving | stage.person.context
            )

    def run_script(self, file: str) -> str:
        """Run a file in the page, and return its result as text."""
        self._pause(stirs=True)
        source = json.dumps((settings.ROOT / file).read_text("utf-8-sig"))
        session = self._stage.session_of(self._browser.driver.current_window_handle)
        reply: Json = {}
        with contextlib.suppress(WebDriverException):  # It may leave the page.
            expression = f"{_script('own-code.js')}({source})"
            reply = json.loads(self._stage.evaluate(expression, session))
        if "error" in reply:
            raise Refused(settings.redact(f"The script failed: {reply['error']}"))
        value = reply.get("value")
        if value is None or isinstance(value, str):
            return value or ""
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    def script_result(self, file: str) -> Result:
        def read() -> str:
            if text := self.run_script(file):
                return text
            raise Refused("The script gave nothing, so there is nothing to remember")

        return Result(read)

    # The end of a test

    def demand_use(self) -> None:
        """Fail if a mock or delay was never used."""

        def used() -> None:
            if requests := self._stage.network.unused():
                raise NotYet(f"the mock was never used: no request fitted {requests}")

        self._browser.until(used, min(2, self._browser.timeout / 2))

    def _strike(self) -> None:
        """Ready the browser for clean-up, which must reach the real app."""
        self._stage.cleaning = True
        self._stage.network.end()
        with contextlib.suppress(TimeoutException):
            for name, person in self._stage.people.items():
                if person.offline:
                    self._turn(name)
                    self._connect(offline=False)
            self._turn("me")
