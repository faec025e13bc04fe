"""Settings and secrets, from the environment or the nearest .env file that has them."""

import functools
import json
import os
import re
import sys
from pathlib import Path
from urllib.parse import quote, quote_plus

ROOT = Path(__file__).resolve().parent.parent
MASK = "•••"

_BLANK = r"[ \t\xa0\u1680\u2000-\u200b\u202f\u205f\u3000\ufeff]"
_END = rf"(?={_BLANK}*(?:#.*)?$)"
_ENTRY = re.compile(
    rf"^{_BLANK}*(?:export{_BLANK}+)?([\w.-]+){_BLANK}*(?:=|:(?= ))(?:{_BLANK}*(?:"
    r"""'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|"""
    rf"""[\u2018\u2019\u201a](.*?)[\u2018\u2019']{_END}|"""
    rf"""[\u201c\u201d\u201e](.*?)[\u201c\u201d"]{_END})|"""
    rf"(.*?)(?:{_BLANK}+#.*)?$)",
    re.MULTILINE,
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
        data = file.read_bytes()
        wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        text = data.decode("utf-16" if wide else "utf-8-sig", "replace")
        for entry in _ENTRY.findall(text.replace("\r\n", "\n")):
            name, single, double, curly_single, curly_double, bare = entry
            unescaped = re.sub(
                r'\\([\\"$nr])',
                lambda m: _ESCAPES.get(m[1], m[1]),
                double or curly_double,
            )
            values[name] = single or curly_single or unescaped or bare.strip()
    return values


def setting(name: str) -> str | None:
    """Return a setting, or None when nothing sets it."""
    return os.environ.get(name, _dotenv().get(name))


def secret(name: str) -> str:
    """Return a setting that must exist and must stay out of reports."""
    value = setting(name)
    if value is None:
        raise LookupError(f"Set {name} in the environment or in {ROOT / '.env'}")
    return Secret(conceal(value))


def with_secrets(text: str) -> str:
    """Put each secret in place of its ${NAME}. A plain $ is written $$."""
    return Secret(
        re.sub(r"\$\$|\$\{(\w+)\}", lambda m: secret(m[1]) if m[1] else "$", text)
    )


def conceal(value: str) -> str:
    """Keep a value and its encoded forms out of reports, and return it."""
    if len(value.strip()) >= 3:
        written = (str.__repr__(value), json.dumps(value, ensure_ascii=False))
        _secrets.update((value, quote(value), quote_plus(value)))
        _secrets.update(quoted[1:-1] for quoted in written)
    return value


def concealed() -> list[str]:
    """List every secret that has been read so far, the longest first."""
    return sorted(_secrets, key=len, reverse=True)


def redact(text: str) -> str:
    """Hide every secret that has been read so far."""
    for value in concealed():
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
