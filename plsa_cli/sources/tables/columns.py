"""Judge a table from its first rows: is there a header, and which column is the text?"""

import re
from collections.abc import Mapping, Sequence
from itertools import compress
from statistics import median

from plsa_cli.runtime.errors import PlsaError, examples

_TEXT_NAMES = {
    *("text", "body", "content", "contents", "message", "review", "comment", "comments", "description", "abstract"),
    *("document", "article", "tweet", "post", "response", "answer", "feedback", "transcript", "narrative", "notes"),
    *("full_text", "texte", "texto", "testo", "tekst", "inhalt", "текст", "本文", "内容"),
}
_HEADER_NAMES = _TEXT_NAMES | set("id doc_id date year title subject label category name author".split())
_FIGURE = re.compile(r"[-+(]?[$€£]?\d[\d\s.,:/TZ+-]*%?\)?")
_ADDRESS = re.compile(r"\S*(://|@)\S*")
_OWN_ID_NAME = re.compile(r"_?(?:doc(?:ument)?[_ .-]?)?(?:id|uuid|guid)(?:_str)?", re.IGNORECASE)
_ID_NAME = re.compile(r"(?i:(?:.*[_ .-])(?:id|uuid|guid)|id[_ .-].*)|.*[a-z](?:Id|ID)")
_WORDED_DATE = re.compile(r"\b\d\d?\W+[^\W\d]{3,}\W+\d\d|[^\W\d]{3}\W+\d\d?\W+\d{4}")
_CLUTTER = re.compile(r"[,;.:()\[\]{}/]|\d+")

