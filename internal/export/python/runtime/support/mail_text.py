"""An email as a person reads it."""

import email.policy
import re
from typing import Any

from bs4 import BeautifulSoup, NavigableString, Tag

Json = dict[str, Any]

_UNSEEN = {"head", "title", "style", "script", "template"}
_INLINE = re.compile("a|b|code|em|font|i|small|span|strong|sub|sup|u")
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def read_email(raw: bytes) -> Json:
    """Give its sender, subject, links and text: that of the HTML, or else the plain part."""
    message = email.message_from_bytes(raw, policy=email.policy.default)
    authors = message["From"].addresses if message["From"] else ()
    body = message.get_body(("html", "plain"))
    text = body.get_content() if body else ""
    links: list[Json] = []
    if body and body.get_content_subtype() == "html":
        text = _text_of(BeautifulSoup(text, "html.parser"), links)
    return {
        "sender": [part for a in authors for part in (a.addr_spec, a.display_name)],
        "subject": str(message["Subject"] or ""),
        "text": text,
        "links": links,
    }


def _text_of(node: object, links: list[Json]) -> str:
    """Give what shows, with a line for each block, and note the links."""
    if not isinstance(node, Tag):
        # A comment is a string of a subclass.
        return re.sub(r"\s+", " ", node) if type(node) is NavigableString else ""
    hidden = node.has_attr("hidden") or _HIDING.search(str(node.get("style", "")))
    if hidden or node.name in _UNSEEN:
        return ""
    inner = "".join(_text_of(child, links) for child in node.children)
    text = f"{node.get('alt', '')}{inner}"
    if node.name == "a":
        links.append({"text": text, "url": node.get("href", "")})
    return text if _INLINE.fullmatch(node.name) else f"\n{text}\n"
