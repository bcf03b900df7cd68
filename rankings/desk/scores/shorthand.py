"""What may be typed in a score box. Letters act only with Enter, so a stray key changes nothing."""

import re
from dataclasses import replace

from django.core.exceptions import ValidationError

from rankings.models.inbox import Ending
from rankings.scores.entry import Entry

BOX = re.compile(r"(?P<score>[0-9]{1,4})?\s*(?:(?:\s(?P<count>[0-9]{1,2})\s*)?(?P<ot>ot))?\s*(?P<word>so?|[fpcr])?")
OVERTIME_BUTTON = re.compile(r"overtimes_([0-9]{1,2})")
WORDS = {"f": "{side}_forfeit", "s": "{side}_shootout", "p": "postponed", "c": "cancelled", "r": "really_played"}


def read_entry(home_box: str, away_box: str, action: str = "") -> Entry:
    """The two boxes, and the button that was pressed if it was not Save."""
    home, away = _read_box(home_box, "home"), _read_box(away_box, "away")
    if home.ending and away.ending and home.ending != away.ending:
        raise ValidationError("The two boxes say different things. Put the letter in only one of them.")
    overtimes = away.overtimes if home.overtimes is None else home.overtimes
    entry = Entry(home.home_score, away.home_score, overtimes, home.ending or away.ending)
    if pressed := OVERTIME_BUTTON.fullmatch(action):
        return replace(entry, overtimes=int(pressed[1]))
    if action not in Ending.values:
        raise ValidationError("That is not something that the desk can do. Reload the page.")
    return replace(entry, ending=action or entry.ending)


def _read_box(text: str, side: str) -> Entry:
    """With the box's number as the home score, whichever side it is."""
    if not (found := BOX.fullmatch(text.strip().lower())):
        raise ValidationError(f"“{text}” is not a score. Type a whole number, such as 28, or 28 ot for overtime.")
    return Entry(
        home_score=int(found["score"]) if found["score"] else None,
        overtimes=int(found["count"] or 1) if found["ot"] else None,
        ending=WORDS[found["word"][0]].format(side=side) if found["word"] else "",
    )
