"""Where a game was played, however a table says it: in a column, or by a mark on a name."""

import re

from rankings.formats.cells import YES_OR_NO, is_blank, keyword, read_word
from rankings.formats.records import Hints
from rankings.formats.rows import Row
from rankings.formats.tables import Table
from rankings.formats.words import SITES

# On the second team's name, and from the first team's side: "@ Elm", "vs. Elm", "Elm (A)".
MARK_ON_NAME = re.compile(r"^(@ ?|at |[Vv][Ss]\.? |v\.? )(?=\S)| \(([HANhan])\)$")
# On the first team's name, where it is the host: "@Ash".
HOST_MARK = re.compile(r"^(?:@ ?|at )(?=\S)")
NEUTRAL_MARK = re.compile(r" \([Nn]\)$")
HOSTED = {word: "home" if yes else "away" for word, yes in YES_OR_NO.items()}


class Sites:
    def __init__(self, table: Table, hints: Hints) -> None:
        self.table, self.is_team = table, hints.is_team
        self.first, self.second = table.sides
        self.unmarked = "" if self.first == "home" else self._unmarked()

    def _unmarked(self) -> str:
        """What a row without a mark means, which depends on how the others are marked. "" if none is."""
        if "host" in self.table.layout:
            ticked = any(keyword(self.table.cell(row, "host")) in HOSTED for row in self.table.rows)
            return "away" if ticked else "neutral"
        if self._any_has(HOST_MARK, self.first):
            return "neutral"
        marked = {"site", "neutral"} & set(self.table.layout) or self._any_has(MARK_ON_NAME, self.second)
        return "home" if marked else ""

    def _any_has(self, mark: re.Pattern[str], role: str) -> bool:
        return any(self._find(mark, name) for name in {self.table.cell(row, role) for row in self.table.rows})

    def _find(self, mark: re.Pattern[str], name: str) -> re.Match[str] | None:
        found = mark.search(name)
        return None if found and self.is_team(name) else found

    def read(self, row: Row, first: str, second: str) -> tuple[str, str, str]:
        """Both names without their marks, and the site as the first team sees it, or "" if the file does not say."""
        mark = self.table.cell(row, "site")
        if host := self._find(HOST_MARK, first):
            first, mark = first[host.end() :], mark or "home"
        if self.first == "home":
            if self._find(NEUTRAL_MARK, first) or self._find(NEUTRAL_MARK, second):
                return NEUTRAL_MARK.sub("", first), NEUTRAL_MARK.sub("", second), "neutral"
            return first, second, "neutral" if SITES.get(keyword(mark)) == "neutral" else ""
        if found := self._find(MARK_ON_NAME, second):
            second, mark = MARK_ON_NAME.sub("", second), mark or found[1] or found[2]
        if not is_blank(mark):
            return first, second, read_word(mark, SITES, "the site", "H, A, N or @")
        if is_blank(cell := self.table.cell(row, "host")):
            return first, second, self.unmarked
        hosts = SITES | HOSTED | {keyword(first): "home", keyword(second): "away"}
        return first, second, read_word(cell, hosts, "the home column", "one of the two teams, or yes or no")
