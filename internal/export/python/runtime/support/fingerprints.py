"""What each recorded element was like, so that a locator cannot find another in its place."""

import functools
import json
import re
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from support.locators import Locator, as_locator

VERSION = 1


@functools.cache
def _entries(file: Path) -> dict[str, dict[str, Any]]:
    stored = json.loads(file.read_text("utf-8"))
    if stored["version"] != VERSION:
        raise ValueError(f"{file} is newer than this code: export the tests again")
    return dict(stored["elements"])


def names_in(page: object, constant: object) -> list[str]:
    """Return the names under which a page object has a constant: LoginPage.USER_FIELD."""
    return [
        f"{owner.__name__}.{name}"
        for owner in type(page).__mro__
        for name, value in vars(owner).items()
        if value is constant
    ]


def identity(file: Path, names: Iterable[str], locator: Locator) -> dict[str, Any]:
    """Return what the engine needs to confirm an element.

    It is empty if someone has edited the locator, which is then trusted as it is.
    """
    written = as_locator(locator.origin or locator)
    for name in names:
        entry = dict(_entries(file).get(name, {"locator": None}))
        if (
            isinstance(written, Locator)
            and entry.pop("locator") == written.selector()[1]
        ):
            return dict(_filled(entry, locator.values))
    return {}


def is_declared(folder: Path, key: str) -> bool:
    """Tell whether a module in a folder still has the class and constant of a key."""
    owner, _, constant = map(re.escape, key.partition("."))
    declaration = re.compile(rf"(?ms)^class {owner}\b.*^ +{constant}\b")
    return any(declaration.search(f.read_text("utf-8")) for f in folder.glob("*.py"))


def warn_if_renamed(
    file: Path, locator: Locator, declared: Callable[[str], bool]
) -> None:
    """Warn if a locator's fingerprint is under a name that nothing has any more."""
    written = as_locator(locator.origin or locator)
    selector = written.selector()[1] if isinstance(written, Locator) else None
    for key, entry in _entries(file).items():
        if entry.get("locator") == selector and not declared(key):
            advice = f"Rename it in {file.name}, or {written} may find another element"
            warnings.warn(f"There is no {key} any more. {advice}", stacklevel=1)


def _filled(part: Any, values: tuple[str, ...]) -> Any:
    """Put the values in place of {1}, {2} and so on. A brace is written {{."""
    if isinstance(part, dict):
        return {name: _filled(inner, values) for name, inner in part.items()}
    if isinstance(part, list):
        return [_filled(inner, values) for inner in part]
    if isinstance(part, str):
        slots = {str(number): value for number, value in enumerate(values, 1)}
        return re.sub(r"\{(?:\{|(\d+)\})", lambda m: slots.get(m[1], "{"), part)
    return part
