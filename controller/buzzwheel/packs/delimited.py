"""CSV and TSV, with whichever separator the file turns out to use."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from buzzwheel.packs.alternating import alternates, labels_stand_alone, read_alternating
from buzzwheel.packs.columns import (
    Columns,
    Row,
    find_header,
    half_header,
    later_header,
    two_columns,
)
from buzzwheel.packs.limits import MAX_COLUMNS, MAX_QUESTIONS, too_many
from buzzwheel.packs.pack import PackBuilder
from buzzwheel.packs.tables import TOP_ROWS, Table, no_table

_SEPARATORS = "\t;|,"  # Commas last: they are the likeliest to be part of a question.
_MAX_LINES_PER_ROW = 40  # Bounds how far a quote that is never closed is followed.


def read_delimited(lines: list[str], pack: PackBuilder) -> None:
    start = lines[: TOP_ROWS * _MAX_LINES_PER_ROW]
    tops = {mark: [row for row, _ in islice(_rows(start, mark), TOP_ROWS)] for mark in _SEPARATORS}
    # Where a label shares its cell with the text, commas and the like are part of that text.
    separator = next((mark for mark, top in tops.items() if labels_stand_alone(top)), "\t")
    if alternates(tops[separator]):
        read_alternating((row for row, _ in _rows(lines, separator)), "line", pack)
    else:
        _read_table(lines, tops, pack)


def _read_table(lines: list[str], tops: dict[str, list[Row]], pack: PackBuilder) -> None:
    separator, columns, top = _find_table(tops, pack.name)
    if len(lines) > MAX_QUESTIONS:  # Counting is several times quicker than reading.
        _refuse_too_many(_rows(lines, separator), columns, pack.name)
    table = Table(columns, top, pack)
    for row, unclosed in _rows(lines, separator):
        place = f"line {row.line}"
        is_title = columns.header is not None and row.line < columns.header.line
        width = table.columns.width
        if any(row.cells[width:]) and not is_title and not later_header(row):
            pack.leave_out(
                place,
                f"it has more than the table's {width} columns",
                f"Put quotes around text that contains {separator!r}",
            )
            continue
        if unclosed:
            pack.warn(place, "a quote is never closed, and is read as text", "Check the row")
        table.read(row, place)
    table.finish()


def _refuse_too_many(rows: Iterator[tuple[Row, bool]], columns: Columns, name: str) -> None:
    question, answer = columns.roles["question"], columns.roles["answer"]
    whole = (row for row, _ in rows if row.cell(question) and row.cell(answer))
    if next(islice(whole, MAX_QUESTIONS + bool(columns.header), None), None):
        raise too_many(name, MAX_QUESTIONS, "questions")


def _find_table(tops: dict[str, list[Row]], name: str) -> tuple[str, Columns, list[Row]]:
    """`tops` holds the first rows as each separator would split them."""
    for separator, top in tops.items():
        if columns := find_header(top):
            return separator, columns, top
    for top in tops.values():
        if half_header(top):
            raise no_table(name, top, "line")
    bare = {separator: found for separator, top in tops.items() if (found := two_columns(top))}
    if not bare:
        raise no_table(name, [], "line")
    separator = max(bare, key=lambda mark: bare[mark][1])
    return separator, bare[separator][0], tops[separator]


def _rows(lines: list[str], separator: str) -> Iterator[tuple[Row, bool]]:
    """Each row that has something in it, and whether it has an unclosed quote."""
    at = 0
    while at < len(lines):
        cells, taken, unclosed = lines[at].split(separator, MAX_COLUMNS), 1, False
        if '"' in lines[at]:
            source = (line + "\n" for line in lines[at : at + _MAX_LINES_PER_ROW])
            reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                # Left to itself, csv would swallow the rows that follow into this one.
                cells = _split_loosely(lines[at], separator)
                unclosed = any(cell.startswith('"') and cell.count('"') == 1 for cell in cells)
        cells = [cell.strip() for cell in cells[:MAX_COLUMNS]]
        if any(cells) and not (at == 0 and lines[0].strip('"').startswith("sep=")):
            yield Row(at + 1, cells), unclosed
        at += taken


def _split_loosely(line: str, separator: str) -> list[str]:
    """A line typed by hand: quotes enclose a cell only if they stand at both its ends."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:\\"|""|[^"])*+)" *|([^{mark}]*))(?:{mark}|$)')
    matches = islice(cell.finditer(line), MAX_COLUMNS)
    return [re.sub(r'["\\]"', '"', m[1]) if m[1] is not None else m[2] for m in matches]
