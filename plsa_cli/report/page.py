"""Put values, styles and script into the page's template."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from string import Template
from typing import Any

from plsa_cli.store.outputs import REPORT_MARK

_STYLES = ("base", "overview", "topic", "charts", "print")
_SCRIPTS = (
    *("elements", "address", "saving", "charts", "bars", "map", "matching", "search"),
    *("words", "trends", "comparison", "overview", "topic", "fit", "main"),
)
# Mail and chat programs pass a page of 3 MB. The rest of that is for the script, the styles and the plain list.
MAX_VALUE_BYTES = 2_750_000


def render(values: dict[str, Any]) -> bytes:
    """The script writes users' text only as text nodes, and the page's policy allows no other script or request."""
    style = "\n".join(_resource(f"{name}.css") for name in _STYLES)
    script = '"use strict";\n' + "\n".join(_resource(f"{name}.js") for name in _SCRIPTS)
    page = Template(_resource("page.html")).substitute(
        mark=REPORT_MARK.decode(),
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'",
        title=html.escape(values["title"]),
        style=style,
        plain_list="".join(map(_plain_topic, values["topics"])),
        data=_json(values),
        script=script,
    )
    return page.encode("utf-8", "replace")


def json_size(values: dict[str, Any]) -> int:
    return len(_json(values).encode("utf-8", "replace"))


def room_beside(values: dict[str, Any]) -> int:
    """The bytes that a page with these values has left for others."""
    return MAX_VALUE_BYTES - json_size(values)


def _json(values: dict[str, Any]) -> str:
    return json.dumps(values, ensure_ascii=False, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")


def _plain_topic(topic: dict[str, Any]) -> str:
    """For mail programs and file previews, which run no script."""
    name = html.escape(f"{topic['topic']} {topic['label'] or ''}")
    share = "" if topic["share"] is None else f" ({topic['share']:.1%} of the text)"
    marks = "".join(f" [{doubt['mark']}]" for doubt in topic["doubts"])
    quotation = "".join(
        f'<blockquote dir="auto">{html.escape(one["text"])}</blockquote>' for one in topic["quotations"][:1]
    )
    return f"<p><b>{name}</b>{share} <bdi>{html.escape(', '.join(topic['top']))}</bdi>{marks}</p>{quotation}"


def _resource(name: str) -> str:
    return files("plsa_cli.report").joinpath("assets", name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
