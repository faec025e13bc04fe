"""Settings and secrets, from the environment or the nearest .env file that has them."""

import functools
import os
import re
import sys
from pathlib import Path
from urllib.parse import quote, quote_plus

ROOT = Path(__file__).resolve().parent.parent
MASK = "•••"

_ENTRY = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?([\w.]+)[ \t]*=[ \t]*"""
    r"""(?:'([^']*)'|"((?:\\.|[^"\\])*)"|(.*?)(?:[ \t]+#[^\n]*)?[ \t]*$)""",
    re.MULTILINE | re.DOTALL,
)
_ESCAPES = {"n": "\n", "r": "\r"}
_secrets: set[str] = set()


class Secret(str):
    """A string that does not show itself in a traceback."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(MASK)


@functools.cache
def _dotenv() -> dict[str, str]:
    values: dict[str, str] = {}
    for folder in reversed((ROOT, *ROOT.parents)):
        file = folder / ".env"
        if not file.is_file() or not os.access(file, os.R_OK):
            continue
        for name, single, double, bare in _ENTRY.findall(file.read_text("utf-8-sig")):
            unescaped = re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), double)
            values[name] = single or unescaped or bare
    return values


def setting(name: str) -> str | None:
    """Return a setting, or None when nothing sets it."""
    return os.environ.get(name, _dotenv().get(name))


def secret(name: str) -> str:
    """Return a setting that must exist and must stay out of reports."""
    value = setting(name)
    if value is None:
        raise LookupError(f"Set {name} in the environment or in {ROOT / '.env'}")
    if len(value.strip()) >= 3:
        _secrets.update((value, quote(value), quote_plus(value), repr(value)[1:-1]))
    return Secret(value)


def redact(text: str) -> str:
    """Hide every secret that has been read so far."""
    for value in sorted(_secrets, key=len, reverse=True):
        text = re.sub(re.escape(value), MASK, text, flags=re.IGNORECASE)
    return text


def timeout() -> float:
    """Return the seconds that a step may wait."""
    return float(setting("STEP_TIMEOUT") or 10)


def has_display() -> bool:
    """Tell whether a browser window could be shown."""
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def headless() -> bool:
    """Hide the browser unless HEADLESS is off and there is a display."""
    value = (setting("HEADLESS") or "").strip().lower()
    return value not in ("0", "false", "no", "off") or not has_display()
