"""How a file is refused."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

# Enough to fix a file in one go, and few enough to read.
PROBLEMS_LISTED = 20


class BadFile(ValueError):
    """A file that cannot be used, with one sentence per cause."""

    def __init__(self, *problems: str) -> None:
        self.problems = list(problems[:PROBLEMS_LISTED])
        if len(problems) > PROBLEMS_LISTED:
            self.problems.append(f"... and {len(problems) - PROBLEMS_LISTED:,} more.")
        super().__init__("\n".join(self.problems))


class Question(BadFile):
    """A file that can be read in more than one way. `choice` names the choice that settles it."""

    def __init__(self, choice: str, *problems: str) -> None:
        super().__init__(*problems)
        self.choice = choice


class Problems:
    """Gathers bad rows, so that one refusal can list them all."""

    def __init__(self) -> None:
        self.found: list[str] = []

    def add(self, where: str, cause: str) -> None:
        self.found.append(f"{where}: {cause}")

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a ValueError as this row's problem and carry on."""
        try:
            yield
        except ValueError as error:
            self.add(where, str(error))

    def refuse_if_any(self) -> None:
        if self.found:
            raise BadFile(*sorted(self.found, key=_place))


def _place(problem: str) -> tuple[str, int]:
    """Puts problems in the file's order, whichever check found them."""
    line = re.search(r"[Ll]ine (\d+)", problem)
    return (problem[: line.start()], int(line[1])) if line else (problem, 0)
