"""Values worked out apart from Fieldhouse, checked on real results through the commands."""

import csv
import datetime as dt
import io

import pytest
from django.core.management import call_command

from rankings.models.league import League
from rankings.publishing.publish import publish

pytestmark = pytest.mark.django_db


def table_of(real_data, name, sport, **when):
    if not League.objects.exists():
        folder = real_data / name
        call_command("import_games", name, folder / "games.csv", sport=sport, teams=str(folder / "teams.csv"))
        publish(League.objects.get().pk)
    output = io.StringIO()
    call_command("export_rankings", name, stdout=output, **when)
    return list(csv.DictReader(io.StringIO(output.getvalue())))


def test_college_basketball_on_selection_sunday_2025(real_data):
    table = table_of(real_data, "ncaa-men", "basketball", date=dt.date(2025, 3, 16))
    duke = {"wins": 31, "losses": 3, "aasm_hca": 28.853, "sos": 8.584, "last_week": 29.695, "aasm": 30.650}
    duke |= {"asm": 20.794, "aps": 82.706, "apa": 61.912, "hca": 2.973, "sigma": 10.456}
    assert [row["team"] for row in table[:3]] == ["Duke", "Auburn", "Houston"]
    assert {key: float(table[0][key]) for key in duke} == pytest.approx(duke, abs=0.001)
    assert [float(row["aasm_hca"]) for row in table[1:3]] == pytest.approx([28.179, 26.999], abs=0.001)
    final = {row["team"]: float(row["elo"]) for row in table_of(real_data, "ncaa-men", "basketball")}
    assert [final["Florida"], final["Duke"], max(final.values())] == pytest.approx([1268.58] * 3, abs=0.01)


@pytest.mark.parametrize(
    ("name", "sport", "leader", "rating"),
    [
        ("missouri-football", "football", "Platte County", 1398.55),
        ("missouri-softball", "softball", "Kearney", 1274.00),
        ("england-soccer", "soccer", "Liverpool", 1107.25),
        ("mlb", "baseball", "MIL", 1069.92),
        ("nebraska-volleyball", "volleyball", "Elkhorn North", 1297.90),
    ],
)
def test_the_elo_leader_at_the_end_of_the_last_season(real_data, name, sport, leader, rating):
    best = max(table_of(real_data, name, sport), key=lambda row: float(row["elo"]))
    assert (best["team"], float(best["elo"])) == (leader, pytest.approx(rating, abs=0.01))
