"""Rows to questions, for every format that is a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from buzzwheel.errors import InputError
from buzzwheel.packs.alternating import alternates, read_alternating
from buzzwheel.packs.choices import named_choice, picked, split_choices
from buzzwheel.packs.columns import (
    ROUND_HEADING,
    Columns,
    Row,
    find_header,
    half_header,
    is_column_name,
    later_header,
    two_columns,
)
from buzzwheel.packs.marked import MarkedQuestion
from buzzwheel.packs.pack import SUPPORTED, PackBuilder, mixed_choices, quoted, tidy

TOP_ROWS = 100  # The header and the table's habits are looked for in this many rows.

_QUESTION_LABEL = re.compile(r"(q|question) ?\d+[.:)]?", re.I)
_ROUND_NUMBER = re.compile(r"round ?\d+[.:]?", re.I)
_FROM_ZERO_CURE = 'If 0 is the first choice, name the column "Answer (from 0)"'
_SHARED_ROLES = ("category", "points", "difficulty")

# The last row of each cell that is merged downwards, by its first row and its column.
Merges = dict[tuple[int, int], int]


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[Row]
    merges: Merges


class _Doubt(NamedTuple):
    """About the whole table, and told at this row."""

    row: Row
    cause: str
    cure: str


def read_sheets(sheets: Sequence[Sheet], pack: PackBuilder) -> None:
    """Every visible sheet of questions, in order. Several sheets are several rounds."""
    filled = [sheet for sheet in sheets if sheet.rows]
    tops = {i: sheet.rows[:TOP_ROWS] for i, sheet in enumerate(filled) if not sheet.hidden}
    alternating = {i for i, top in tops.items() if alternates(top)}
    tops = {i: top for i, top in tops.items() if i not in alternating}
    tables = {i: columns for i, top in tops.items() if (columns := find_header(top))}
    # Next to a sheet with a header, two bare columns are more likely scores or notes.
    if not tables and not alternating:
        tables = {
            i: found[0]
            for i, top in tops.items()
            if not half_header(top) and (found := two_columns(top))
        }
        if tops and not tables:
            raise no_table(pack.name, next(iter(tops.values())), "row")
    for i, sheet in enumerate(filled):
        place = f"sheet {quoted(sheet.name)}"
        first_round = sheet.name if len(tables) + len(alternating) > 1 else ""
        if sheet.hidden:
            pack.leave_out(place, "it is hidden", "Show the sheet to play it")
        elif i in alternating:
            read_alternating(sheet.rows, f"{place}, row", pack, first_round)
        elif i not in tables:
            pack.leave_out(place, "it has no Question and Answer header", "Add one to play it")
        else:
            table = Table(tables[i], tops[i], pack, first_round)
            for row in _unmerged(sheet, tables[i]):
                table.read(row, f"{place}, row {row.line}")
            table.finish()


def _unmerged(sheet: Sheet, columns: Columns) -> Iterator[Row]:
    """A merged category, say, belongs to every question beside it."""
    shared = [columns.roles[role] for role in _SHARED_ROLES if role in columns.roles]
    above: dict[int, tuple[int, str]] = {}
    for row in sheet.rows:
        for column in shared:
            last_line, text = above.get(column, (0, ""))
            if row.line <= last_line:
                row.cells.extend([""] * (column + 1 - len(row.cells)))
                row.cells[column] = text
            elif (row.line, column) in sheet.merges:
                above[column] = sheet.merges[row.line, column], row.cell(column)
        yield row


def no_table(name: str, top: Sequence[Row], unit: str) -> InputError:
    if row := half_header(top):
        return InputError.at(
            f"{name}, {unit} {row.line}",
            f"the header {quoted(', '.join(row.cells))} has no answer column",
            'Name the column of right answers "Answer"',
        )
    return InputError.at(
        name, "has neither a Question and Answer header nor just two columns", SUPPORTED
    )


class Table:
    """Reads the rows of one table, from the top down."""

    def __init__(
        self, columns: Columns, top: Sequence[Row], pack: PackBuilder, first_round: str = ""
    ) -> None:
        self.columns = columns
        self._pack = pack
        self._round = first_round
        self._by_position, self._from_zero = self._how_answers_point(top)
        self._doubt = self._doubt_about_numbers(top) if columns.header else _doubt(top, columns)
        self._marked: MarkedQuestion | None = None  # The next row may add a response to it.

    def read(self, row: Row, place: str) -> None:
        columns = self.columns
        fields = {role: row.cell(column) for role, column in columns.roles.items()}
        filled = [cell for cell in row.cells if cell]
        if self._doubt and row == self._doubt.row:
            self._pack.warn(place, self._doubt.cause, self._doubt.cure)
        if len(filled) == 1 and not fields["answer"] and ROUND_HEADING.fullmatch(filled[0]):
            self._round = filled[0]
        elif self._is_header(row):
            self._explain_header(row, place)
        elif self._is_only_numbered(row, filled):
            pass
        elif len(filled) == 2 and _ROUND_NUMBER.fullmatch(fields["question"]):
            self._round = " ".join(filled)
        elif columns.header and row.line < columns.header.line:
            if fields["question"] and fields["answer"]:
                self._pack.leave_out(
                    place, "it is above the header", "If it is a question, move it"
                )
        elif columns.header and (renamed := later_header(row)):
            self.columns = renamed
        else:
            self._add(row, place, fields)

    def finish(self) -> None:
        """Call after the last row."""
        if self._marked:
            self._marked.add_to(self._pack)
            self._marked = None

    def _explain_header(self, row: Row, place: str) -> None:
        if row == self.columns.header and self.columns.side_by_side:
            self._pack.leave_out(
                place, "a second table stands beside the first", "Move it below the first"
            )

    def _add(self, row: Row, place: str, fields: dict[str, str]) -> None:
        # People name a round on its first row only, or merge its cells, which comes to the same.
        self._round = fields["round"] = fields.get("round") or self._round
        fields.pop("choices", None)
        if not (self._marked and self._marked.goes_on_in(row, self.columns)):
            self.finish()
        if self.columns.marked:
            self._marked = self._marked or MarkedQuestion(place, fields)
            self._marked.gather(row, self.columns)
            return
        if self.columns.archive:
            fields = {role: re.sub(r"""\\(['"])""", r"\1", text) for role, text in fields.items()}
            if fields.get("points") == "0":  # A final clue, which is played for wagers.
                del fields["points"]
        choices, answer = self._choices(row), tidy(fields["answer"])
        wrong = [row.cell(column) for column in self.columns.wrong]
        if any(wrong):
            choices = mixed_choices(answer, wrong)
        elif any(choices) and answer:
            if meant := self._meant(answer, choices):
                fields["answer"] = meant
            elif self._by_position:
                cause = f"the answer {quoted(answer)} points to no choice"
                cure = "Give the number or letter of the right one"
                self._pack.leave_out(place, cause, _FROM_ZERO_CURE if answer == "0" else cure)
                return
            else:
                cause = f"the answer {quoted(answer)} is not one of the choices"
                self._pack.warn(place, cause, "Check that one of them is right")
        self._pack.add(place, choices=choices, **fields)

    def _meant(self, answer: str, choices: list[str]) -> str:
        named = named_choice(answer, choices)
        pointed = " or ".join(picked(answer, choices, self._from_zero))
        if self._by_position:
            return pointed or named
        return named or ("" if answer[0].isdigit() else pointed)

    def _choices(self, row: Row) -> list[str]:
        """Blank choices keep their places, since an answer may count them."""
        cells = [row.cell(column) for column in self.columns.choices]
        if "choices" in self.columns.roles:
            text = row.cell(self.columns.roles["choices"])
            if "|" in text or ";" in text or not any(cells[1:]):
                return split_choices(text)
        return [tidy(cell) for cell in cells]

    def _how_answers_point(self, top: Sequence[Row]) -> tuple[bool, bool]:
        """Whether answers give their choice's place, and whether they count from 0.

        Settled for the whole table, because in one row "2" could be a choice or its number.
        """
        answers, by_number = self._answers(top), self.columns.answers_by_number
        as_text = 0 if by_number else sum(bool(named_choice(*answer)) for answer in answers)
        from_one, from_zero = (
            sum(bool(picked(*answer, zero)) for answer in answers) for zero in (False, True)
        )
        by_position = by_number or max(from_one, from_zero) > as_text
        return by_position, self.columns.from_zero or from_zero > max(from_one, as_text)

    def _doubt_about_numbers(self, top: Sequence[Row]) -> _Doubt | None:
        header = self.columns.header
        if not header or self.columns.from_zero:
            return None
        if self._from_zero:
            cause = "an answer is 0, so choices are counted from 0"
            return _Doubt(header, cause, "Check the answers, or use letters")
        # A number that only fits when counted from 1 settles the matter.
        fits = [
            picked(answer, choices, from_zero=True)
            for answer, choices in self._answers(top)
            if answer.isdecimal() and picked(answer, choices)
        ]
        if self.columns.by_index and fits and all(fits):
            cause = "an index may count from 0, but no answer is 0, so 1 is read as the first"
            return _Doubt(header, cause, 'Name the column "Answer (from 0)" or "Answer (from 1)"')
        return None

    def _answers(self, top: Sequence[Row]) -> list[tuple[str, list[str]]]:
        """Each with its choices."""
        return [
            (tidy(row.cell(self.columns.roles["answer"])), self._choices(row))
            for row in top
            if not self._is_header(row)
        ]

    def _is_header(self, row: Row) -> bool:
        """The header itself, or a copy of it further down."""
        header, roles = self.columns.header, self.columns.roles
        return header is not None and all(
            row.cell(roles[role]) == header.cell(roles[role]) for role in ("question", "answer")
        )

    def _is_only_numbered(self, row: Row, filled: list[str]) -> bool:
        """An unused row of a template."""
        numbered = len(filled) == 1 and filled[0] == row.cells[0] and filled[0].isdecimal()
        return numbered and 0 not in self.columns.roles.values()


def _doubt(top: Sequence[Row], columns: Columns) -> _Doubt | None:
    """Whether two bare columns may be something other than questions and their answers."""
    question, answer = columns.roles["question"], columns.roles["answer"]
    first, *rest = rows = [row for row in top if row.cell(question) and row.cell(answer)]
    asking, answers_asking = (
        sum(row.cell(column).endswith("?") for row in rows) for column in (question, answer)
    )
    labels = sum(
        bool(_QUESTION_LABEL.fullmatch(row.cell(i))) for row in rows for i in (question, answer)
    )
    cause = f"{quoted(first.cell(question))} is read as a question"
    if labels > 1 or (answers_asking > 1 and not asking):
        cure = "If a column holds labels, put each answer beside its question, under a header"
        return _Doubt(first, cause, cure)
    is_brief = len(first.cell(question).split()) <= 2 and not first.cell(question).endswith("?")
    names_columns = is_column_name(first.cell(question)) and is_column_name(first.cell(answer))
    if names_columns or (is_brief and asking == len(rest) > 1):
        return _Doubt(first, cause, 'If it is a heading, write "Question" and "Answer"')
    return None
