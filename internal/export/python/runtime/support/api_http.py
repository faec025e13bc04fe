"""Sending one request, and following its redirects."""

from __future__ import annotations

import contextlib
import re
import time
from dataclasses import dataclass, replace
from urllib.parse import urldefrag, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

from urllib3 import HTTPHeaderDict, PoolManager, ProxyManager, disable_warnings
from urllib3.exceptions import HTTPError, InsecureRequestWarning

from support.api_cookies import Jar, is_loopback
from support.profile import Profile
from support.settings import redact

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
MAX_BODY = 32 << 20
MAX_REDIRECTS = 10


class NoAnswer(AssertionError):
    """A request got no whole response."""


@dataclass(frozen=True, repr=False)
class Call:
    """A request with its values filled in. Header names are in lower case."""

    method: str
    url: str
    headers: dict[str, str]
    body: bytes
    cookies: bool
    follow_redirects: bool
    repeatable: bool

    def __str__(self) -> str:
        return f"{self.method} {urlsplit(self.url).path or '/'}"


@dataclass(frozen=True, repr=False)
class Response:
    """What a server answered, whole."""

    call: Call
    status: int
    headers: HTTPHeaderDict
    text: str
    milliseconds: float = 0

    def header(self, name: str) -> str | None:
        """Return a header's values, joined by commas."""
        value = self.headers.get(name)
        return value and value.encode("latin-1").decode(errors="replace")


def origin(url: str) -> str:
    """Return a URL's scheme, host and port, in one spelling."""
    parts = urlsplit(url)
    usual = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}"


def perform(call: Call, jar: Jar, profile: Profile, timeout: float) -> Response:
    """Send a call once. Nothing here tries again, since it may change data."""
    hop, spent = call, 0.0
    for _ in range(MAX_REDIRECTS):
        try:
            response = _exchange(hop, jar, profile, timeout - spent)
        except HTTPError as error:
            raise NoAnswer(redact(f"{call} got no answer: {error}")) from None
        spent += response.milliseconds / 1000
        if spent >= timeout:
            raise NoAnswer(redact(f"{call} got no answer within {timeout:g} s"))
        if (following := _redirected(hop, response)) is None:
            return replace(response, call=call, milliseconds=spent * 1000)
        hop = following
    raise NoAnswer(redact(f"{call} was redirected more than {MAX_REDIRECTS} times"))


def _connections(url: str, profile: Profile) -> PoolManager:
    parts, proxy = urlsplit(url), profile.proxy
    if not (proxy or is_loopback(parts.hostname or "") or proxy_bypass(parts.netloc)):
        proxy = getproxies().get(parts.scheme)
    if profile.insecure:
        disable_warnings(InsecureRequestWarning)  # The profile asked for it.
    trust = "CERT_NONE" if profile.insecure else "CERT_REQUIRED"
    if not proxy:
        return PoolManager(cert_reqs=trust)
    return ProxyManager(proxy if "://" in proxy else f"http://{proxy}", cert_reqs=trust)


def _exchange(call: Call, jar: Jar, profile: Profile, timeout: float) -> Response:
    given = {name: value.encode() for name, value in call.headers.items()}
    headers = {"accept-encoding": "gzip"}
    headers |= {name: value.strip().decode("latin-1") for name, value in given.items()}
    if call.cookies and (pairs := jar.header_for(call.url)):
        headers["cookie"] = "; ".join(filter(None, [headers.get("cookie"), *pairs]))
    with _connections(call.url, profile) as connections:
        started, body = time.monotonic(), bytearray()
        reply = connections.urlopen(
            call.method,
            call.url,
            body=call.body or None,
            headers=headers,
            timeout=timeout,
            redirect=False,
            retries=False,
            preload_content=False,
        )
        with contextlib.closing(reply):
            while time.monotonic() - started < timeout and (
                chunk := reply.read1(1 << 16)
            ):
                body += chunk
                if len(body) > MAX_BODY:
                    raise NoAnswer(redact(f"The response to {call} is over 32 MB"))
        took = (time.monotonic() - started) * 1000
    if call.cookies:
        jar.receive(call.url, reply.headers.getlist("set-cookie"))
    text = body.decode(errors="replace")
    return Response(call, reply.status, reply.headers, text, took)


def _redirected(call: Call, response: Response) -> Call | None:
    """Return the call that a response asks for, if it is to be followed."""
    status, location = response.status, response.header("location")
    if status not in (301, 302, 303, 307, 308) or not location:
        return None
    url = urldefrag(urljoin(call.url, location)).url
    if not call.follow_redirects or not re.match("https?://", url):
        return None
    # A PUT or DELETE that came back as a GET would pass for having been done.
    if status in (301, 302) and call.method not in ("POST", *SAFE_METHODS):
        return None
    if status < 307 and call.method != "HEAD":
        headers = {k: v for k, v in call.headers.items() if k != "content-type"}
        call = replace(call, method="GET", body=b"", headers=headers)
    if origin(url) == origin(call.url):
        return replace(call, url=url)
    # Another origin gets no body, credential, cookie or header of the test's.
    plain = {name: call.headers[name] for name in ("accept", "user-agent")}
    return None if call.body else replace(call, url=url, headers=plain, cookies=False)
