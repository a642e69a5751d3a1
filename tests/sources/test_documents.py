"""Files with a structure of their own, and files that hold many documents."""

import gzip
import io
import os
import re
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest

from benchmarks.format_samples import write_epub
from plsa_cli.sources import files
from tests.driver import ROOT
from tests.sources.saved import refusal, vectorize, write

POLISH = "<p>Źródło książki</p>"


def packed(name, **parts):
    with zipfile.ZipFile(name, "w") as package:
        for member, content in parts.items():
            package.writestr(member, content)
    return name


def message(body, headers="", subject="Re: apple"):
    return f"From: Ann <Ann@example.org>\nDate: 3 Mar 2025 10:00 +0100\nSubject: {subject}\n{headers}\n{body}\n"


def multipart(kind, *parts):
    body = "".join(f"--B\nContent-Type: {part}\n" for part in parts) + "--B--"
    return message(body, f"Content-Type: multipart/{kind}; boundary=B\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", '<?xml version="1.0"?><TEI xmlns="x"><teiHeader><p>Licence</p></teiHeader><text><front>Title</front>'
         '<body><l><hi>A</hi>p-\n <lb break="no"/>ple</l><l><fw>Head</fw><choice><sic>kafe</sic> <corr>café</corr>'
         "</choice><del>pear</del></l></body></text></TEI>"),
        ("a.xml", "<row><name>apple</name><about>c<stress>a</stress>fé</about></row>"),
        ("a.xml", "<doc>apple & café<br></doc>"),
        ("a.xml", '<!DOCTYPE doc SYSTEM "doc.dtd"><doc>apple caf&eacute;</doc>'),
        ("a", '<?xml version="1.0"?><article><front>Journal</front><body>apple<note>café</note></body></article>'),
        ("a.xhtml", '<html><head><title/><script src="a.js"/></head><body>apple café</body></html>'),
        ("a.vtt", "WEBVTT\n\nNOTE by Ann\n\nintro\n00:01.000 --> 00:02.000 align:start\n \n<v Ann>apple</v>\n\n"
         "00:02.000 --> 00:03.000\napple\n<00:02.500><c>café</c> [Music]\n"),
        ("a.srt", "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>apple</i>\r\n \r\n"
         "2\r\n00:00:02,000 --> 00:00:03,000\r\ncafé"),
        ("a.eml", message("café")),
        ("a.eml", message("", subject="=?iso-8859-1?q?caf=E9?= apple")),
        ("a.eml", message("café", "Content-Type: text/plain; charset=unheard-of\n")),
        ("a.eml", multipart("alternative", "text/plain\n\n ", "text/html\n\n<p>caf&eacute;</p>")),
        ("a.eml", multipart("mixed", "text/plain\n\nthe", "image/png\n\nAAAA", "text/plain\n\ncafé",
                            "text/plain\nContent-Disposition: attachment\n\nlog")),
    ],
)  # fmt: skip
def test_structure_is_not_words(name, content):
    assert vectorize(write(name, content), "--keep-numbers", "--language", "en").bags == ["apple café"]


def test_xml_reads_no_outside_entity():
    path = Path(write("other.txt", "plum")).resolve()
    write("a.xml", f'<!DOCTYPE d [<!ENTITY x SYSTEM "{path.as_uri()}">]><d>apple &x;</d>')
    assert "plum" not in vectorize("a.xml").vocabulary


def test_markdown_that_mentions_a_tag_keeps_its_text():
    write("a.md", "Add a <style> apple.\n\n<textarea> pear\n\n<script>\nvar x\n</script>\n\nplum")
    assert vectorize("a.md").bags == ["add apple pear plum style textarea"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.html", f"<meta charset=iso-8859-2>{POLISH}".encode("iso-8859-2"), "książki źródło"),
        ("a.html", f"<meta charset=iso-8859-2>{POLISH}".encode(), "książki źródło"),
        ("a.xml", f'<?xml version="1.0" encoding="ISO-8859-2"?>{POLISH}'.encode("iso-8859-2"), "książki źródło"),
        ("a.eml", message("cœur", "Content-Type: text/plain; charset=iso-8859-1\n").encode("cp1252"), "apple cœur"),
        ("a.eml", message("經濟", "Content-Type: text/plain; charset=gb2312\n").encode("gbk"), "apple 經濟"),
        (
            "a.eml",
            message("経済", "Content-Type: text/plain; charset=iso-2022-jp\n").encode("iso2022_jp"),
            "apple 経済",
        ),
    ],
)
def test_a_declared_charset_is_taken_as_browsers_take_it(name, content, expected):
    assert vectorize(write(name, content)).bags == [expected]


