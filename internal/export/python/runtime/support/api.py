"""A test's HTTP client: its requests, and the checks on the last response."""

from __future__ import annotations

import contextlib
import mimetypes
import re
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict
from urllib.parse import unquote, urljoin, urlsplit

from requests import Request
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.remote.webdriver import WebDriver
from typing_extensions import Unpack  # Selenium depends on it.

from support import api_subjects as subjects
from support import settings
from support.api_checks import Subject, names_credential
from support.api_cookies import browser_jar, new_jar
from support.api_http import SAFE_METHODS, Call, NoAnswer, Response, origin, perform
from support.api_values import Template, Text
from support.browser import Browser
from support.checks import Outcome
from support.profile import Profile

Fields = Mapping[str, str] | Sequence[tuple[str, str]]


@dataclass(frozen=True, repr=False)
class Auth:
    """A credential, and the header or query parameter that carries it."""

    name: str
    value: str
    in_query: bool = False

    @staticmethod
    def basic(user: str, password: str) -> Auth:
        token = b64encode(f"{user}:{settings.conceal(password)}".encode()).decode()
        return Auth("authorization", f"Basic {settings.conceal(token)}")

    @staticmethod
    def bearer(token: str) -> Auth:
        return Auth("authorization", f"Bearer {settings.conceal(token)}")

    @staticmethod
    def header_key(name: str, key: str) -> Auth:
        return Auth(name.lower(), settings.conceal(key))

    @staticmethod
    def query_key(name: str, key: str) -> Auth:
        return Auth(name, settings.conceal(key), in_query=True)


class Options(TypedDict, total=False):
    """What a request may have besides its method and address."""

    query: Fields
    headers: Fields
    json: Text
    text: tuple[str, str]
    """A body and its content type."""
    form: Fields
    files: Fields
    """Paths from the project's folder."""
    multipart: bool
    auth: Auth
    anonymous: bool
    """Leave out the test's credentials and cookies."""
    follow_redirects: bool
    repeatable: bool
    """It may be sent again, by `eventually` and until the server answers."""
    timeout: float


def _pairs(fields: Fields) -> list[tuple[str, str]]:
    return list(fields.items() if isinstance(fields, Mapping) else fields)


def _parts(options: Options) -> list[tuple[str, Any]]:
    """List the fields and files of a multipart body."""
    parts: list[tuple[str, Any]] = []
    parts += [(name, (None, text)) for name, text in _pairs(options.get("form", ()))]
    for name, path in _pairs(options.get("files", ())):
        file = settings.ROOT / path
        kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
        parts.append((name, (file.name, file.read_bytes(), kind)))
    return parts


def _body(options: Options) -> tuple[dict[str, Any], dict[str, str]]:
    """Return a request's body as arguments, and any header that it needs."""
    if "json" in options:
        text, kind = Template.of(options["json"]).as_json(), "application/json"
    elif "text" in options:
        text, kind = options["text"]
    elif options.get("multipart") or "files" in options:
        return {"files": _parts(options)}, {}
    else:
        return {"data": _pairs(options.get("form", ()))}, {}
    return {"data": text.encode()}, {"content-type": kind}


def _repeat(attempt: Callable[[], Outcome], seconds: float) -> Outcome:
    deadline, gap = time.monotonic() + seconds, 0.05
    while True:
        try:
            outcome = attempt()
        except NoAnswer as error:
            outcome = Outcome(False, str(error))
        if outcome or (left := deadline - time.monotonic()) <= 0:
            return outcome
        threading.Event().wait(min(gap, left))
        gap = min(2 * gap, 1)


