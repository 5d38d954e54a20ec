"""Questions whose responses are marked right or wrong in a column such as "Correct?"."""

from dataclasses import dataclass, field

from buzzwheel.packs.columns import RIGHT_MARKS, Columns, Row
from buzzwheel.packs.pack import PackBuilder, quoted, tidy

_CURE = 'Mark the one right response "yes", or delete the column of marks'


@dataclass(slots=True)
class MarkedQuestion:
    """Its responses stand side by side in one row, or on a row each."""

    place: str
    fields: dict[str, str]
    responses: list[tuple[str, str]] = field(default_factory=list)  # Each with its mark.

    def goes_on_in(self, row: Row, columns: Columns) -> bool:
        same_question = row.cell(columns.roles["question"]) in ("", self.fields["question"])
        return same_question and len(columns.marked) == 1

    def gather(self, row: Row, columns: Columns) -> None:
        for response, mark in columns.marked:
            if text := tidy(row.cell(response)):
                self.responses.append((text, row.cell(mark).lower()))

    def add_to(self, pack: PackBuilder) -> None:
        choices = [text for text, _ in self.responses]
        # An x is a tick, unless it stands beside one.
        right = [text for text, mark in self.responses if mark in RIGHT_MARKS - {"x"}]
        right = right or [text for text, mark in self.responses if mark == "x"]
        question = quoted(self.fields["question"])
        if len(right) > 1:
            pack.warn(self.place, f"{question} has {len(right)} responses marked right", _CURE)
        elif not right and len(choices) > 1:
            pack.leave_out(self.place, f"{question} has no response marked right", _CURE)
            return
        elif not right and choices and self.responses[0][1]:
            cause = f"{quoted(choices[0])} is read as the answer, though it is not marked right"
            pack.warn(self.place, cause, _CURE)
        fields = self.fields | {"answer": " or ".join(right or choices)}
        pack.add(self.place, choices=choices, **fields)
