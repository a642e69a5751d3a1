"""The text of HTML, XHTML and Markdown."""

import re

_NOT_CONTENT = ["script", "style", "noscript", "template", "svg", "nav", "iframe", "select", "rt", "body > footer"]
_INLINE = "a abbr b big cite code em font i mark q ruby s small span strong u wbr".split()
# Left open, each of these hides all that follows it.
_ENCLOSING = "script|style|noscript|template|svg|nav|iframe|select|rt|title|textarea|xmp|plaintext|noembed|noframes"
_SELF_CLOSED = re.compile(rf"<(?:{_ENCLOSING})\b[^<>]*/>", re.IGNORECASE)
_OPENED = re.compile(rf"<({_ENCLOSING})(?:\s[^<>]*)?>", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n((?:[\w-]+ *[:=].*\n)(?:.*\n){0,200}?)\1[ \t]*\r?\n")
_TITLE = re.compile(r"^title *[:=] *(.*)", re.MULTILINE)
_DECLARED = re.compile(rb"<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*[\"']?\s*([\w.:-]+)", re.IGNORECASE)


def declared_charset(data: bytes) -> str | None:
    """What a page or an XML file says of its own encoding."""
    match = _DECLARED.search(data, 0, 4096)
    return match[1].decode() if match else None


def html_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    # XHTML may close any tag in itself, which HTML's rules ignore.
    tree = LexborHTMLParser(_SELF_CLOSED.sub("", html))
    for node in reversed(tree.css(", ".join(_NOT_CONTENT))):
        node.decompose()
    # Inline tags may cut a word, while any other tag ends one.
    tree.unwrap_tags(_INLINE)
    tree.merge_text_nodes()
    return tree.root.text(separator="\n\n", strip=True) if tree.root else ""


def markdown_text(text: str) -> str:
    import pyromark

    text = _FRONT_MATTER.sub(lambda match: "".join(_TITLE.findall(match[2])) + "\n\n", text)
    text = _OPENED.sub(_tag_or_word, text)
    return html_text(pyromark.html(text, options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES))


def _tag_or_word(tag: re.Match[str]) -> str:
    """A tag is only mentioned, unless it starts a line and is closed, or is closed on its own line."""
    text = tag.string
    starts_a_line = not text[text.rfind("\n", 0, tag.start()) + 1 : tag.start()].strip()
    line_end = text.find("\n", tag.end())
    closing = text.find(f"</{tag[1]}", tag.end(), len(text) if starts_a_line or line_end < 0 else line_end)
    return tag[0] if closing >= 0 else f" {tag[1]} "
