"""Extra request headers that go to the app and to no other site."""

import contextlib
import json
import threading
from collections.abc import Iterator
from itertools import count
from socket import SHUT_RDWR
from urllib.parse import urlsplit

import websocket  # Selenium depends on it.
from selenium.webdriver.remote.webdriver import WebDriver

from support.devtools import connect


@contextlib.contextmanager
def send_headers(
    driver: WebDriver, url: str, headers: dict[str, str]
) -> Iterator[None]:
    """Add headers to the requests for one origin, in every tab.

    WebDriver has no command for this, and the DevTools one that sets headers
    would hand them to every third party. So requests are paused and amended.
    """
    socket, ids = connect(driver, "Extra headers and basic auth"), count(1)
    ours = {name.lower() for name in headers}

    def send(method: str, **params: object) -> None:
        socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))

    def amend() -> None:
        with contextlib.suppress(websocket.WebSocketException, OSError):
            while message := socket.recv():
                event = json.loads(message)
                if event.get("method") != "Fetch.requestPaused":
                    continue
                theirs = event["params"]["request"]["headers"].items()
                merged = {k: v for k, v in theirs if k.lower() not in ours} | headers
                send(
                    "Fetch.continueRequest",
                    requestId=event["params"]["requestId"],
                    headers=[{"name": k, "value": v} for k, v in merged.items()],
                )

    parts = urlsplit(url)
    host = parts.netloc.lower().removesuffix(
        ":443" if parts.scheme == "https" else ":80"
    )
    send("Fetch.enable", patterns=[{"urlPattern": f"{parts.scheme}://{host}/*"}])
    socket.recv()
    thread = threading.Thread(target=amend, daemon=True)
    thread.start()
    try:
        yield
    finally:
        if connection := socket.sock:
            with contextlib.suppress(OSError), connection:
                connection.shutdown(SHUT_RDWR)
                thread.join(5)
