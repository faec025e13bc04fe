"""The codes that an authenticator app shows."""

import hashlib
import tempfile
import time
from pathlib import Path

import pyotp

from support.browser import Browser
from support.settings import Secret, conceal

# pytest shows the arguments of each call in a traceback, and these hold the key.
__tracebackhide__ = True


def code_for(key: str) -> str:
    """Give the code for a key or an otpauth:// address, and wait if it has been used."""
    app = _app_for(conceal(key))
    # A code that is about to run out might not last while it is typed.
    count = int(time.time() / app.interval + 0.1)
    while not _claim(app.secret, count):
        count += 1
    Browser.rest(max(count * app.interval - time.time(), 0))
    return Secret(conceal(app.generate_otp(count)))


def _app_for(key: str) -> pyotp.TOTP:
    try:
        is_address = key.startswith("otpauth:")
        app = pyotp.parse_uri(key) if is_address else pyotp.TOTP("".join(key.split()))
        if isinstance(app, pyotp.TOTP) and app.byte_secret():
            conceal(app.secret)
            return app
    except ValueError:
        pass
    raise ValueError("That is not the key of an authenticator app")


def _claim(key: str, count: int) -> bool:
    """Mark a code as used, since apps accept each only once.

    A file lets other runs see it.
    """
    digest = hashlib.sha256(f"{key.upper()} {count}".encode()).hexdigest()[:24]
    try:
        Path(tempfile.gettempdir(), f"one-time-code-{digest}").touch(0o600, False)
    except FileExistsError:
        return False
    return True
