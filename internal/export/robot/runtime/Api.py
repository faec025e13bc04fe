"""The Robot Framework library for HTTP requests."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from robot.libraries.BuiltIn import BuiltIn
from robot.utils import escape

from support import api, settings
from support.api_checks import Subject
from support.api_values import Template, as_json, loosely
from support.checks import Outcome
from support.profile import DEFAULT_URL, Profile
from support.session import session_of

_PLACEHOLDER = re.compile(r"\{(\{)\}|\{([^\W\d_][^{}\s]*)\}")


class Api:
    """Requests, and checks on the last response.

    In these keywords ``{name}`` stands for the variable ``${name}``, and ``{env:NAME}``
    for a secret. Unlike Robot's own variables, they are escaped for the place that they
    go into: a URL, JSON, a JSONPath or a pattern. ``{{}`` is a plain ``{``.
    """

    ROBOT_LIBRARY_SCOPE = "TEST"

    def __init__(self) -> None:
        self._client = api.Api()
        self._remembered: dict[str, str] = {}

    def _value(self, name: str) -> str:
        if name.startswith("env:"):
            return settings.secret(name.removeprefix("env:"))
        value = BuiltIn().get_variable_value(f"${name}")
        if value is None:
            raise LookupError(f"{{{name}}} was never remembered")
        # The library's own copy knows the value's JSON type.
        typed = self._remembered.get(name)
        return typed if typed is not None and typed == value else str(value)

    def _template(self, cell: str) -> Template:
        first, *rest = _PLACEHOLDER.split(cell)
        literals, values = [first], []
        for braced, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if braced:
                literals[-1] += braced + after
            else:
                values.append(self._value(name))
                literals.append(after)
        return Template(tuple(literals), tuple(values))

    def _text(self, cell: str) -> str:
        return self._template(cell).as_text()

    def _auth(self, kind: str, cells: Iterator[str]) -> api.Auth:
        make: Callable[..., api.Auth] = getattr(api.Auth, kind.replace(" ", "_"))
        count = 1 if kind == "bearer" else 2
        return make(*[self._text(next(cells)) for _ in range(count)])

    def _subject(self, cells: Iterator[str]) -> Callable[[], Subject]:
        name = next(cells).replace(" ", "_")
        if name in ("status", "body", "milliseconds", "error"):
            return lambda: getattr(self._client, name)
        fill = self._text if name in ("header", "member") else self._template
        argument = fill(next(cells))
        return lambda: getattr(self._client, name)(argument)

    def _check(self, cells: Iterator[str]) -> Callable[[], Outcome]:
        subject, verb = self._subject(cells), next(cells).replace(" ", "_")
        expected: list[object] = []
        if verb.endswith("_json"):
            expected = [as_json(self._template(next(cells)))]
        elif verb.endswith("_loosely"):
            expected = [loosely(self._text(next(cells)))]
        elif "exist" not in verb:
            expected = [self._template(next(cells))]
        method = re.sub("_(json|loosely)$", "", verb)
        return lambda: getattr(subject(), method)(*expected)

    def _checks(self, cells: tuple[str, ...]) -> list[Callable[[], Outcome]]:
        rest = iter(cells)
        checks = [self._check(rest)]
        for joint in rest:
            if joint != "AND":
                raise ValueError(f"Expected AND after a check, got {joint!r}")
            checks.append(self._check(rest))
        return checks

    def start_client(
        self, *headers: str, url: str = DEFAULT_URL, insecure: bool = False, **rest: Any
    ) -> None:
        """Begin a test that needs no browser. The arguments are those of Start Browser."""
        named = dict(header.split(":", 1) for header in headers)
        self._client = api.Api(Profile(url, insecure=insecure, headers=named, **rest))

    def my_requests_share_cookies_with_the_browser(self) -> None:
        selenium = BuiltIn().get_library_instance("SeleniumLibrary")
        self._client = api.Api(session_of(selenium.driver).profile)
        self._client.share_cookies_with(selenium.driver)

    def i_send(self, method: str, url: str, /, *parts: str) -> None:
        """Send a request. Each part is a word, followed by its values.

        | ``query``, ``header``, ``form``, ``file`` | A name and a value |
        | ``json`` | The body |
        | ``text`` | The body and its content type |
        | ``bearer``, ``basic``, ``header key``, ``query key`` | As for `I authorize with` |
        | ``timeout`` | Seconds |
        | ``multipart``, ``anonymous``, ``no redirects``, ``repeatable`` | |
        """
        options: dict[str, Any] = {}
        cells = iter(parts)
        for part in cells:
            if part in ("query", "header", "form", "file"):
                field = (self._text(next(cells)), self._text(next(cells)))
                key = {"header": "headers", "file": "files"}.get(part, part)
                options.setdefault(key, []).append(field)
            elif part == "json":
                options[part] = self._template(next(cells))
            elif part == "text":
                options[part] = (self._text(next(cells)), self._text(next(cells)))
            elif part == "timeout":
                options[part] = float(next(cells))
            elif part == "no redirects":
                options["follow_redirects"] = False
            elif part in ("multipart", "anonymous", "repeatable"):
                options[part] = True
            else:
                options["auth"] = self._auth(part, cells)
        self._client.send(method, self._template(url), **options)

    def i_set_the_header(self, name: str, value: str, /) -> None:
        self._client.set_header(self._text(name), self._text(value))

    def i_remove_the_header(self, name: str, /) -> None:
        self._client.remove_header(self._text(name))

    def i_authorize_with(self, kind: str, /, *values: str) -> None:
        """Use a ``bearer`` token, or a name and secret for ``basic``, ``header key`` or ``query key``."""
        self._client.authorize(self._auth(kind, iter(values)))

    def i_forget_the_credentials(self) -> None:
        self._client.forget_credentials()

    def i_pause_for(self, seconds: float, /) -> None:
        self._client.pause(seconds)

    def i_expect(self, *check: str) -> None:
        """Check the last response, as in ``status  equals  200`` or ``json  $.id  equals json  7``."""
        for one in self._checks(check):
            if not (outcome := one()):
                raise AssertionError(repr(outcome))

    def i_poll_until(self, *checks: str, timeout: float | None = None) -> None:
        """Send the last request again until the checks, which ``AND`` joins, hold together."""
        if not (
            outcome := self._client.eventually(*self._checks(checks), timeout=timeout)
        ):
            raise AssertionError(repr(outcome))

    def i_read(self, *subject: str, into: str = "", secret: bool = False) -> None:
        """Put a part of the last response, such as ``json  $.id``, into a test variable."""
        found = self._subject(iter(subject))()
        value = found.read_secret() if secret else found.read()
        if into:
            self._remembered[into] = value
            BuiltIn().set_test_variable(f"${into}", escape(value))
