"""Remove what stands in running text and is no part of it: tags, entities, addresses and handles.

No pattern here matches a NUL, so many short texts can be joined by NULs and treated at once.
"""

import html
import re
import string

_TAG = re.compile(
    r"<(?:/?[A-Za-z][A-Za-z0-9]*(?:\s+[\w:-]+\s*=[^<>\0]{0,2000})?\s*/?|!--[^<>\0]{0,2000}--|![Dd][^<>\0]{0,200})>"
)
_SCRIPT = re.compile(r"<(script|style)\b[^<>\0]{0,2000}>[^\0]{0,100000}?</\1>")
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,8};)")
# Each starts with a literal, which `re` finds quickly. What stands before it is trimmed afterwards.
_URL_TAIL = re.compile(r"://[!#-;=?-~]+")
_WWW = re.compile(r"www\.[\w-]+\.[!#-;=?-~]+", re.ASCII)
_MAIL_TAIL = re.compile(r"@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
_SITE = r"(?:com|org|net|edu|gov)\b(?:/[!#-;=?-~]*)?"
_SITE_TAIL = re.compile(rf"\.{_SITE}")
_SITE_TAIL_BUT_DOTNET = re.compile(rf"\.(?=[cneog])(?<=\w\.)(?<!\b(?i:asp|ado)\.)(?<!\b(?i:vb)\.){_SITE}")
_INNER_DOT = re.compile(r"\.(?! )(?:com|org|net|edu|gov|js|N[eE][tT]|J[sS]|(?<=www\.))")
_CUT_LINK = re.compile(r"ht(?<![A-Za-z]ht)(?:tps?:/{0,2}|t(?:ps?)?(?=…|\.\.\.)|(?=…))")
_ATTACHMENT = re.compile(r"\n(?:M[ -`]{60}(?<![A-Z .]{30})|[A-Za-z0-9+/]{60,}=*)(?=\n)")
_ADDRESS_CHARACTERS = string.ascii_letters + string.digits + "._%+-!"
_RETWEET = re.compile(r"RT(?<!\wRT):? ?(?=@)")
# Chinese has no space to end a handle, so there it needs one, or a colon.
_MENTION = re.compile(r"@(?<![A-Za-z0-9]@)(?:[0-9A-Za-z_\u00c0-\u052f]+|[\w-]{2,20}(?=[:：\s\0]|$))")


def remove_markup(text: str, is_current: bool, mentions: bool) -> tuple[str, bool]:
    """Each leaves a punctuation mark. Only by the `is_current` rules do cut links go, and does .NET stay.

    Also says whether the text may have a dot inside a word, since it takes a pass over it to find out.
    """
    mark = "," if is_current else "."
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape("&" + entity[1]), text)
    if "#" in text:
        text = text.replace(" #39;", "'")  # an entity whose ampersand a feed has blanked
    if "<" in text:
        text = text.replace("<br />", mark)  # often the only tag, and much quicker to find than any
    if "<" in text:
        text = _TAG.sub(mark, _SCRIPT.sub(mark, text) if "</s" in text else text)
    if ":" in text:
        text = _cut(_URL_TAIL, text, string.ascii_letters, mark)
    if is_current and ("htt" in text or "…" in text):
        text = _CUT_LINK.sub(mark, text)
    if "@" in text:
        text = _cut(_MAIL_TAIL, text, _ADDRESS_CHARACTERS, mark)
        if mentions and "@" in text:
            text = _MENTION.sub(mark, _RETWEET.sub("", text) if "RT" in text else text)
    # A site's bare name, as in "Amazon.com", is a word.
    if has_dots := bool(_INNER_DOT.search(text)):
        text = _WWW.sub(mark, text) if "www." in text else text
        text = (_SITE_TAIL_BUT_DOTNET if is_current else _SITE_TAIL).sub(mark, text)
    return _ATTACHMENT.sub("\n", text) if "\n" in text else text, has_dots


def _cut(tail: re.Pattern[str], text: str, head_characters: str, mark: str) -> str:
    *parts, last = tail.split(text)
    return mark.join([*(part.rstrip(head_characters) for part in parts), last])
