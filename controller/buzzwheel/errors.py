"""The one error that means "your input needs mending", as opposed to a bug of ours."""

import shlex
import sys
from typing import NamedTuple, Self


class Problem(NamedTuple):
    """Where the input is wrong, why, and what to do. Cause and cure have no full stop."""

    place: str
    cause: str
    cure: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}. {self.cure}."


class InputError(Exception):
    """Bad input. The command line prints it and exits with status 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems

    @classmethod
    def at(cls, place: object, cause: str, cure: str) -> Self:
        return cls(Problem(str(place), cause, cure))

    @classmethod
    def unreadable(cls, file: object, error: OSError) -> Self:
        return cls.at(file, f"cannot be read ({error.strerror})", "Check its name and permissions")

    @classmethod
    def unwritable(
        cls, file: object, error: OSError, cure: str = "Name a file in a folder you may write to"
    ) -> Self:
        return cls.at(file, f"cannot be written ({error.strerror})", cure)


def pip_install(package: str) -> str:
    """The command for a cure. A bare `pip` would be the system's, and miss this environment."""
    return shlex.join([sys.executable, "-m", "pip", "install", package])
