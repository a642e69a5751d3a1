"""Put values, styles and script into the page's template."""

import base64
import hashlib
import html
import json
from importlib.resources import files
from string import Template
from typing import Any

from plsa_cli.store.outputs import REPORT_MARK

_SCRIPTS = ("elements", "charts", "map", "topic", "trends", "search", "fit", "main")


def render(values: dict[str, Any]) -> bytes:
    """The script writes users' text only as text nodes, and the page's policy allows no other script or request."""
    style = _resource("style.css")
    script = '"use strict";\n' + "\n".join(_resource(f"{name}.js") for name in _SCRIPTS)
    data = json.dumps(values, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    page = Template(_resource("page.html")).substitute(
        mark=REPORT_MARK.decode(),
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'",
        title=html.escape(values["title"]),
        style=style,
        plain_list="".join(map(_plain_topic, values["topics"])),
        data=data.replace("<", "\\u003c"),
        script=script,
    )
    return page.encode("utf-8", "replace")


def _plain_topic(topic: dict[str, Any]) -> str:
    """For mail programs and file previews, which run no script."""
    name = html.escape(f"{topic['topic']} {topic['label'] or ''}")
    share = "" if topic["share"] is None else f" ({topic['share']:.1%})"
    return f"<p><b>{name}</b>{share} {html.escape(', '.join(topic['top']))}</p>"


def _resource(name: str) -> str:
    return files("plsa_cli.report").joinpath("assets", name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
