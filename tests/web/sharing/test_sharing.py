import datetime as dt
import re

import pytest
from icalendar import Calendar

from rankings.models.game import Status
from tests.builders import make_game, play_round_robin, rated


def test_a_calendar_has_results_utc_times_and_called_off_games(client, league, season):
    make_game(league, "Birch; Jr, High", "Ash", 60, 68, time=dt.time(19), overtimes=1)
    make_game(league, "Ash", "Cedar", date=dt.date(2025, 1, 10), status=Status.POSTPONED)
    played, postponed = Calendar.from_ical(client.get("/metro/teams/ash/calendar.ics").content).events
    assert played["summary"] == "Ash at Birch; Jr, High (W 68–60 OT)"
    assert played.start == dt.datetime(2024, 11, 5, 1, tzinfo=dt.UTC)
    assert (postponed.start, postponed["status"]) == (dt.date(2025, 1, 10), "CANCELLED")


def test_the_embed_shows_the_top_and_alone_can_be_framed(client, season):
    play_round_robin(season)
    rated(season)
    embed, share = client.get("/metro/embed/?top=2&method=aasm_hca"), client.get("/metro/share/?top=2")
    assert re.findall(r"/teams/(\w+)/", embed.text) == ["ash", "birch"]
    assert "frame-ancestors *" in embed["Content-Security-Policy"]
    assert (embed.get("X-Frame-Options"), share["X-Frame-Options"]) == (None, "DENY")
    assert "&lt;iframe src=&quot;http://testserver/metro/embed/?method=power" in share.text


@pytest.mark.parametrize("top", ["0", "51", "ten"])
def test_the_embeds_length_is_limited(client, season, top):
    assert client.get(f"/metro/embed/?top={top}").status_code == 400


def test_robots_lead_to_sitemaps_whose_every_address_works(client, league, season):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)

    def addresses_in(url):
        return re.findall("<loc>(.*?)</loc>", client.get(url).text)

    index = re.search(r"Sitemap: (\S+)", client.get("/robots.txt").text)[1]
    pages = [page for part in addresses_in(index) for page in addresses_in(part)]
    assert "http://testserver/metro/teams/ash/" in pages
    assert {client.get(page).status_code for page in pages} == {200}
