"""Works out what each column of a table holds, from the names that people give them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from buzzwheel.packs.pack import NOT_TICKS, TICKS

# For each role, the likeliest name first: "Correct answer" wins over "Response".
_NAMES = {
    "question": "question, question text, question title, clue, prompt, q, qs, qn, ques, statement,"
    " frage, pregunta, pergunta, domanda, vraag, front, term, trivia, text",
    "answer": "correct answer, right answer, answer, answer text, correct response, correct option,"
    " correct choice, correct ans, correct letter, correct, solution, response, ans, a, as,"
    " answer key, accepted answer, expected answer, model answer,"
    " correct answer index, correct option index, correct index, answer index,"
    " true or false, true false, t f, richtige antwort, antwort, losung, bonne reponse, reponse,"
    " respuesta correcta, respuesta, resposta, risposta, antwoord, back, definition, key",
    "category": "category, categories, category name, cat, subject, topic, theme, kategorie,"
    " categorie, categoria",
    "round": "round, round name, round title, round number, round no, rnd, section, runde, ronde,"
    " ronda",
    "points": "point, point value, points available, pts, clue value, value, score, mark, worth,"
    " punkte, puntos",
    "difficulty": "difficulty, difficulty level, level, diff",
    "bargain": "bargain, instant bargain, bargain flag, is bargain",
    "choices": "choice, option, multiple choice, answer choice, answer option, alternative",
}
_ROLES = {
    name + plural: (role, rank)
    for role, names in _NAMES.items()
    for rank, name in enumerate(names.split(", "))
    for plural in ("", "s")
    if len(name) > 1 or not plural
}
_CHOICE = re.compile(
    r"(a|ans|answer|response|opt|alternative|(answer )?(choice|option)) ?(\d\d?|[a-h])"
)
_CHOICE_MARK = re.compile(r"[a-h0-8]")
_FROM_ZERO = re.compile(r"\b((0|zero)[-_ ]?(based|index)|(from|at) (0|zero)\b|0 ?([-–=]|to) ?\w\b)")
_MARKS = re.compile(r"(is )?(correct|right)( ?\d\d?| [a-h])?")
_FILLER = re.compile(r"^((the|your|quiz|trivia|round \d+) )+")
_WRONG = re.compile(r"(wrong|incorrect|distractor|false)( ?(answer|option|choice))?s?( ?\w)?")
_REMARK = re.compile(r"(?<!^)[(\[]|\s[-–]\s")  # As in Kahoot's "Question - max 120 characters".
_RUNNING_NUMBER = re.compile(r"Q?\d+[.)]?")
_KAHOOT_ANSWER = "correct answer(s)"
_LONGEST_NAME = 200

ROUND_HEADING = re.compile(r"round\b[^?]{1,60}", re.I)
RIGHT_MARKS = TICKS | {"correct", "right"}
_ALL_MARKS = RIGHT_MARKS | NOT_TICKS | {"incorrect", "wrong", "✗", "✘"}


class Row(NamedTuple):
    """A row with something in it. Cells are stripped."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(slots=True)
class Columns:
    roles: dict[str, int]
    choices: list[int] = field(default_factory=list)
    wrong: list[int] = field(default_factory=list)
    marked: list[tuple[int, int]] = field(default_factory=list)  # A response, and its "Correct?".
    header: Row | None = None
    width: int = 0
    answers_by_number: bool = False  # The answer "2" means the second choice, whatever they are.
    from_zero: bool = False  # The header says that choices are counted from 0.
    by_index: bool = False  # It calls the answer an index, which may count from either.
    archive: bool = False
    side_by_side: bool = False  # There is another table to its right.


def plain_name(heading: str) -> str:
    """Lower-case words, without accents, punctuation, a leading filler or a trailing remark."""
    if len(heading) > _LONGEST_NAME:
        return ""
    heading = _REMARK.split(heading)[0].replace("#", " number")
    heading = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading)
    letters = (c for c in unicodedata.normalize("NFKD", heading) if unicodedata.category(c) != "Mn")
    return _FILLER.sub("", " ".join(re.findall(r"[^\W_]+", "".join(letters).lower())))


def named_columns(row: Row, below: Sequence[Row] = ()) -> Columns:
    """The columns that this row would name, if it were the header."""
    names = [plain_name(cell) for cell in row.cells]
    choices = _choice_columns(row, names)
    columns = Columns({}, choices, header=row, width=len(names))
    known = []
    for column, name in enumerate(names):
        if _WRONG.fullmatch(name):
            columns.wrong.append(column)
        elif name in _ROLES and not (name == "a" and column in choices):
            role, rank = _ROLES[name]
            counts = role == "question" and _holds_running_numbers(below, column)
            known.append((role, counts, rank, bool(_REMARK.search(row.cells[column])), column))
    for role, *_, column in sorted(known):
        columns.roles.setdefault(role, column)
    answers = [column for role, *_, column in sorted(known) if role == "answer"]
    _find_marks(columns, names, answers, below)
    if "question" in columns.roles and "answer" in columns.roles:
        question, answer = columns.roles["question"], columns.roles["answer"]
        heading = row.cells[answer].lower()
        says_zero = bool(_FROM_ZERO.search(heading))
        has_choice_zero = bool(choices and re.fullmatch(r"\D*0", names[choices[0]]))
        columns.from_zero = says_zero or has_choice_zero
        columns.by_index = "index" in heading and "1" not in heading
        columns.answers_by_number = says_zero or "index" in heading or _KAHOOT_ANSWER in heading
        columns.side_by_side = min(names.count(names[question]), names.count(names[answer])) > 1
        columns.archive = "clue value" in names or {"comments", "air date"} <= set(names)
        if columns.archive and (names[question], names[answer]) == ("question", "answer"):
            columns.roles |= {"question": answer, "answer": question}
    return columns


