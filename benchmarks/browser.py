"""Someone using a league's pages, through all of Django. Each request is measured, and what leads up to it is not."""

import gzip
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.test import Client

from benchmarks.figures import elapsed
from rankings.desk.scores.rows import sides
from rankings.models.game import Game
from rankings.models.league import League
from tests.admin.forms import Form

AS_A_BROWSER = {"Host": "localhost", "Accept-Encoding": "gzip"}
AS_THE_DESK = {"Accept": "application/json"}
UNCOMPRESSED = {"Accept-Encoding": ""}

Meter = Callable[[Callable[[], object]], float]


def signed_in(user: User | None = None) -> Client:
    """As the admin, unless another user is given."""
    client = Client(headers=AS_A_BROWSER)
    user = user or User.objects.get_or_create(username="admin", is_staff=True, is_superuser=True)[0]
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def score_form(game: Game, home_score: object = 70, away_score: object = 65) -> dict[str, Any]:
    """What the desk sends for one line, with any question about a surprising score already answered."""
    scores = {"home_score": home_score, "away_score": away_score, "answer": "keep"}
    return {"game": game.pk, "sides": sides(game), "version": game.version, **scores}


class Browser:
    """Addresses may hold the names of `examples` in braces."""

    def __init__(self, client: Client, league: League, examples: dict[str, Any]) -> None:
        self.client, self.league, self.examples = client, league, examples
        self.season = league.seasons.last()
        self.meter: Meter = elapsed
        self.reading = 0.0  # the meter's, for the latest request
        self.response: Any = None

    def get(self, address: str) -> None:
        self._send(lambda: self.client.get(address.format(**self.examples)))
        assert self.response.status_code == 200, f"{address} answered {self.response.status_code}"

    def post(self, address: str, fields: dict[str, Any], headers: dict[str, str] | None = None) -> None:
        url, body = address.format(**self.examples), urlencode(fields, doseq=True)
        self._send(lambda: self.client.post(url, body, "application/x-www-form-urlencoded", headers=headers))
        assert self.response.status_code in (200, 302), f"{address} answered {self.response.status_code}"

    def upload(self, address: str, fields: dict[str, Any]) -> None:
        self._send(lambda: self.client.post(address, fields))

    def fields(self, address: str) -> dict[str, list[str]]:
        """What the last form on the page holds when it opens."""
        url = address.format(**self.examples)
        return Form(self.client, url, self.client.get(url, headers=UNCOMPRESSED)).fields

    def submit(self, address: str, changes: dict[str, Any]) -> None:
        self.post(address, self.fields(address) | changes)

    def text(self) -> str:
        return gzip.decompress(self.response.content).decode()

    def _send(self, request: Callable[[], Any]) -> None:
        self.reading = self.meter(lambda: setattr(self, "response", request()))
        self.client.cookies.pop("messages", None)  # as the page that follows would


Action = Callable[[Browser], None]
