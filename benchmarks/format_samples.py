"""Save one set of texts in every format that plsa reads."""

import csv
import html
import json
import subprocess
import sys
import textwrap
import zipfile
from collections.abc import Callable
from email.message import EmailMessage
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse

# A document-term table is dense, so it holds only the commonest words.
TABLE_WORDS = 2000


def write_samples(folder: Path, texts: list[str]) -> dict[str, Path]:
    """The file or folder of each format, by its `--input-format`. Each is read without a flag."""
    folder.mkdir(parents=True, exist_ok=True)
    # XML has no way to write control characters, and a spreadsheet's cell ends at 32,767.
    texts = ["".join(filter(str.isprintable, " ".join(text.split())))[:32_767] for text in texts]
    paths = {}
    rows = [{"id": f"d{number}", "text": text} for number, text in enumerate(texts)]
    for name, write_table in TABLES.items():
        paths[name] = folder / f"table.{name}"
        write_table(paths[name], rows)
    for name, (suffix, write_document) in DOCUMENTS.items():
        paths[name] = folder / name
        paths[name].mkdir(exist_ok=True)
        for number, text in enumerate(texts):
            write_document(paths[name] / f"{number:06}.{suffix}", text)
    paths["mbox"] = folder / "mail.mbox"
    paths["mbox"].write_bytes(b"".join(b"From ann Mon Mar  3 10:00:00 2025\n%s\n" % _message(text) for text in texts))
    return paths | _write_matrices(folder, paths["jsonl"])


def write_pdf(path: Path, text: str) -> None:
    """Pages of 50 lines in Helvetica, which has only the characters of Windows-1252."""
    escapes = str.maketrans({mark: "\\" + mark for mark in "\\()"})
    lines = [line.translate(escapes) for line in textwrap.wrap(text, 90, break_on_hyphens=False)]
    pages = [lines[first : first + 50] for first in range(0, len(lines), 50)] or [[]]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 1200 842] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = "BT /F 10 Tf 14 TL 50 800 Td " + "".join(f"({line}) Tj T* " for line in page) + "ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    path.write_bytes((body + table + trailer).encode("cp1252", "replace"))


def write_epub(path: Path, *chapters: str) -> None:
    items = "".join(f'<item id="c{number}" href="c%20{number}.xhtml"/>' for number in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{number}"/>' for number in range(len(chapters)))
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="book/index.opf"/></container>')
        book.writestr("book/index.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>")
        for number, text in reversed(list(enumerate(chapters))):
            book.writestr(f"book/c {number}.xhtml", f"<html><head><title/></head><p>{html.escape(text)}</p></html>")


def _message(text: str) -> bytes:
    message = EmailMessage()
    message["From"] = "ann@example.org"
    message.set_content(text, cte="quoted-printable")
    return bytes(message)


def _write_subtitles(path: Path, text: str) -> None:
    cues = (f"\n00:01.000 --> 00:02.000\n{line}\n" for line in textwrap.wrap(text, 70, break_on_hyphens=False))
    path.write_text("WEBVTT\n" + "".join(cues), "utf-8")


def _write_xml(path: Path, text: str) -> None:
    path.write_text(f"<TEI><teiHeader>Licence</teiHeader><body><p>{html.escape(text)}</p></body></TEI>", "utf-8")


def _write_docx(path: Path, text: str) -> None:
    import docx

    document = docx.Document()
    document.add_paragraph(text)
    document.save(str(path))


def _write_html(path: Path, text: str) -> None:
    page = f"<!DOCTYPE html><style>p {{color: red}}</style><nav>Home</nav><div><p>{html.escape(text)}</p></div>"
    path.write_text(page, "utf-8")


def _write_delimited(path: Path, rows: list[dict[str, str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter="\t" if path.suffix == ".tsv" else ",")
        writer.writeheader()
        writer.writerows(rows)


def _write_xlsx(path: Path, rows: list[dict[str, str]]) -> None:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(list(rows[0]))
    for row in rows:
        sheet.append([cell.lstrip("=") for cell in row.values()])  # or it would be a formula
    book.save(path)


def _write_parquet(path: Path, rows: list[dict[str, str]]) -> None:
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)


TABLES: dict[str, Callable[[Path, list[dict[str, str]]], object]] = {
    "csv": _write_delimited,
    "tsv": _write_delimited,
    "jsonl": lambda path, rows: path.write_text("".join(json.dumps(row) + "\n" for row in rows)),
    "json": lambda path, rows: path.write_text(json.dumps(rows)),
    "xlsx": _write_xlsx,
    "parquet": _write_parquet,
}
DOCUMENTS: dict[str, tuple[str, Callable[[Path, str], object]]] = {
    "text": ("txt", lambda path, text: path.write_text(text, "utf-8")),
    "markdown": ("md", lambda path, text: path.write_text(f"---\nlayout: post\n---\n\n{text}\n", "utf-8")),
    "html": ("html", _write_html),
    "docx": ("docx", _write_docx),
    "pdf": ("pdf", write_pdf),
    "xml": ("xml", _write_xml),
    "epub": ("epub", write_epub),
    "subtitles": ("vtt", _write_subtitles),
    "eml": ("eml", lambda path, text: path.write_bytes(_message(text))),
}


def _write_matrices(folder: Path, source: Path) -> dict[str, Path]:
    # All have one stem, so counts.vocab.txt is the vocabulary of each.
    paths = {name: folder / f"counts.{name}" for name in ("npz", "mtx", "uci", "ldac", "svmlight")}
    for name in ("npz", "mtx"):
        subprocess.run([sys.executable, "-m", "plsa_cli", "vectorize", "-q", source, "-o", paths[name]], check=True)
    counts = sparse.csr_array(sparse.load_npz(paths["npz"]))
    entries = list(zip(counts.indices.tolist(), counts.data.tolist(), strict=True))
    documents = [entries[first:stop] for first, stop in pairwise(counts.indptr.tolist())]
    with paths["uci"].open("w") as uci, paths["ldac"].open("w") as ldac, paths["svmlight"].open("w") as svmlight:
        print(*counts.shape, counts.nnz, sep="\n", file=uci)
        for number, pairs in enumerate(documents, 1):
            uci.writelines(f"{number} {word + 1} {count}\n" for word, count in pairs)
            print(len(pairs), *(f"{word}:{count}" for word, count in pairs), file=ldac)
            print(0, *(f"{word + 1}:{count}" for word, count in pairs), file=svmlight)

    paths["dtm"] = folder / "terms.csv"
    commonest = np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:TABLE_WORDS])
    with np.load(paths["npz"]) as corpus, paths["dtm"].open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["doc_id", *corpus["vocabulary"][commonest]])
        for first in range(0, counts.shape[0], 1000):
            block = counts[first : first + 1000][:, commonest].toarray().tolist()
            writer.writerows([f"d{number}", *row] for number, row in enumerate(block, first))
    return paths
