"""A damaged file is read or refused in words, and nothing else. FUZZ=20 tries twenty times as many."""

import io
import re
import zipfile
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from rankings.formats.outside import read_forecasts, read_ranking
from rankings.formats.problems import BadFile
from rankings.formats.rows import read_rows
from rankings.models.imports import Import
from rankings.scores.importing.steps import CRASHED, advance, ask_for
from tests.formats.workbooks import workbook
from tests.sitewide.example import awkward
from tests.sitewide.reading import cause_of

GAMES = [
    "season,date,home,away,home_score,away_score,neutral,overtimes,stage,game,time,status,forfeited_by,best_of\n"
    "2025,2024-11-05,Ash,Elm,70,60,0,1,regular,1,19:00,final,,\n2025,2025-01-06,Elm,Fir,,,1,0,postseason,2,,forfeit,home,",
    "Date;Visitor;PTS;Home;PTS;Notes\nTue, Nov 5, 2024;Ash;61;Elm;70;OT\n13/11/2024 7:00 PM;Fir;;Ash;;PPD",
    "Date\tTeam\tOpponent\tResult\n11/15/2024\tAsh\t@ Elm\tW 70-60 (2OT)\n11/15/2024\tElm\tvs Ash\tL 60-70 (2OT)",
    "date,winner,loser,score,site\n2024-11-05T19:00:00Z,Ash,Elm,70-60,N\n45610,Fir,Elm,2-0,H",
    "2024-11-04 @Ash  70  Elm  60 O1\n2024-11-05  Fir  55 @Ash  50",
    "season,team,conference,division,rated,starting_rating\n2025,Ash,North,D1,1,1500\n2025,Elm,South,D2,0,",
]
RANKINGS = ["rank,team\n1,Ash\nT2,Elm", 'team,rating\nAsh,"1,500.5"\nElm,-3']
FORECASTS = ["date,home,away,game,source,home_margin,home_win_probability\n2024-11-05,Ash,Elm,1,Line,3.5,61%"]
CELLS = [
    *("0", "-1", "1.5", "1e999", "nan", "inf", "²", "٢", "1800", "2200", "9999", "32768", "2147483648"),
    *("@", "-", "(", '"', "'", ",", ";", "W", "T", "2OT", "99OT", "99999-1", "24:00", "#REF!"),
    *("0001-01-01", "9999-12-31", "1800-01-01", "2200-12-31", "2/29", "0001-01-01T00:00+23:59", "9999-12-31T23:59Z"),
    *("", "\0", "\n", "\ufeff", "9" * 5000, " " * 5000, "a" * 140, "ﷺ" * 140, "Ash", "date", awkward("")),
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        pieces = re.split(chance.choice([r"([,;\t\n])", r"([,;\t\n])", r"(\W)", r"(\n)"]), text)
        place = chance.randrange(0, len(pieces), 2)
        pieces[place] = chance.choice([*chance.sample(CELLS, 3), chance.choice(pieces), pieces[place] * 2])
        text = "".join(pieces)
    return text


def damaged_workbook(text, chance):
    rows = [[float(cell) if cell.isdigit() else cell for cell in line.split(",")] for line in text.split("\n")]
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(Games=rows))) as source, zipfile.ZipFile(packed, "w") as target:
        victim = chance.choice([*source.namelist(), *source.namelist()[-1:] * 6])
        for name in source.namelist():
            pieces = re.split(r'(["<>])', source.read(name).decode())
            if name == victim:
                pieces[chance.randrange(len(pieces))] = chance.choice([*CELLS, "A0", "XFD1048576", "ZZZZZZZZ1"])
            target.writestr(name, "".join(pieces))
    return packed.getvalue()


def files(texts, count, seed):
    chance = Random(seed)
    for _ in range(count):
        text, kind = chance.choice(texts), chance.random()
        if kind < 0.2:
            data = bytearray(damaged_workbook(text, chance))
        else:
            data = bytearray(damaged(text, chance).encode(chance.choice(["utf-8", "utf-16", "cp1252"]), "replace"))
        for _ in range(chance.randint(1, 4) if kind < 0.1 or kind > 0.9 else 0):
            data[chance.randrange(len(data))] = chance.randrange(256)
        yield bytes(data)


@pytest.mark.parametrize(("read", "texts"), [(read_ranking, RANKINGS), (read_forecasts, FORECASTS)])
def test_damaged_outside_files_are_read_or_refused(read, texts, effort):
    read_whole = 0
    for data in files(texts, 300 * effort, effort):
        with suppress(BadFile):
            read_whole += bool(read(data))
    assert read_whole


def test_damaged_games_and_team_lists_are_imported_or_refused(league, effort, caplog):
    outcomes, crashes = set(), {}
    for data in files(GAMES, 120 * effort, effort):
        with transaction.atomic():
            upload = Import.objects.create(league=league, name="odd.csv", data=data)
            advance(upload.pk)
            ask_for(upload, Import.State.SAVING, {})
            advance(upload.pk)
            upload.refresh_from_db()
            transaction.set_rollback(True)
        outcomes.add(upload.state)
        if upload.report.get("problems") == [CRASHED]:
            crashes[cause_of(*caplog.records[-1].exc_info)] = data[:300]
    assert not crashes, "\n".join(map(str, crashes.items()))
    assert {"done", "refused"} <= outcomes


CELL = "<c><v>1</v></c>"


@pytest.mark.parametrize(
    "rows",
    [
        f'<row>{CELL * 20}</row><row r="290000">{CELL * 21}</row>',
        f'<row>{CELL}</row><row r="400"><c r="XFC400"/>{CELL}</row>',
        '<row><c r="A1"><v>1</v></c><c r="Z290000" x="/>"><v>1</v></c></row>',
        '<row><c r="A1"><v>1</v></c><c r="Z0000000000290000"><v>1</v></c></row>',
    ],
    ids=["no addresses", "after a far empty cell", "seemingly self-closed", "leading zeros"],
)
def test_a_tiny_workbook_with_a_huge_grid_is_refused_before_the_grid_is_made(rows):
    with pytest.raises(BadFile, match="more than the limit"):
        read_rows(workbook(Games=rows))


def test_a_workbook_whose_cells_have_no_addresses_is_read():
    assert [row.cells for row in read_rows(workbook(Games=f"<row>{CELL * 2}</row>" * 2))] == [["1", "1"]] * 2


def test_a_workbook_with_a_damaged_directory_is_refused():
    data = workbook(Games=[["date"]])
    with pytest.raises(BadFile, match="not a workbook that can be read"):
        read_rows(data[:-4] + b"\x7f" + data[-3:])  # the directory's offset
