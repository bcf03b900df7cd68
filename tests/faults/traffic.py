"""Scorekeepers at the desk and a fan reading the table, over HTTP, with a record of all that they were told."""

import itertools
import json
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

import urllib3

from tests.processes import wait_for

TOKEN = "t" * 32  # Django asks only that the cookie and the header agree
PAUSE_SECONDS = 0.1
GIVE_UP_SECONDS = 120
SHARE_OF_NEW_GAMES = 0.25  # the other saves are corrections
NO_ANSWER = 0


class Answer(NamedTuple):
    method: str
    status: int
    seconds: float
    text: str


class Traffic:
    def __init__(self, url, session, names, unplayed, seed):
        self.url, self.names, self.unplayed = url, names, unplayed
        self.signed_in = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        self.chances = defaultdict(lambda: random.Random(f"{seed} {len(self.chances)}"))
        self.lines = defaultdict(dict)  # for each scorekeeper, the hidden fields of the games that they entered
        self.acknowledged = defaultdict(list)  # for each (date, home, away), its scores in order
        self.answers, self.tables, self.threads = [], [], []
        self.ending = Event()

    @contextmanager
    def running(self, scorekeepers, pause=PAUSE_SECONDS):
        self.answers, self.tables = [], []
        self.ending.clear()
        with ThreadPoolExecutor(scorekeepers + 1) as pool:
            self.threads = [pool.submit(self._keep_score, who, self.chances[who], pause) for who in range(scorekeepers)]
            self.threads.append(pool.submit(self._read))
            try:
                yield
            finally:
                self.ending.set()
        for thread in self.threads:
            thread.result()

    def wait(self, count=3, method="POST", status=200):
        """Until this many more requests have had that answer."""
        start = len(self.answers)

        def enough():
            for thread in self.threads:
                if thread.done():
                    thread.result()
            return sum(answer[:2] == (method, status) for answer in self.answers[start:]) >= count

        wait_for(enough, f"{count} answers of {status} to {method}", GIVE_UP_SECONDS)

    def request(self, path, fields=None):
        method, began = "POST" if fields else "GET", time.monotonic()
        headers = self.signed_in | {"Accept": "application/json"} if fields else {}
        try:
            with urllib3.PoolManager(retries=False, timeout=GIVE_UP_SECONDS) as pool:
                response = pool.request(method, self.url + path, fields=fields, headers=headers)
            status, text = response.status, response.data.decode()
        except urllib3.exceptions.HTTPError as error:
            status, text = NO_ANSWER, str(error)
        self.answers.append(answer := Answer(method, status, time.monotonic() - began, text))
        return answer

    def _keep_score(self, who, chance, pause):
        lines = self.lines[who]
        while not self.ending.wait(pause):
            if not lines or (len(self.unplayed) > 20 and chance.random() < SHARE_OF_NEW_GAMES):
                _, home, away = game = self.unplayed.pop()
                fields = {"home": self.names[home], "away": self.names[away]}
            else:
                game, fields = chance.choice(list(lines.items()))
            while [score := tuple(chance.sample(range(40, 90), 2))] == self.acknowledged[game][-1:]:
                pass
            if line := self._save(game[0], fields | {"home_score": score[0], "away_score": score[1]}):
                lines[game] = line
            self.acknowledged[game].append(score)

    def _save(self, date, fields):
        """As the desk's script does: a save that gets no answer, or a 503, is sent again unchanged."""
        statuses = []

        def reply():
            answer = self.request(f"/desk/metro/scores/?date={date}", fields | {"answer": "keep"})
            assert answer.status in (200, 503, NO_ANSWER), f"A save was answered with {answer}"
            statuses.append(answer.status)
            return answer.status == 200 and json.loads(answer.text)

        taken = wait_for(reply, "a save to be taken", GIVE_UP_SECONDS, PAUSE_SECONDS)
        if len(statuses) > 1 and "Already entered" in taken.get("form", ""):
            return None  # The first try added the game, and only its answer was lost.
        row = taken.get("row", "")
        assert 'data-state="saved"' in row, f"{fields} was refused: {taken}"
        return dict(re.findall(r'name="(game|version|sides)" value="([^"]+)"', row))

    def _read(self):
        pages = {"/metro/": table_on_page, "/api/v1/leagues/metro/rankings?method=aasm_hca": table_in_api}
        for path, read in itertools.cycle(pages.items()):
            if self.ending.wait(PAUSE_SECONDS):
                return
            if (answer := self.request(path)).status == 200:
                self.tables.append(read(answer.text))


def table_on_page(html):
    """Each team's name, wins and losses."""
    rows = re.findall(r"<tr\b.*?>(Team \d+)<.*?>(\d+)[–-](\d+)<", html)
    return frozenset((name, int(wins), int(losses)) for name, wins, losses in rows)


def table_in_api(text):
    """The same, and the points that it has scored."""
    return frozenset(
        (team["name"], team["wins"], team["losses"], round(team["values"]["aps"] * (team["wins"] + team["losses"])))
        for team in json.loads(text)["items"]
    )
