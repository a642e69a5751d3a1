"""Strip the parts of mail and newsgroup posts that say nothing of their subject."""

import re
from collections.abc import Collection

_HEADERS = re.compile(r"(?:From \S.*\n)?(?:[A-Za-z][\w.-]*:.*\n(?:[ \t]+\S.*\n)*)+")
_SUBJECT = re.compile(r"\nSubject:[ \t]*(?:(?:re|fwd?|aw):[ \t]*)*(.*(?:\n[ \t]+\S.*)*)", re.IGNORECASE)
_QUOTED = re.compile(r"\n(?:[ \t]*(?:\w{0,4}>|[|:] )|In article <).*")
_CITATION = re.compile(r"\n[ >|:]*+(?:In article .*|.*+(?<=writes:)|.*+(?<=wrote:))")
_ATTRIBUTION = re.compile(r"\n.*(?:writes|wrote|says|said):[ \t]*$", re.MULTILINE)
_EARLIER_MESSAGE = re.compile(r"\n-+ ?Original Message ?-+", re.IGNORECASE)
_RULE = re.compile(r"\n[ \t]*(?:--|[-_=*~+]{4,})[ \t]*(?=\n)")
MAX_FOOTER_LINES = 12


def strip_mail(text: str, parts: Collection[str]) -> str:
    if "headers" in parts:
        text = _without_headers(text)
    if "quotes" in parts:
        text = _ATTRIBUTION.sub("", _QUOTED.sub("", "\n" + _EARLIER_MESSAGE.split(text, 1)[0]))[1:]
    if "footers" in parts:
        text = _without_footer(text)
    return text


def _without_headers(text: str) -> str:
    """Keep the subject, and drop the lines that say who is quoted.

    Text is mail only if it opens with header lines, From and Subject among them.
    """
    block = _HEADERS.match(text)
    if block is None:
        return text
    headers = "\n" + block[0]
    subject = _SUBJECT.search(headers)
    if subject is None or "\nFrom:" not in headers:
        return text
    body = "\n" + text[block.end() :]
    # Trying the pattern on every line would take longer than all the rest.
    last = max(body.rfind("writes:"), body.rfind("wrote:"), body.rfind("In article "))
    stop = body.find("\n", last + 1)
    return subject[1] + (_CITATION.sub("", body) if stop < 0 else _CITATION.sub("", body[:stop]) + body[stop:])


def _without_footer(text: str) -> str:
    """Cut at the first signature mark or ruled line near the end, unless that would leave no body."""
    tail = len(text.rstrip().rsplit("\n", MAX_FOOTER_LINES + 1)[0])
    rule = _RULE.search(text, tail)
    return text[: rule.start()] if rule and text[: rule.start()].strip() else text
