"""One site's night of faults, with every promise checked after each."""

import datetime as dt
import random
import time
from collections import Counter
from statistics import median

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import Count
from django.test import Client
from django.utils import timezone

from rankings.models.game import Game
from rankings.models.imports import WORKING, Import
from rankings.models.league import League
from rankings.models.publication import StaleMark
from rankings.publishing.moment import one_moment
from rankings.scores.importing.steps import LEASE, MOST_ATTEMPTS
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_league, make_season, make_team
from tests.faults import checks
from tests.faults.faults import FAULTS, GAMES_IN_AN_IMPORT
from tests.faults.traffic import PAUSE_SECONDS, Traffic
from tests.processes import wait_for

TEAMS, DAYS, DAYS_PLAYED = 24, 14, 2
GAMES_LEFT_LAST_SEASON = 3  # a change to one of them calls for tuning, and moves this season too
CATCH_UP_SECONDS = 120
REDIRECT = 302  # the answer to an import's forms


class Night:
    def __init__(self, setup, options):
        self.setup, self.options, self.chance = setup, options, random.Random(options.seed)
        self.messages, self.verified, self.counts = [], set(), Counter()
        self.saves_without_redis, self.slowest_catch_up = [], 0
        call_command("migrate", verbosity=0)
        self.league = make_league()
        last_season, self.season = make_season(self.league, 2024), make_season(self.league, 2025)
        self.archive = make_season(make_league("archive"))
        self.names = {team.pk: team.name for team in (make_team(self.season, f"Team {n:02}") for n in range(TEAMS))}
        for name in self.names.values():
            make_team(self.archive, name)
        old, new = self._schedule(last_season, 4), self._schedule(self.season, DAYS)
        opening = DAYS_PLAYED * TEAMS // 2
        unplayed = new[opening:] + old[:GAMES_LEFT_LAST_SEASON]
        self.chance.shuffle(unplayed)
        self.traffic = Traffic(setup.site.url, _admin_session(), self.names, unplayed, options.seed)
        self._enter(old[GAMES_LEFT_LAST_SEASON:] + new[:opening])

    def play(self):
        self.setup.start()
        self._catch_up()
        wait_for(lambda: self.traffic.request("/healthz").status == 200, "a healthy site", CATCH_UP_SECONDS)
        for number, name in enumerate(self._order(), 1):
            self._say(f"{number} {name}")
            self._inject(FAULTS[name])
            self.counts[name] += 1
        self._finish_imports()
        faults = sum(count for name, count in self.counts.items() if name in FAULTS and name != "backup_under_load")
        self._say(f"survived {faults} faults: {dict(sorted(self.counts.items()))}")
        self._say(f"the slowest catch-up took {self.slowest_catch_up:.1f} s")
        self._say(f"the log has {len(self.setup.site.log.read_text().splitlines())} lines")
        # Judged last, because a busy machine can fail this alone, and should not hide the rest.
        if seconds := self.saves_without_redis:
            self._say(f"{len(seconds)} saves without Redis: median {median(seconds):.2f} s, most {max(seconds):.2f} s")
            checks.every_save_is_quick(seconds, self.options.save_within)

    def _order(self):
        """Rounds of every kind, shuffled. A backup is no fault, so it comes on top, and only in some rounds."""
        kinds = [name for name, fault in FAULTS.items() if self.setup.name in fault.setups]
        if self.setup.name == "postgresql" and not self.setup.disk.is_mounted:
            kinds.remove("disk_full")  # the stand-in for a full disk is only applied to the site's own processes
        if self.options.only:
            return [name for name in kinds if name == self.options.only] * max(self.options.faults, 1)
        kinds.remove("backup_under_load")
        order = []
        while len(order) < max(self.options.faults, 1):
            order += self.chance.sample(kinds, len(kinds))
        for place in range(len(order), 0, -40):
            order.insert(place, "backup_under_load")
        return order

    def _inject(self, fault):
        traffic = self.traffic
        with traffic.running(fault.scorekeepers, PAUSE_SECONDS if fault.scorekeepers == 2 else 0):
            traffic.wait()
            fault.inject(self)
        checks.every_answer_is_allowed(traffic.answers, (200, REDIRECT, *fault.refusals))
        checks.no_score_is_lost_or_doubled(traffic.acknowledged)
        checks.no_table_is_half_published(traffic.tables, self.season, self.names)
        imported = self.archive.games.values("date").annotate(count=Count("pk")).values_list("count", flat=True)
        assert set(imported) <= {GAMES_IN_AN_IMPORT}, f"An import was saved in part, or twice: {imported}"
        self._catch_up()
        saves = [answer.seconds for answer in traffic.answers if answer[:2] == ("POST", 200)]
        self.counts.update(saves=len(saves), tables_read=len(traffic.tables))
        self.saves_without_redis += saves if fault.without_redis else []

    def _catch_up(self):
        """The harness only watches: the site has to find and finish the work by itself."""
        began = time.monotonic()

        def is_up_to_date():
            with one_moment():
                if StaleMark.objects.exists():
                    return False
                self.slowest_catch_up = max(self.slowest_catch_up, (time.monotonic() - began) * bool(self.counts))
                for league in League.objects.all():
                    state = league.pk, league.publication.page_version
                    if state not in self.verified:
                        checks.ratings_equal_a_run_from_scratch(league)
                        self.verified.add(state)
                return True

        wait_for(is_up_to_date, "the site to catch up", CATCH_UP_SECONDS)

    def _finish_imports(self):
        if self.options.hurry:
            Import.objects.filter(state="saving").update(claimed_at=timezone.now() - LEASE)
        working = Import.objects.filter(state__in=WORKING)
        wait_for(lambda: not working.exists(), "the imports", LEASE.seconds + CATCH_UP_SECONDS)
        # The site gives up, and says so, on a file whose every attempt was killed. All others must be in, whole.
        given_up = Import.objects.filter(state="refused", attempts__gt=MOST_ATTEMPTS).count()
        outcomes = list(Import.objects.values_list("state", "attempts"))
        assert self.archive.games.count() == (len(outcomes) - given_up) * GAMES_IN_AN_IMPORT, outcomes
        self._say(f"{len(outcomes)} imports, of which {given_up} were given up after {MOST_ATTEMPTS} kills")
        self._catch_up()

    def _schedule(self, season, days):
        games = []
        for day in range(days):
            teams = self.chance.sample(list(self.names), TEAMS)
            games += [(str(season.start + dt.timedelta(days=day)), *teams[i : i + 2]) for i in range(0, TEAMS, 2)]
        return games

    def _enter(self, played):
        games = []
        for date, home, away in played:
            score = tuple(self.chance.sample(range(40, 90), 2))
            sides = {"home_id": home, "away_id": away, "home_score": score[0], "away_score": score[1]}
            games.append(Game(date=dt.date.fromisoformat(date), **sides))
            self.traffic.acknowledged[date, home, away].append(score)
        save_games(self.league, games, AUTHOR)

    def _say(self, text):
        print(f"{time.strftime('%X')} {self.setup.name}: {text}", flush=True)


def _admin_session():
    client = Client()
    client.force_login(User.objects.create_superuser("admin"), "django.contrib.auth.backends.ModelBackend")
    return client.cookies["sessionid"].value