class Api:
    """Sends requests, and keeps their cookies, credentials and last response."""

    def __init__(self, profile: Profile | None = None) -> None:
        self._profile = profile or Profile()
        self._base = settings.setting("BASE_URL") or self._profile.url
        self._app_headers = {
            name.lower(): value for name, value in self._profile.all_headers().items()
        }
        if self._profile.locale:
            self._app_headers["accept-language"] = self._profile.locale
        self._headers: dict[str, str] = {}
        self._auth: Auth | None = None
        self._jar = new_jar()
        self._driver: WebDriver | None = None
        self._browser: Browser | None = None
        self._response: Response | None = None
        self.clean_ups = contextlib.ExitStack()

    def share_cookies_with(self, driver: WebDriver) -> None:
        """Use the browser's cookies from now on."""
        self._driver, self._browser = driver, Browser(driver, settings.timeout())

    def afterwards(self, clean_up: Callable[[], None]) -> None:
        """Decorate a function that must run when the test ends, however it ends."""
        self.clean_ups.callback(clean_up)

    # Requests

    def get(self, url: Text, **options: Unpack[Options]) -> None:
        self.send("GET", url, **options)

    def post(self, url: Text, **options: Unpack[Options]) -> None:
        self.send("POST", url, **options)

    def put(self, url: Text, **options: Unpack[Options]) -> None:
        self.send("PUT", url, **options)

    def patch(self, url: Text, **options: Unpack[Options]) -> None:
        self.send("PATCH", url, **options)

    def delete(self, url: Text, **options: Unpack[Options]) -> None:
        self.send("DELETE", url, **options)

    def send(self, method: str, url: Text, **options: Unpack[Options]) -> None:
        """Send a request to a URL, or to a path under the base URL."""
        self._response = None
        call = self._prepare(method, Template.of(url), options)
        seconds = options.get("timeout", settings.timeout())
        self._await_page()
        if self._browser and method not in ("GET", "HEAD"):
            self._browser.session.requested_at = time.time()

        def attempt() -> Outcome:
            self._perform(call, seconds)
            return Outcome(True, str(call))

        if not (outcome := _repeat(attempt, seconds if call.repeatable else 0)):
            raise NoAnswer(repr(outcome))

    def _perform(self, call: Call, seconds: float) -> None:
        with contextlib.ExitStack() as stack:
            jar = self._jar if call.cookies else new_jar()
            if call.cookies and self._driver:
                jar = stack.enter_context(browser_jar(self._driver, call.url))
            self._response = perform(call, jar, self._profile, seconds)

    def _await_page(self) -> None:
        """Let the page finish what it was asked to do, which may set a cookie."""
        if self._browser and not self._browser.dialog():
            with contextlib.suppress(TimeoutException):
                self._browser.settle()

    def _prepare(self, method: str, address: Template, options: Options) -> Call:
        parts = urlsplit(urljoin(self._base, address.as_url()))
        bare = parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="")
        if not re.match("https?://", url := bare.geturl()):
            raise ValueError(settings.redact(f"{url!r} is not an http or https URL"))
        self._base = self._base or origin(url)
        own, anonymous = origin(url) == origin(self._base), options.get("anonymous")
        # Treat a host that came from a response like a redirect: send it no
        # credentials.
        trusted = own or not address.host_is_remembered()

        body, body_headers = _body(options)
        agent = self._profile.user_agent or "api-tests"
        headers = {"accept": "application/json, */*", "user-agent": agent}
        headers |= {"accept-encoding": "gzip"} | body_headers
        kept = (self._app_headers if own else {}) | (self._headers if trusted else {})
        headers |= _without_credentials(kept) if anonymous else kept

        auths = [self._auth if trusted and not anonymous else None]
        if "auth" in options:
            auths = [options["auth"]]
        elif parts.password is not None:
            user, password = unquote(parts.username or ""), unquote(parts.password)
            auths.append(Auth.basic(user, password))
        query = _pairs(options.get("query", ()))
        for auth in filter(None, auths):
            if auth.in_query:
                query.append((auth.name, auth.value))
            else:
                headers[auth.name] = auth.value
        headers |= {k.lower(): v for k, v in _pairs(options.get("headers", ()))}
        if re.search(r"[\x00-\x08\n-\x1f\x7f]", "".join(headers.values())):
            raise ValueError("A header cannot hold a control character")
        encoded: Any = {name: text.strip().encode() for name, text in headers.items()}
        return Call(
            Request(method, url, encoded, params=query, **body),
            cookies=trusted and not anonymous,
            follow_redirects=options.get("follow_redirects", True),
            repeatable=options.get("repeatable", False),
        )

    def eventually(
        self, *checks: Callable[[], Outcome], timeout: float | None = None
    ) -> Outcome:
        """Send the last request again until the checks hold on one response."""
        call, seconds = self.response.call, timeout or settings.timeout()
        if call.request.method not in SAFE_METHODS and not call.repeatable:
            raise ValueError(f"Waiting would send {call} again, which may change data")
        stale = False

        def attempt() -> Outcome:
            nonlocal stale
            if stale:
                self._perform(call, seconds)
            stale = True
            return min((check() for check in checks), key=bool)

        return _repeat(attempt, seconds)

    def pause(self, seconds: float) -> None:
        """Wait for a fixed time. Actions and checks already wait by themselves."""
        threading.Event().wait(seconds)

    # Headers and credentials for later requests

    def set_header(self, name: str, value: str) -> None:
        """Add a header, or remove it if the value is empty."""
        name = name.lower()
        self._headers[name] = value
        if not value:
            del self._headers[name]
        if self._auth and name == self._auth.name == "authorization":
            self._auth = None

    def remove_header(self, name: str) -> None:
        self.set_header(name, "")

    def authorize(self, auth: Auth) -> None:
        self._auth = auth

    def forget_credentials(self) -> None:
        """Drop the credential, the headers that hold one, and all cookies."""
        self._auth = None
        self._headers = _without_credentials(self._headers)
        self._app_headers = _without_credentials(self._app_headers)
        self._await_page()
        self._jar.clear()
        if self._driver:
            self._driver.execute_cdp_cmd("Storage.clearCookies", {})

    # The last response

    @property
    def response(self) -> Response:
        if self._response is None:
            raise LookupError("No request has been answered")
        return self._response

    @property
    def status(self) -> Subject:
        return subjects.Status(self.response, "status")

    @property
    def body(self) -> Subject:
        return subjects.Body(self.response, "body")

    @property
    def milliseconds(self) -> Subject:
        return subjects.Duration(self.response, "time in milliseconds")

    @property
    def error(self) -> Subject:
        return subjects.Error(self.response, "report of an error")

    def header(self, name: str) -> Subject:
        return subjects.Header(self.response, name)

    def member(self, words: str) -> Subject:
        return subjects.Member(self.response, words)

    def json(self, path: Text) -> Subject:
        return subjects.Json(self.response, path)

    def length_of(self, path: Text) -> Subject:
        return subjects.Length(self.response, path, "length")

    def item_count(self, path: Text) -> Subject:
        return subjects.ItemCount(self.response, path, "number of items")

    def type_of(self, path: Text) -> Subject:
        return subjects.Type(self.response, path, "type")


def _without_credentials(headers: dict[str, str]) -> dict[str, str]:
    return {k: v for k, v in headers.items() if not names_credential(k)}
