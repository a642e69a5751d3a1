"""E-mail: one message, or the many in a mailbox."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from typing import Any

from plsa_cli.sources.files import BLOCK_BYTES, File, UnreadableError, decode, open_bytes
from plsa_cli.sources.folders.web import html_text
from plsa_cli.sources.formats import MAILBOX_LINE

_REPLY = re.compile(r"^(?:\s*(?:re|fwd?|aw|wg|sv)\s*:)+\s*", re.IGNORECASE)
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)


def read_message(data: bytes, file: File, encoding: str | None) -> tuple[str, dict[str, str]]:
    """The subject and the body, and the columns `date` and `sender`."""
    try:
        message = message_from_bytes(data)
        body = _body(message, file, encoding)
    except RecursionError as error:
        raise UnreadableError(f"{file.name}: the message's parts are nested too deeply.") from error
    subject, sender = (_header(message.get(name, ""), file, encoding) for name in ("subject", "from"))
    date = ""
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(str(message.get("date", ""))).isoformat()
    address = parseaddr(str(message.get("from", "")))[1]
    columns = {"date": date, "sender": address.lower() if re.fullmatch(r"\S+@\S+", address) else sender}
    return f"{_REPLY.sub('', subject)}\n\n{body}".replace("\r\n", "\n"), columns


def mailbox_messages(file: File) -> Iterator[bytes]:
    """Unlike the module `mailbox`, this streams a compressed file, and a sentence that starts "From" cuts nothing."""
    message = bytearray()
    with open_bytes(file) as stream:
        while line := stream.readline(BLOCK_BYTES):
            if line.startswith(b"From ") and MAILBOX_LINE.match(line):
                if message.strip():
                    yield _ESCAPED.sub(rb"\1", message)
                message.clear()
            else:
                message += line
                if len(message) % BLOCK_BYTES < len(line):
                    file.check_room("a message", len(message), 4)
    if message.strip():
        yield _ESCAPED.sub(rb"\1", message)


def _body(part: Message, file: File, encoding: str | None) -> str:
    """Every part that a mail program would show as text. Of alternatives, the plainest that says anything."""
    payload: Any = part.get_payload() if part.is_multipart() else part.get_payload(decode=True)
    if part.get_content_disposition() == "attachment":
        return ""
    if part.get_content_type() == "multipart/alternative" and part.is_multipart():
        texts = [_body(one, file, encoding) for one in payload]
        # Some senders put only "view this in a browser" in the plain part.
        return next((text for text in texts if 4 * len(text.strip()) > max(map(len, texts))), "")
    if part.is_multipart():
        return "\n\n".join(filter(None, (_body(one, file, encoding) for one in payload)))
    if part.get_content_type() not in ("text/plain", "text/html") and part.get_content_maintype() != "multipart":
        return ""
    text = _decoded(payload or b"", part.get_content_charset(), file, encoding)
    return html_text(text) if part.get_content_subtype() == "html" else text


def _header(value: Any, file: File, encoding: str | None) -> str:
    try:
        parts = decode_header(value)
    except HeaderParseError:
        return str(value)
    texts = (part if isinstance(part, str) else _decoded(part, charset, file, encoding) for part, charset in parts)
    return " ".join("".join(texts).split())


def _decoded(data: bytes, charset: str | None, file: File, encoding: str | None) -> str:
    """`--encoding` is for the parts that name none. One part that is not text does not cost a mailbox."""
    with suppress(UnreadableError):
        return decode(data, file, None if charset else encoding, charset, errors="replace")
    return ""
