"""Where a game was played, however a table says it: in a column, or by a mark on a name."""

import re

from rankings.formats.cells import YES_OR_NO, is_blank, keyword, read_word
from rankings.formats.records import Hints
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
        firsts, seconds = (set(table.column(side)) for side in table.sides)

        def marked(mark: re.Pattern[str], names: set[str]) -> dict[str, re.Match[str]]:
            return {name: found for name in names if (found := mark.search(name)) and not hints.is_team(name)}

        self.home_and_away = table.sides[0] == "home"
        self.hosts, self.opponents = marked(HOST_MARK, firsts), marked(MARK_ON_NAME, seconds)
        self.neutrals = marked(NEUTRAL_MARK, firsts | seconds)
        self.unmarked = "" if self.home_and_away else self._unmarked(table)

    def _unmarked(self, table: Table) -> str:
        """What a row without a mark means, which depends on how the others are marked. "" if none is."""
        if "host" in table.layout:
            return "away" if any(keyword(cell) in HOSTED for cell in table.column("host")) else "neutral"
        if self.hosts:
            return "neutral"
        return "home" if {"site", "neutral"} & set(table.layout) or self.opponents else ""

    def read(self, first: str, second: str, mark: str, host: str) -> tuple[str, str, str]:
        """Both names without their marks, and the site as the first team sees it, or "" if the file does not say.

        `mark` and `host` are the row's cells in the site and host columns.
        """
        is_neutral = first in self.neutrals or second in self.neutrals
        if found := self.hosts.get(first):
            first, mark = first[found.end() :], mark or "home"
        if self.home_and_away:
            if is_neutral:
                return NEUTRAL_MARK.sub("", first), NEUTRAL_MARK.sub("", second), "neutral"
            return first, second, "neutral" if SITES.get(keyword(mark)) == "neutral" else ""
        if found := self.opponents.get(second):
            second, mark = MARK_ON_NAME.sub("", second), mark or found[1] or found[2]
        if not is_blank(mark):
            return first, second, read_word(mark, SITES, "the site", "H, A, N or @")
        if is_blank(host):
            return first, second, self.unmarked
        hosts = SITES | HOSTED | {keyword(first): "home", keyword(second): "away"}
        return first, second, read_word(host, hosts, "the home column", "one of the two teams, or yes or no")