@pytest.mark.parametrize(
    "body",
    [
        "<r><t>apple</t><ptab/><t>pear</t></r>",
        "<moveFrom><r><t>pear </t></r></moveFrom><r><t>apple </t></r><moveTo><r><t>pear</t></r></moveTo>",
        "<r><txbxContent><p><r><t>pear</t></r></p></txbxContent></r><r><t>apple</t></r>",
        "<r><ruby><rt><r><t>aid</t></r></rt><rubyBase><r><t>apple pear</t></r></rubyBase></ruby></r>",
        "<r><rPr><vanish/></rPr><t>hidden</t></r><r><t>apple pear</t></r>",
    ],
)
def test_word_text_is_as_word_shows_it(body):
    packed("a.docx", **{"word/document.xml": f'<document xmlns="w"><body><p>{body}</p></body></document>'})
    assert vectorize("a.docx").bags == ["apple pear"]


def test_an_epub_is_one_book():
    write_epub(Path("a.epub"), "apple", "pear")
    assert vectorize("a.epub", "--chunk-words", 1).bags == ["apple", "pear"]


@pytest.mark.parametrize("name", ["a.mbox", "a.mbox.gz", "Inbox", "docs/Inbox"])
def test_a_mailbox_is_a_document_a_message(name):
    bodies = "pear\n\nFrom the plum\n>From a fig", "caf=C3=A9"
    headers = "Content-Transfer-Encoding: quoted-printable\n"
    data = "".join(f"From ann Mon Mar  3 10:00:00 2025\n{message(body, headers)}\n" for body in bodies).encode()
    saved = vectorize(write(name, gzip.compress(data) if name.endswith("gz") else data).split("/")[0])
    assert saved.bags == ["apple fig pear plum", "apple café"]
    assert (saved.metadata["date"][1], saved.metadata["sender"][1]) == ("2025-03-03T10:00:00+01:00", "ann@example.org")


def test_a_maildir():
    write("mail/cur/17.M1.host.png", message("cGVhcg==", "Content-Transfer-Encoding: base64\n"))
    write("mail/new/18.M2.host", message("plum"))
    write("mail/server-index", "junk")
    saved = vectorize("mail")
    assert (saved.bags, saved.metadata["sender"]) == (["apple pear", "apple plum"], ["ann@example.org"] * 2)
    assert saved.metadata["folder"] == ["", ""]


@pytest.mark.parametrize("kind", ["zip", "xztar"])
@pytest.mark.parametrize("place", [("docs", "."), (".", "docs")])
def test_an_archive_is_read_as_its_folder(kind, place):
    write("docs/a.txt", "apple")
    write("docs/x/é.html", "<p>pear")
    assert vectorize(shutil.make_archive("packed", kind, *place))[:4] == vectorize("docs")[:4]


def test_a_zipped_table_is_that_table():
    assert vectorize(packed("t.zip", **{"t.csv": "text\napple\npear\n"})).bags == ["apple", "pear"]


def test_an_archive_writes_and_reads_nothing_outside():
    outside = os.path.abspath(write("outside.txt", "plum"))
    with tarfile.open("a.tar", "w") as tar:
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, outside
        tar.addfile(link)
        for name in (outside, f"../../..{outside}"):
            entry = tarfile.TarInfo(name)
            entry.size = 5
            tar.addfile(entry, io.BytesIO(b"apple"))
    assert (vectorize("a.tar").bags, Path(outside).read_text()) == (["apple", "apple"], "plum")


def test_an_archive_obeys_the_size_limit(monkeypatch):
    monkeypatch.setattr(files, "MAX_WHOLE_BYTES", 5000)
    assert "over the limit" in refusal(packed("a.zip", a="apple " * 500, b="pear " * 500))


def test_split_on_ends_documents():
    text = "apple\npear\nEnd of Document\n\nplum\nEnd of Document\n"
    saved = vectorize(write("a.txt", text), "--split-on", "^End of Doc")
    assert (saved.ids, saved.bags) == (["1", "2"], ["apple pear", "plum"])
    write("docs/a.html", text.replace("\n", "<p>"))
    assert vectorize("docs", "--split-on", "^End").ids == ["a.html:1", "a.html:2"]
    assert vectorize("-", "--split-on", "^End", stdin=text).bags == saved.bags
    assert "no line matches" in refusal("a.txt", "--split-on", "END")


def test_the_manual_s_pattern_reads_a_chat():
    (pattern,) = re.findall(r"--line-pattern '(.*)'", (ROOT / "docs/inputs.md").read_text())
    lines = ["Ann: apple: ripe\npear", "Bob Elm: <Media omitted>", "Bob left", "Ann: This message was deleted"]
    write("chat.txt", "".join(f"13/03/2025, 9:0{n}\u202fAM - {line}\n" for n, line in enumerate(lines)))
    saved = vectorize("chat.txt", "--line-pattern", pattern)
    assert (saved.ids, saved.bags) == (["1", "3", "4", "5"], ["apple pear ripe", "", "", ""])
    assert saved.metadata == {"date": ["13/03/2025"] * 4, "sender": ["Ann", "Bob Elm", "", "Ann"]}
