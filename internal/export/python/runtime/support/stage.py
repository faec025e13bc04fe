"""Keeping every tab and frame of a browser set up as a test has asked."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from support.devtools import DevTools, Json
from support.network import Network, Rule

_ATTACH = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True}
_BLANK = Rule("", 200, b'<!doctype html><link rel="icon" href="data:,">', "text/html")


@dataclass(eq=False)
class Person:
    """Someone with a browser context of their own."""

    context: Json = field(default_factory=dict)
    """How a command names the context. The first person's needs no naming."""
    commands: list[tuple[str, Json]] = field(default_factory=list)
    """The DevTools commands to send to each of their tabs and frames."""
    sessions: list[str] = field(default_factory=list)
    offline: bool = False
    blank: bool = False
    """While this is set, each request is answered with an empty page."""
    metrics: Json = field(default_factory=dict)
    media: dict[str, str] = field(default_factory=dict)
    left: dict[str, Any] = field(default_factory=dict)
    """Their tab and session state, saved while another person acts."""


class Stage:
    """The people of one browser, and their network."""

    def __init__(self, driver: WebDriver) -> None:
        self.network = Network()
        self.person = Person()
        self.people = {"me": self.person}
        self.shared: list[tuple[str, Json]] = []
        """The commands that were sent for everyone, to repeat for a new person."""
        self.clock: Json = {"ms": 0, "frozen": False}
        self.clipboard = ""
        """The session from which the clipboard is read."""
        self.cleaning = False
        self._everyone = [self.person]
        self._owners: dict[str, Person] = {}
        self._sessions: dict[str, str] = {}
        self._lock = threading.Lock()
        self.tools = DevTools(driver, self._hear)
        self.tools.call(
            "Target.setAutoAttach", _ATTACH | {"filter": [{"type": "page"}]}
        )

    def join(self, commands: list[tuple[str, Json]]) -> tuple[Person, str]:
        """Open a context with one tab, and return its person and the tab's handle."""
        person = Person(self.tools.call("Target.createBrowserContext", {}), commands)
        self._everyone.append(person)
        tab = {"url": "about:blank", **person.context}
        return person, self.tools.call("Target.createTarget", tab)["targetId"]

    def owns(self, handle: str) -> bool:
        """Tell whether a tab belongs to the person who is acting."""
        return self._owners.get(handle, self.people["me"]) is self.person

    def session_of(self, handle: str) -> str:
        return self._sessions[handle]

    def tell(self, method: str, params: Json, person: Person | None = None) -> None:
        """Give a command to each tab and frame of a person, and to their later ones."""
        person = person or self.person
        with self._lock:
            person.commands.append((method, params))
            sessions = list(person.sessions)
        for session in sessions:
            # A frame may have gone, or may refuse a command that is only for tabs.
            with contextlib.suppress(WebDriverException):
                self.tools.call(method, params, session)

    def tell_everyone(self, method: str, params: Json) -> None:
        self.shared.append((method, params))
        for person in self.people.values():
            self.tell(method, params, person)

    def route(self) -> None:
        """Have each request put to the network's rules."""
        if ("Fetch.enable", {}) not in self.shared:
            self.tell_everyone("Network.enable", {})
            self.tell_everyone("Network.setCacheDisabled", {"cacheDisabled": True})
            self.tell_everyone("Fetch.enable", {})

    @contextlib.contextmanager
    def blank(self) -> Iterator[None]:
        """Answer the requests of whoever has the turn with an empty page."""
        self.route()
        self.person.blank = True
        try:
            yield
        finally:
            self.person.blank = False

    def _hear(self, event: Json) -> None:
        params, session = event["params"], event.get("sessionId", "")
        if event["method"] == "Target.attachedToTarget":
            self._set_up(params["sessionId"], params["targetInfo"])
        elif event["method"] == "Target.detachedFromTarget":
            owner = self._owners.get(params["sessionId"])
            if owner and params["sessionId"] in owner.sessions:
                owner.sessions.remove(params["sessionId"])
        elif event["method"] == "Fetch.requestPaused":
            self._decide(session, params)

    def _set_up(self, session: str, target: Json) -> None:
        context = {"browserContextId": target.get("browserContextId")}
        person = next((p for p in self._everyone if p.context == context), None)
        person = person or self.people["me"]
        if target["type"] in ("page", "iframe"):
            with self._lock:
                self._owners[session] = self._owners[target["targetId"]] = person
                self._sessions[target["targetId"]] = session
                person.sessions.append(session)
                first = [("Page.enable", {}), ("Target.setAutoAttach", _ATTACH)]
                for method, params in first + person.commands:
                    self.tools.send(method, params, session)
        self.tools.send("Runtime.runIfWaitingForDebugger", {}, session)

    def _decide(self, session: str, paused: Json) -> None:
        person, request = self._owners[session], paused["request"]
        seconds, method, params = (
            (0.0, "Fetch.fulfillRequest", _BLANK.reply(request))
            if person.blank
            else self.network.decide(request, offline=person.offline)
        )
        command = [method, params | {"requestId": paused["requestId"]}, session]
        timer = threading.Timer(seconds, self.tools.send, command)
        timer.daemon = True
        timer.start()

    def cookies(self) -> list[Json]:
        found: list[Json] = self.tools.call("Storage.getCookies", self.person.context)[
            "cookies"
        ]
        return found

    def evaluate(self, expression: str, session: str) -> str:
        """Await an expression in the top document of a session, and return its text."""
        params = {"expression": expression, "awaitPromise": True}
        reply = self.tools.call("Runtime.evaluate", params, session)
        if "exceptionDetails" in reply:
            raise WebDriverException(reply["result"].get("description"))
        return str(reply["result"].get("value", ""))

    def describe(self, question: Json) -> Json:
        """Return what the engine cannot see from the page, such as cookies and mocks."""
        world: Json = {"mocked": self.network.mocked()}
        reads = question.get("check", {}).get("of")
        if reads == "cookie":
            world["cookies"] = [
                {"name": one["name"], "value": one["value"], "hidden": one["httpOnly"]}
                for one in self.cookies()
            ]
        if reads == "clipboard":
            read = "navigator.clipboard.readText()"
            world["clipboard"] = self.evaluate(read, self.clipboard)
        return world
