"""What every question file becomes, and the checks that all formats share."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from buzzwheel.errors import InputError, Problem
from buzzwheel.packs.limits import (
    MAX_CHOICES,
    MAX_POINTS,
    MAX_QUESTIONS,
    MAX_TEXT_LENGTH,
    MAX_WARNINGS,
    too_many,
)
from buzzwheel.rules.setup import Difficulty, Question

SUPPORTED = (
    "Use CSV, TSV, xlsx or ods with a Question and an Answer column (Kahoot's template too),"
    " Open Trivia DB JSON or OpenTriviaQA text"
)
TICKS = frozenset({"yes", "y", "true", "t", "1", "x", "*", "✓", "✔"})
NOT_TICKS = frozenset({"", "no", "n", "false", "f", "0", "-"})

_DIFFICULTY_WORDS: dict[Difficulty, str] = {
    "easy": "easy e 1 low simple beginner",
    "medium": "medium m 2 med middle moderate normal average intermediate",
    "hard": "hard h 3 high difficult tough expert advanced",
}
_DIFFICULTIES = {word: level for level, text in _DIFFICULTY_WORDS.items() for word in text.split()}
_POINTS = re.compile(
    r"[$£€+]? ?(\d{1,3}(?:[,.' ]\d{3}){1,2}|\d{1,9})(?:[.,]00?)? ?(?:[$£€]|pts?\.?|points?)?", re.I
)
_FORMULA_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)|Err:\d{3}")
# Colour codes, control characters, lone surrogates, and invisible marks that pasting leaves.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\ufeff]"
)


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    questions: tuple[Question, ...]
    warnings: tuple[str, ...] = ()  # Each names its place, such as a row that was left out.


def tidy(text: str) -> str:
    """One line of printable text. Past the limit it is cut, but stays too long to be accepted."""
    if not text:
        return text
    if len(text) > MAX_TEXT_LENGTH:
        return _UNPRINTABLE.sub("", text[:MAX_TEXT_LENGTH]).ljust(MAX_TEXT_LENGTH) + "…"
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).strip()


def quoted(text: str) -> str:
    """Enough of a user's text to recognise it in a message."""
    text = tidy(text)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def mixed_choices(answer: str, wrong: Iterable[str]) -> list[str]:
    """The choices in an order that does not give the answer away."""
    choices = sorted({tidy(choice) for choice in (answer, *wrong)} - {""}, key=str.casefold)
    return choices[::-1] if [choice.lower() for choice in choices] == ["false", "true"] else choices


class PackBuilder:
    """Collects a file's questions, and a warning for everything that is not taken as written."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._questions: list[Question] = []
        self._warnings: list[Problem] = []
        self._odd_values: set[str] = set()

    def warn(self, place: str, cause: str, cure: str) -> None:
        if len(self._warnings) == MAX_WARNINGS:
            cause = f"has more than the limit of {MAX_WARNINGS:,} bad rows"
            raise InputError(Problem(self.name, cause, "Mend them"), self._warnings[0])
        self._warnings.append(Problem(f"{self.name}, {place}", cause, cure))

    def leave_out(self, place: str, cause: str, cure: str) -> None:
        self.warn(place, f"{cause}, so it is left out", cure)

    def add(
        self,
        place: str,
        question: str = "",
        answer: str = "",
        choices: Iterable[str] = (),
        category: str = "",
        round: str = "",
        points: str = "",
        difficulty: str = "",
        bargain: str = "",
    ) -> None:
        question, answer, category, round = map(tidy, (question, answer, category, round))
        shown = tuple(filter(None, map(tidy, choices)))
        if fault := _fault(question, answer, shown, (category, round)):
            self.leave_out(place, *fault)
            return
        if len(self._questions) == MAX_QUESTIONS:
            raise too_many(self.name, MAX_QUESTIONS, "questions")
        self._questions.append(
            Question(
                question,
                answer,
                category,
                round,
                self._points(place, tidy(points)),
                self._difficulty(place, tidy(difficulty)),
                shown if len(shown) > 1 else (),
                self._bargain(place, tidy(bargain)),
            )
        )

    def finish(self) -> Pack:
        if not self._questions:
            cure = "Mend the rows below" if self._warnings else SUPPORTED
            raise InputError(Problem(self.name, "has no questions", cure), *self._warnings[:10])
        return Pack(self.name, tuple(self._questions), tuple(map(str, self._warnings)))

    def _points(self, place: str, text: str) -> int | None:
        if match := _POINTS.fullmatch(text):
            points = int(re.sub(r"\D", "", match[1]))
            if points <= MAX_POINTS:
                return points
        if text:
            self._ignore(place, "points", text, f"Use a whole number from 0 to {MAX_POINTS:,}")
        return None

    def _difficulty(self, place: str, text: str) -> Difficulty | None:
        difficulty = _DIFFICULTIES.get(text.lower())
        if text and not difficulty:
            self._ignore(place, "difficulty", text, "Use easy, medium or hard")
        return difficulty

    def _bargain(self, place: str, text: str) -> bool:
        word = text.lower()
        ticked = word in TICKS or word == "bargain"
        if not ticked and word not in NOT_TICKS:
            self._ignore(place, "bargain", text, "Use yes or no")
        return ticked

    def _ignore(self, place: str, column: str, text: str, cure: str) -> None:
        cause = f"{quoted(text)} under {column} is ignored, here and in any later row"
        if cause not in self._odd_values:
            self._odd_values.add(cause)
            self.warn(place, cause, cure)


def _fault(
    question: str, answer: str, choices: tuple[str, ...], labels: tuple[str, ...]
) -> tuple[str, str] | None:
    """The cause and cure, if this cannot be asked."""
    if not question:
        return "there is no question", "Add one, or delete the row"
    if not answer:
        return f"{quoted(question)} has no answer", "Add one, or delete the row"
    if max(map(len, (question, answer, *choices, *labels))) > MAX_TEXT_LENGTH:
        return f"{quoted(question)} has a text over {MAX_TEXT_LENGTH:,} characters", "Shorten it"
    if len(choices) > MAX_CHOICES:
        return f"{quoted(question)} has over {MAX_CHOICES} choices", "Remove some"
    for text in (question, answer):
        if _FORMULA_ERROR.fullmatch(text):
            return f"a formula failed with {text}", "Type the text in its place"
    return None
