"""What the steps of one Gherkin scenario share."""

import re
from collections.abc import Callable

from pytest_bdd import parsers

from support.settings import secret

_PLACEHOLDER = re.compile(r"\\u([0-9a-f]{4})|\\(.)|\$\{(\w+)\}|\{([^{}\s]+)\}")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def sentence(pattern: str) -> parsers.StepParser:
    """Match a step in which each "{name}" is a quoted text that may hold \\"."""
    pieces = re.split(r'"\{([^{}]+)\}"', pattern)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = [rf'"(?P<{name}>(?:\\.|[^"\\])*)"' for name in pieces[1::2]]
    return parsers.re("".join(pieces))


class Story(dict[str, str]):
    """The values that a scenario has remembered, and its clean-up steps."""

    def __init__(self) -> None:
        super().__init__()
        self.clean_ups: list[Callable[[], None]] = []

    def fill(self, text: str) -> str:
        """Expand {value}, ${SECRET} and backslash escapes in a step's text."""

        def expand(found: re.Match[str]) -> str:
            code, escaped, hidden, name = found.groups()
            if code:
                return chr(int(code, 16))
            if escaped:
                return _ESCAPES.get(escaped) or str(escaped)
            return secret(hidden) if hidden else self[name]

        return _PLACEHOLDER.sub(expand, text)
