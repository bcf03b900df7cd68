"""A draw as an admin types it: a line for each team, with or without its seed, under headings such as `East:`."""

import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from rankings.models.bracket import Entry
from rankings.models.league import League
from rankings.models.team import name_key
from rankings.scores.brackets import Line

SEEDED = re.compile(r"\(?([0-9]{1,3})[.)]?\s+(.+)")


def read_draw(league: League, text: str) -> list[Line]:
    """A team without a seed takes the next one."""
    ids, lines, unknown = league.team_ids_by_name(), [], []
    region, seed = "", 0
    for row in filter(None, map(str.strip, text.splitlines())):
        seeded = SEEDED.fullmatch(row)
        if name_key(row) in ids:  # first, since a name may begin with a number
            seed += 1
            lines.append(Line(region, seed, ids[name_key(row)]))
        elif seeded and name_key(seeded[2]) in ids:
            seed = int(seeded[1])
            lines.append(Line(region, seed, ids[name_key(seeded[2])]))
        elif row.endswith(":"):
            region, seed = row.removesuffix(":").strip(), 0
        else:
            unknown.append(f"“{seeded[2] if seeded else row}”")
    if unknown:
        raise ValidationError(f"{league} has no team called {', '.join(unknown)}. A region's name ends with a colon.")
    return lines


def write_draw(entries: Iterable[Entry]) -> str:
    rows, region = [], ""
    for entry in entries:
        if entry.region != region:
            region = entry.region
            rows += ["", f"{region}:"]
        rows.append(f"{entry.seed}. {entry.team.name}")
    return "\n".join(rows).strip()
