import datetime as dt
from urllib.request import urlopen

import pytest
from django.urls import reverse
from django.utils import timezone

from rankings.demo import leagues
from rankings.demo.extras import add_extras
from rankings.demo.plans import PLANS
from rankings.models.game import Status
from rankings.models.league import League
from rankings.models.team import School
from rankings.publishing.publish import publish
from tests.builders import make_league


@pytest.mark.parametrize("today", ["2026-12-31", "2028-02-29", "2027-07-04"])
def test_a_demo_season_is_part_played_on_any_day(db, monkeypatch, today):
    monkeypatch.setattr(timezone, "now", lambda: dt.datetime.fromisoformat(f"{today}T18:00Z"))
    monkeypatch.setattr(leagues, "PLANS", [plan for plan in PLANS if plan.sport == "football"])
    (league,) = leagues.load_demo()
    publish(league.pk)
    add_extras(league)
    *past, current = league.seasons.all()
    assert len(past) == 2
    assert 0.5 < current.games.results().count() / current.games.count() < 0.9
    assert not current.games.filter(status=Status.SCHEDULED, date__lt=today).exists()
    assert current.brackets.exists()


def test_one_action_removes_the_demo_and_nothing_else(admin_client, monkeypatch):
    monkeypatch.setattr(leagues, "PLANS", PLANS[2:4])
    leagues.load_demo()
    own = make_league()
    assert School.objects.exists()
    assert "High School Football" in admin_client.get(reverse("remove_demo")).text
    admin_client.post(reverse("remove_demo"))
    assert (list(League.objects.all()), School.objects.count()) == ([own], 0)


def test_the_demo_and_the_password_come_with_the_first_start_only(site):
    home = urlopen(site.start("--demo").url).read().decode()
    assert all(plan.name in home for plan in PLANS)
    assert "simulated" in home.lower()
    site.stop()
    site.run("shell", "-c", "from rankings.demo.leagues import remove_demo; remove_demo()")
    assert "College Basketball" not in urlopen(site.start("--demo").url).read().decode()
    assert site.log.read_text().count("Password:") == 1
