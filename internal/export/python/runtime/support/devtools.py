"""A DevTools connection to the browser, for what WebDriver has no command for."""

import contextlib
import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from http.client import HTTPConnection
from itertools import count
from typing import Any

import websocket  # Selenium depends on it.
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

Json = dict[str, Any]

_PATIENCE = 30


def connect(driver: WebDriver, purpose: str) -> websocket.WebSocket:
    """Open a socket to the browser that a driver controls."""
    capabilities = driver.capabilities
    options = capabilities.get("goog:chromeOptions") or capabilities.get(
        "ms:edgeOptions"
    )
    if not options:
        raise RuntimeError(f"{purpose} need Chrome, Chromium or Edge")
    with contextlib.closing(
        HTTPConnection(options["debuggerAddress"], timeout=_PATIENCE)
    ) as http:
        http.request("GET", "/json/version")
        address = json.load(http.getresponse())["webSocketDebuggerUrl"]
    return websocket.create_connection(
        address, suppress_origin=True, http_no_proxy=["*"]
    )


class DevTools:
    """Sends commands, and hands each event to a listener, which must not wait."""

    def __init__(self, driver: WebDriver, listener: Callable[[Json], None]) -> None:
        self._socket = connect(driver, "Mocks, clocks, cookies and devices")
        self._ids = count(1)
        self._replies: dict[int, Future[Json]] = {}
        threading.Thread(target=self._read, args=[listener], daemon=True).start()

    def send(self, method: str, params: Json, session: str = "") -> Future[Json]:
        """Send a command to the browser, or to the tab or frame of a session."""
        number = next(self._ids)
        reply = self._replies[number] = Future()
        command = {"id": number, "method": method, "params": params}
        with contextlib.suppress(websocket.WebSocketException, OSError):
            self._socket.send(
                json.dumps(command | ({"sessionId": session} if session else {}))
            )
        return reply

    def call(self, method: str, params: Json, session: str = "") -> Json:
        """Send a command, and wait for its result."""
        reply = self.send(method, params, session).result(_PATIENCE)
        if "error" in reply:
            raise WebDriverException(f"{method}: {reply['error']['message']}")
        result: Json = reply["result"]
        return result

    def _read(self, listener: Callable[[Json], None]) -> None:
        # It ends with the browser.
        with (
            contextlib.suppress(websocket.WebSocketException, OSError),
            contextlib.closing(self._socket),
        ):
            while text := self._socket.recv():
                message = json.loads(text)
                if "id" in message:
                    self._replies.pop(message["id"]).set_result(message)
                else:
                    listener(message)
