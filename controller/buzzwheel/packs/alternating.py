"""Questions and answers on alternate rows, each behind a label such as "Q1" or "Answer:"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from buzzwheel.packs.columns import ROUND_HEADING, Row
from buzzwheel.packs.pack import PackBuilder, quoted

_LABEL = re.compile(
    r"(?:(q|qn|question)|a|ans|answer) ?#?(\d{1,6})?(?:[.:)]?$|[.:)]| [-–] |(?<=\d) )\s*", re.I
)


class _Labelled(NamedTuple):
    asks: bool
    number: str
    texts: list[str]  # One, in a sound row.


def _labelled(row: Row) -> _Labelled | None:
    first, *rest = filter(None, row.cells)
    if not (label := _LABEL.match(first)):
        return None
    texts = list(filter(None, [first[label.end() :], *rest]))
    return _Labelled(bool(label[1]), (label[2] or "").lstrip("0"), texts)


def alternates(top: Sequence[Row]) -> bool:
    """Whether most rows are a labelled question or the labelled answer below one."""
    pairs = sum(
        bool(above and below and above.asks and not below.asks and below.texts)
        for above, below in pairwise(map(_labelled, top))
    )
    return 2 * pairs > len(top) / 2


def labels_stand_alone(top: Sequence[Row]) -> bool:
    """Whether they have a column to themselves."""
    return sum(bool(_LABEL.fullmatch(row.cells[0])) for row in top) > len(top) / 2


def read_alternating(
    rows: Iterable[Row], unit: str, pack: PackBuilder, first_round: str = ""
) -> None:
    """`unit` is what a place has before its number, such as "line"."""
    round = first_round
    for row, answer in _paired(rows):
        place, question = f"{unit} {row.line}", _labelled(row)
        text = " ".join(filter(None, row.cells))
        if not question and ROUND_HEADING.fullmatch(text):
            round = text
        elif not question or not question.asks:
            cause = f"{quoted(text)} is neither a question nor the answer below one"
            pack.leave_out(place, cause, 'Start questions with "Q:" and answers with "A:"')
        elif answer and question.number and answer.number not in ("", question.number):
            cause = f"question {question.number} is followed by answer {answer.number}"
            pack.leave_out(place, cause, "Put each answer below its question")
        elif len(question.texts) > 1 or (answer and len(answer.texts) > 1):
            cause = "the question or its answer fills more than one cell"
            pack.leave_out(place, cause, "Join the cells, or put quotes around the text")
        else:
            answer_text = "".join(answer.texts) if answer else ""
            pack.add(place, "".join(question.texts), answer_text, round=round)


def _paired(rows: Iterable[Row]) -> Iterator[tuple[Row, _Labelled | None]]:
    """Each question's row with the answer below it, and every other row by itself."""
    question_row = None
    for row in rows:
        label = _labelled(row)
        if question_row and label and not label.asks:
            yield question_row, label
            question_row = None
            continue
        if question_row:
            yield question_row, None
        question_row = row if label and label.asks else None
        if not question_row:
            yield row, None
    if question_row:
        yield question_row, None
