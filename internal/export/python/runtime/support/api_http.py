"""Sending one request, and following its redirects."""

from __future__ import annotations

import ssl
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from requests.cookies import RequestsCookieJar, get_cookie_header
from requests.structures import CaseInsensitiveDict
from urllib3 import disable_warnings
from urllib3.exceptions import InsecureRequestWarning

from support.api_cookies import is_loopback
from support.profile import Profile
from support.settings import redact

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
MAX_BODY = 32 << 20
_IMPERSONAL = ("accept", "accept-encoding", "user-agent", "proxy-authorization")


class NoAnswer(AssertionError):
    """A request got no whole response."""


@dataclass(frozen=True, repr=False)
class Call:
    """A request, and how it may be sent."""

    request: requests.Request
    cookies: bool
    follow_redirects: bool
    repeatable: bool

    @property
    def url(self) -> str:
        return str(self.request.url)

    def __str__(self) -> str:
        return f"{self.request.method} {urlsplit(self.url).path or '/'}"


@dataclass(frozen=True, repr=False)
class Response:
    """What a server answered, whole."""

    call: Call
    status: int
    headers: CaseInsensitiveDict[str]
    text: str
    milliseconds: float

    def header(self, name: str) -> str | None:
        """Return a header's values, joined by commas."""
        value = self.headers.get(name)
        return value and value.encode("latin-1").decode(errors="replace")


def origin(url: str) -> str:
    """Return a URL's scheme, host and port, in one spelling."""
    parts = urlsplit(url)
    usual = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}"


class _Session(requests.Session):
    """A redirect to another origin gets none of the test's body, cookies or headers."""

    abroad = False

    def get_redirect_target(self, resp: requests.Response) -> str | None:
        target, sent = super().get_redirect_target(resp), resp.request
        # A 301 or 302 could turn a PUT or DELETE into a GET, which would look like
        # success.
        if resp.status_code < 303 and sent.method not in ("POST", *SAFE_METHODS):
            return None
        leaves = origin(urljoin(resp.url, target or "")) != origin(resp.url)
        return None if leaves and resp.status_code >= 307 and sent.body else target

    def rebuild_auth(
        self, prepared_request: requests.PreparedRequest, response: requests.Response
    ) -> None:
        self.abroad |= origin(str(prepared_request.url)) != origin(response.url)
        for name in list(prepared_request.headers):
            if self.abroad and name.lower() not in _IMPERSONAL:
                del prepared_request.headers[name]


def _prepare(call: Call, jar: RequestsCookieJar) -> requests.PreparedRequest:
    """Send the test's own Cookie header in addition to the jar's cookies."""
    request = call.request.prepare()
    own: Any = call.request.headers.get("cookie")
    if own:
        del request.headers["cookie"]
        kept = get_cookie_header(jar, request)
        request.headers["cookie"] = own + f"; {kept}".encode() if kept else own
    return request


def perform(
    call: Call, jar: RequestsCookieJar, profile: Profile, timeout: float
) -> Response:
    """Send a call once. Nothing here tries again, since it may change data."""
    with _Session() as session:
        session.cookies = call.request.cookies = jar
        session.max_redirects = 9
        session.trust_env = not is_loopback(call.url)
        if profile.proxy:
            session.proxies = {"http": profile.proxy, "https": profile.proxy}
        if profile.insecure:
            disable_warnings(InsecureRequestWarning)  # The profile asked for it.
        # The system's certificates, which darn trusts too, come before those of requests.
        trusted = ssl.get_default_verify_paths().cafile or True
        session.verify = False if profile.insecure else trusted
        started, body = time.monotonic(), bytearray()
        try:
            with session.send(
                _prepare(call, jar),
                allow_redirects=call.follow_redirects,
                timeout=timeout,
                stream=True,
            ) as reply:
                for chunk in reply.iter_content(1 << 16):
                    body += chunk
                    if len(body) > MAX_BODY or time.monotonic() - started > timeout:
                        break
        except requests.RequestException as error:
            raise NoAnswer(redact(f"{call} got no answer: {error}")) from None
    if (took := time.monotonic() - started) > timeout:
        raise NoAnswer(redact(f"{call} got no answer within {timeout:g} s"))
    if len(body) > MAX_BODY:
        raise NoAnswer(redact(f"The response to {call} is over 32 MB"))
    text = body.decode(errors="replace")
    return Response(call, reply.status_code, reply.headers, text, took * 1000)