def _choice_columns(row: Row, names: list[str]) -> list[int]:
    """Those that hold one choice each."""
    marked = {"a", "b"} <= set(names) or {"1", "2"} <= set(names)  # Then A is not the answer.
    numbered = [
        column
        for column, name in enumerate(names)
        if _CHOICE.fullmatch(name) or (marked and _CHOICE_MARK.fullmatch(name))
    ]
    # One name for several columns: repeated, or merged over them up to the next name.
    shared = [i for i, name in enumerate(names) if name in _ROLES and _ROLES[name][0] == "choices"]
    if len(shared) == 1:
        blank = takewhile(lambda i: not row.cells[i], range(shared[0] + 1, len(names)))
        shared += blank
    return numbered or (shared if len(shared) > 1 else [])


def _find_marks(
    columns: Columns, names: list[str], answers: list[int], below: Sequence[Row]
) -> None:
    """Beside responses, a "Correct?" column of yes and no is not the answer, but points to it."""
    marks = [i for i, name in enumerate(names) if _MARKS.fullmatch(name) and _holds_marks(below, i)]
    if not marks:
        return
    lone_choice = [i for i, name in enumerate(names) if name in ("choice", "option")]
    answers = [i for i in answers if i not in marks] or lone_choice
    answers = [i for i in answers if any(row.cell(i) for row in below)]
    responses = columns.choices or sorted(answers)
    choices_in_a_cell = columns.roles.get("choices") not in (None, *responses)
    is_used = any(row.cell(i) for row in below for i in marks)
    if len(responses) == len(marks) and is_used and not (choices_in_a_cell or columns.wrong):
        columns.marked = list(zip(responses, marks, strict=True))
        columns.roles["answer"] = responses[0]
    elif answers:
        columns.roles["answer"] = answers[0]


def _holds_marks(rows: Sequence[Row], column: int) -> bool:
    filled = [cell.lower() for row in rows if (cell := row.cell(column))]
    return sum(cell not in _ALL_MARKS for cell in filled) * 4 <= len(filled)


def _holds_running_numbers(rows: Sequence[Row], column: int) -> bool:
    return sum(bool(_RUNNING_NUMBER.fullmatch(row.cell(column))) for row in rows) * 2 > len(rows)


def is_column_name(text: str) -> bool:
    return len(text) > 1 and plain_name(text) in _ROLES


def find_header(rows: Sequence[Row]) -> Columns | None:
    """The first row that names a question and an answer column. Titles may stand above it."""
    for at, row in enumerate(rows):
        columns = named_columns(row, rows[at + 1 :])
        if "question" in columns.roles and "answer" in columns.roles:
            return columns
    return None


def later_header(row: Row) -> Columns | None:
    """One among the questions must say so outright, since "Front, Back" could be one of them."""
    text = "".join(row.cells).lower()
    if "question" not in text or "answer" not in text or not (columns := find_header([row])):
        return None
    outright = all(
        role in row.cells[columns.roles[role]].lower() for role in ("question", "answer")
    )
    return columns if outright else None


def half_header(rows: Sequence[Row]) -> Row | None:
    """A header that names the question column but no answer column."""
    row = next((row for row in rows if sum(map(bool, row.cells)) > 1), None)
    if row is None or any(cell.endswith("?") for cell in row.cells):
        return None  # Among questions, "Q" or "Front" is somebody's answer.
    return row if "question" in named_columns(row).roles else None


def two_columns(rows: Sequence[Row]) -> tuple[Columns, int] | None:
    """Question and answer without a header, perhaps numbered; and how many rows fit that."""
    shapes = Counter(tuple(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    wide = [(shape, count) for shape, count in shapes.most_common() if len(shape) > 1]
    if not wide or wide[0][1] * 2 < len(rows):
        return None
    shape, count = wide[0]
    numbered = sum(bool(_RUNNING_NUMBER.fullmatch(row.cell(shape[0]))) for row in rows) >= count
    if len(shape) != 2 + numbered:
        return None
    question, answer = shape[-2:]
    asking = [sum(row.cell(column).endswith("?") for row in rows) for column in shape[-2:]]
    if asking[0] == 0 and asking[1] * 2 > count:
        question, answer = answer, question
    return Columns({"question": question, "answer": answer}, width=shape[-1] + 1), count