# How R, pandas, databases and spreadsheets write a missing value.
MISSING = frozenset(("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "NULL", "null", "\\N"))
# Prose has a mark or a number for about every 30 characters, and a list of citations or authors for every 6.
LIST_CHARACTERS = 11
PROSE_CELL = 80  # characters: a shorter cell may be a title
LONGEST_ID = 200


def is_figure(cell: str) -> bool:
    """A number, a date or a time."""
    return _FIGURE.fullmatch(cell.strip()) is not None


def has_header(first: Sequence[str], rest: Sequence[Sequence[str]]) -> bool | None:
    """Whether `first` names the columns of `rest`; None if nothing tells."""
    names = [cell.strip() for cell in first]
    body = [
        [row[place].strip() for row in rest if place < len(row) and row[place].strip()] for place in range(len(names))
    ]
    columns = [(name, cells) for name, cells in zip(names, body, strict=True) if name and cells]
    figures = [name for name, cells in columns if sum(map(is_figure, cells)) > 0.9 * len(cells)]
    # One usual name beside a sentence may be a label, as in `review,The printer jams`.
    trust_names = usual_names(names) > 1 or not any(_reads_like(name, cells) for name, cells in columns)
    if trust_names and any(
        is_text_name(name) and cells.count(name) < 2 for name, cells in zip(names, body, strict=True)
    ):
        return True
    if figures and not any(map(is_figure, figures)):
        return True
    # pandas and R leave the cell above the row names empty, and may number the other columns.
    if len(figures) > 1 and not names[0] and len(set(names)) == len(names) and len(set(body[0])) == len(rest):
        return True
    repeated = any(name in cells for name, cells in columns)
    if trust_names and not repeated and usual_names(names):
        return True
    if figures:
        # Words in a document-term matrix may be numbers, but most are not.
        return 2 * sum(map(is_figure, figures)) < len(figures)
    if repeated or any(len(name) > 200 for name in names):
        return False
    prose = [(name, median(map(len, cells))) for name, cells in columns if median(map(len, cells)) > 30]
    if prose and all(len(name) < length / 3 and len(name.split()) <= 3 for name, length in prose):
        return True
    return None


def usual_names(cells: Sequence[str]) -> int:
    """How many of the cells are names that headers often have."""
    return len(_HEADER_NAMES.intersection(cell.strip().lower() for cell in cells))


def lacks_corner(names: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether this is a matrix from R's `write.table`, whose header has no cell above the row names."""
    return bool(rows) and all(len(row) == len(names) + 1 and all(map(is_figure, row[1:])) for row in rows[:20])


def is_text_name(column: str) -> bool:
    return column.lower() in _TEXT_NAMES


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    """A column by its name, in any case, or by its number from 1."""
    wanted = wanted.strip()
    if wanted in columns:
        return wanted
    for column in columns:
        if column.casefold() == wanted.casefold():
            return column
    return columns[int(wanted) - 1] if wanted.isdecimal() and 0 < int(wanted) <= len(columns) else None


def require_column(wanted: str, columns: Sequence[str], place: str) -> str:
    column = find_column(wanted, columns)
    if column is None:
        raise PlsaError(
            f"{place}: there is no column {wanted}. The columns are: {examples(list(columns), 20) or 'none'}."
        )
    return column


def is_id_name(column: str) -> bool:
    return bool(_OWN_ID_NAME.fullmatch(column) or _ID_NAME.fullmatch(column))


def obvious_id(columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> str:
    """A column named `id`, or else the first or only one named like `ticket_id`, if its cells tell the rows apart."""
    named = list(filter(is_id_name, columns))
    own = list(filter(_OWN_ID_NAME.fullmatch, named))
    for column in own or [column for column in named if len(named) == 1 or column in columns[:1]]:
        cells = {cell for row in rows if (cell := row.get(column, "").strip())} - MISSING
        # An export may hold a few rows twice, or end in a footer.
        if len(cells) >= (0.9 if own else 1) * len(rows) and all(len(c) <= LONGEST_ID and "@" not in c for c in cells):
            return column
    return ""


def extra_header_rows(rows: Sequence[Sequence[str]]) -> int:
    """How many of the rows below a header go on describing the columns, as survey tools' questions and codes do."""
    for count in (2, 1):
        rest = rows[count:]
        if len(rest) < 2:
            continue
        cells = [cell.strip() for cell in rows[count - 1]]
        columns = [[row[place].strip() for row in rest if place < len(row)] for place in range(len(cells))]
        if all(map(_is_object, cells)) and not all(map(_is_object, rest[0])):
            return count
        is_figures = [sum(map(_is_value, column)) > 0.9 * len(rest) for column in columns]
        above = list(compress(cells, is_figures))
        words = {cell for cell in above if cell and cell not in MISSING}
        if not above or any(map(_is_value, words)) or _is_value(rows[0][0]):
            continue
        # Words, or nothing, stand where every other row has a number or a date.
        has_names = len(above) > 1 and len(words) == len(above)
        has_units = bool(words) and not max(zip(cells, columns, strict=True), key=lambda pair: len("".join(pair[1])))[0]
        is_blank = is_figures[0] and not any(above) and not any(cell.endswith((".", "!")) for cell in cells)
        names_answers = len(above) > 2 or any(is_text_name(cell.rpartition(" ")[2]) for cell in cells)
        n_recurring = sum(cell in column for cell, column in zip(cells, columns, strict=True) if cell)
        is_apart = has_names or has_units or (is_blank and names_answers and max(map(len, cells)) <= PROSE_CELL)
        if is_apart and 4 * n_recurring < sum(map(bool, cells)):
            return count
    return 0


def is_footer(cells: Sequence[str]) -> bool:
    """Whether a row holds only totals, or only a remark such as the date of an export."""
    first, rest = cells[0].strip(), [cell for cell in cells[1:] if cell.strip()]
    if re.fullmatch(r"(?i)(?:grand )?(?:totals?|sum|summe|gesamt):?", first):
        return all(map(is_figure, rest))
    return not rest and " " in first and not _is_value(first)


def prose_sizes(columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> dict[str, float]:
    """About the bytes of text in each column. Beside running prose, lists such as citations count for little."""
    sizes, lists, has_prose = {}, [], False
    for column in columns:
        cells = [cell for row in rows if (cell := row.get(column, ""))]
        sizes[column] = sum(map(_prose, cells))
        sample = " ".join(cell[:1000].rstrip(".") for cell in cells[:50])
        if LIST_CHARACTERS * len(_CLUTTER.findall(sample)) > len(sample.encode("utf-8", "replace")):
            lists.append(column)
        elif sizes[column] > (0 if is_text_name(column) else PROSE_CELL * len(cells)):
            has_prose = True
    return {
        column: size / 100 if has_prose and column in lists and not is_text_name(column) else size
        for column, size in sizes.items()
    }


def text_column(columns: Sequence[str], rows: Sequence[Mapping[str, str]], place: str) -> str:
    """The column that holds far more prose than any other, or the only close one that is named like text."""
    sizes = prose_sizes(columns, rows)
    most = max(sizes.values(), default=0)
    close = [column for column in columns if sizes[column] > 0.4 * most]
    for candidates in (
        [column for column in columns if column.lower() == "text"],
        close,
        [column for column in close if is_text_name(column)],
    ):
        if len(candidates) == 1:
            return candidates[0]
    cause = f"the text could be in {examples(close, 8)}" if close else "no column holds text in the first rows"
    raise PlsaError(f"{place}: {cause}. Choose with --text-column; repeat it to join columns.")


def _is_value(cell: str) -> bool:
    """A figure, or a date with its month's name."""
    return is_figure(cell) or (len(cell) < 40 and _WORDED_DATE.search(cell) is not None)


def _is_object(cell: str) -> bool:
    return cell.startswith('{"') and cell.endswith("}")


def _reads_like(name: str, cells: list[str]) -> bool:
    return len(name.split()) > 2 and not name.endswith("?") and 0.5 < len(name) / median(map(len, cells)) < 2


def _prose(cell: str) -> float:
    if is_figure(cell) or _ADDRESS.fullmatch(cell):
        return 0
    # Codes and names have no spaces; nor has Chinese, but that is not ASCII.
    return len(cell) / 8 if cell.isascii() and " " not in cell.strip() else len(cell.encode("utf-8", "replace"))
