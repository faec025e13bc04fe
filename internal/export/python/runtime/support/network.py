"""What becomes of the page's requests: mocks, delays and blocks."""

import base64
import re
import time
from collections import deque
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote

from support.devtools import Json


@dataclass
class Rule:
    """What is to become of some requests, such as "GET /api/orders" or "*.png"."""

    requests: str
    status: int = 0
    body: bytes = b""
    content_type: str = ""
    seconds: float = 0
    used: bool = False
    ended: bool = False

    def reply(self, request: Json) -> Json:
        """Answer a request in a way that a page of another origin may read too."""
        sent = request["headers"]
        headers = {
            "Content-Type": self.content_type,
            "Access-Control-Allow-Origin": sent.get("Origin", "*"),
            "Access-Control-Allow-Credentials": "true",
            "Access-Control-Allow-Methods": _asked_method(request),
            "Access-Control-Allow-Headers": sent.get("Access-Control-Request-Headers"),
        }
        asks = bool(_asked_method(request))
        return {
            "responseCode": 204 if asks else self.status,
            "responseHeaders": [
                {"name": name, "value": text} for name, text in headers.items() if text
            ],
            "body": base64.b64encode(b"" if asks else self.body).decode(),
        }


def _asked_method(request: Json) -> str:
    """Return the method that a preflight asks about, or "" for any other request."""
    return str(request["headers"].get("Access-Control-Request-Method", ""))


def _split(requests: str) -> tuple[str, str]:
    found = re.match("([A-Z]+) (.*)", requests)
    return (found[1], found[2]) if found else ("", requests)


def _fits(requests: str, method: str, url: str) -> bool:
    wanted, pattern = _split(requests)
    place, _, query = pattern.partition("?")
    glob = re.escape(place.removesuffix("/")).replace(r"\*", ".*")
    if place.startswith("/"):  # A path, on any host.
        glob = rf"\w+://[^/]*{glob}"
    elif "://" not in place:  # The end of a path, or a host.
        host = glob.replace(".*", "[^/]*")
        glob = rf".*[./]{glob}|\w+://([^/]*\.)?{host}(:\d+)?(/.*)?"
    elif "/" not in place.partition("://")[2]:
        glob += "(/.*)?"
    written, _, sent = url.partition("?")
    pairs = parse_qsl(sent, keep_blank_values=True)
    pairs += [(name, "*") for name, _ in pairs]
    return (
        wanted in ("", method)
        and set(parse_qsl(query, keep_blank_values=True)) <= set(pairs)
        and any(re.fullmatch(f"({glob})/?", u) for u in (written, unquote(written)))
    )


class Network:
    """The rules of one test, the latest first."""

    def __init__(self) -> None:
        self.rules: list[Rule] = []
        self._decided: deque[tuple[str, str, float, bool]] = deque(maxlen=500)

    def end(self, requests: str = "") -> bool:
        """End the rules for some requests, or all, and tell whether there were any."""
        (method, address), found = _split(requests), False
        for rule in self.rules:
            own, at = _split(rule.requests)
            same = address in ("", at) and (not method or own in ("", method))
            if same and not rule.ended:
                rule.ended = found = True
        return found

    def decide(self, request: Json, *, offline: bool) -> tuple[float, str, Json]:
        """Return how long to delay a request, and the command that then completes it."""
        asked, url = _asked_method(request), request["url"]
        method = asked or request["method"]
        rules = [] if offline else self.rules
        fitting = [r for r in rules if not r.ended and _fits(r.requests, method, url)]
        delay = next((rule for rule in fitting if rule.seconds and not asked), None)
        answer = next((rule for rule in fitting if not rule.seconds), None)
        for rule in filter(None, (delay, answer)):
            rule.used = rule.used or not asked
        self._decided.append((method, url, time.time(), offline or bool(answer)))
        seconds = delay.seconds if delay else 0
        if answer and answer.status:
            return seconds, "Fetch.fulfillRequest", answer.reply(request)
        if offline or answer:
            reason = "InternetDisconnected" if offline else "Failed"
            return seconds, "Fetch.failRequest", {"errorReason": reason}
        return seconds, "Fetch.continueRequest", {}

    def mocked(self) -> list[Json]:
        """List the requests to the addresses that were ever mocked, for the engine."""
        decided = self._decided.copy()
        urls = {url for _, url, _, staged in decided if staged}
        return [
            {"method": method, "url": url, "at": at * 1000, "staged": own}
            for method, url, at, own in decided
            if url in urls
        ]

    def unused(self) -> str:
        """Name a mock or delay that no request has met, or return ""."""
        idle = (r for r in self.rules if not r.used and (r.status or r.seconds))
        return next((rule.requests for rule in idle), "")
