"""The emails that the app sends: taken in on SMTP_PORT, or read from MAILPIT_URL."""

import functools
import logging
import time
from collections.abc import Callable
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote, urlsplit

import requests
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult, Envelope
from selenium.webdriver.remote.webdriver import WebDriver

from support import settings
from support.mail_text import Json, read_email
from support.session import session_of

# Lists the emails that have arrived from a moment on, oldest first.
Inbox = Callable[[float], list[Json]]

# How far Mailpit's clock may be from this machine's. Its Date header has whole seconds.
_MOST_SKEW = 2


def watch_for_emails(driver: WebDriver) -> None:
    """Let a test check the emails that arrive from now on."""
    session, inbox, began = session_of(driver), _inbox(), time.time()
    asked: set[str] = set()

    def describe(question: Json) -> Json:
        if question["check"]["of"] == "email":
            asked.add(question["expected"].strip().lower())
        # The page is told only of the emails that the test has asked about.
        arrived, acted = inbox(began), max(session.acted_at, session.requested_at)
        emails = [
            {**email, "fresh": email["arrived"] >= acted}
            for email in arrived
            if asked.intersection(to.lower() for to in email["to"])
        ]
        elsewhere = len(arrived) - len(emails)
        return {"emails": emails, "elsewhere": elsewhere, "app": session.base_url}

    session.describe_mail = describe


@functools.cache
def _inbox() -> Inbox:
    if address := settings.setting("MAILPIT_URL"):
        settings.conceal(urlsplit(address).password or "")
        return _Mailpit(address).since
    if port := settings.setting("SMTP_PORT"):
        return _OwnInbox(int(port)).since
    raise LookupError("Set SMTP_PORT or MAILPIT_URL, to say where emails arrive")


class _OwnInbox:
    """A mail server on loopback, which lasts as long as the process and relays nothing."""

    def __init__(self, port: int) -> None:
        self._emails: list[Json] = []
        logging.getLogger("mail.log").setLevel(logging.ERROR)
        SMTP.line_length_limit = 1 << 20
        Controller(
            self,
            hostname="127.0.0.1",
            port=port,
            server_hostname="localhost",
            ready_timeout=30,
            auth_require_tls=False,
            authenticator=lambda *_: AuthResult(success=True),
        ).start()

    async def handle_DATA(self, _server: SMTP, _session: object, sent: Envelope) -> str:
        email = read_email(sent.original_content or b"")
        number = str(len(self._emails))
        self._emails.append(
            {**email, "id": number, "to": sent.rcpt_tos, "arrived": time.time()}
        )
        return "250 OK"

    def since(self, moment: float) -> list[Json]:
        return [email for email in self._emails if email["arrived"] >= moment]


class _Mailpit:
    def __init__(self, address: str) -> None:
        self._api = address.rstrip("/") + "/api/v1/"
        self._read: dict[str, Json] = {}

    def since(self, moment: float) -> list[Json]:
        listed = self._list_back_to(moment)
        return [self._email(one) for one in reversed(listed) if _arrival(one) >= moment]

    def _list_back_to(self, moment: float, limit: int = 200) -> list[Json]:
        """List the emails, newest first, at least as far back as a moment."""
        listed: list[Json] = self._get(f"messages?limit={limit}").json()["messages"]
        if len(listed) < limit or _arrival(listed[-1]) < moment:
            return listed
        return self._list_back_to(moment, limit * 2)

    def _email(self, listed: Json) -> Json:
        if (name := listed["ID"]) not in self._read:
            email = read_email(self._get(f"message/{quote(name)}/raw").content)
            lists: list[Any] = [listed.get(kind) or [] for kind in ("To", "Cc", "Bcc")]
            email["to"] = [one["Address"] for some in lists for one in some]
            self._read[name] = {**email, "id": name, "arrived": _arrival(listed)}
        return self._read[name]

    def _get(self, path: str) -> requests.Response:
        asked = time.time()
        response = requests.get(self._api + path, timeout=30)
        response.raise_for_status()
        theirs = parsedate_to_datetime(response.headers["Date"]).timestamp()
        if not asked - _MOST_SKEW <= theirs <= time.time() + _MOST_SKEW:
            raise RuntimeError("The clocks of Mailpit and this machine differ")
        return response


def _arrival(listed: Json) -> float:
    written = listed["Created"]
    form = "%Y-%m-%dT%H:%M:%S.%f%z" if "." in written else "%Y-%m-%dT%H:%M:%S%z"
    return datetime.strptime(written, form).timestamp()
