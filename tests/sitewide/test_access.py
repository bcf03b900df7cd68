"""Who may open each URL, and the rules that hold for all of them."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.sitewide.addresses import addresses, routes

ADMINS = {"admin"}
STAFF = ADMINS | {"staff with no permission"}
SCOREKEEPERS = ADMINS | {"scorekeeper"}
COACHES = ADMINS | {"coach"}
SIGNED_IN = STAFF | SCOREKEEPERS | COACHES | {"rival coach", "scorekeeper of another league"}
EVERYONE = SIGNED_IN | {"visitor"}

# The same for every reader, and so kept in the page cache.
PUBLIC = """
    home theme logo robots sitemap_index sitemap search school rankings archive schedule_strength last_week methods
    team team_chart team_rating team_history team_history_chart team_calendar embed share corrections
    scoreboard game game_margins game_ratings matchup matchup_margins matchup_ratings
    accuracy accuracy_weeks accuracy_divisions accuracy_archive accuracy_outside accuracy_ledger accuracy_chart
    comparison standings what_if seeding brackets bracket
    api:openapi-json api:openapi-view api:index api:api-root api:list_leagues api:get_league api:list_teams
    api:get_team api:list_games api:get_game api:get_rankings api:get_matchup api_unknown
"""
GUARDED = [
    (EVERYONE, "healthz report_score sign_in sign_out password_reset password_reset_confirm invitation admin:login"),
    (SIGNED_IN, "desk password_change"),
    (COACHES, "desk_team desk_report desk_agree"),
    (SCOREKEEPERS, "desk_scores desk_game desk_inbox desk_import desk_import_file"),
    (SCOREKEEPERS, "desk_history desk_game_history desk_saved_together"),
    (ADMINS, "desk_new_league desk_season desk_next_season desk_season_teams desk_merge desk_people desk_feed"),
    (ADMINS, "remove_demo admin:autocomplete admin:app_list admin:auth_user_password_change"),
    (STAFF, "admin:index admin:logout admin:password_change admin:password_change_done admin:jsi18n"),
    (STAFF, "admin:suggest_teams"),  # team names, which are public
    (STAFF, "admin:view_on_site admin:None"),  # these only redirect
]
ADMIN_MODELS = """
    rankings_bracket rankings_branding rankings_game rankings_columnchoice rankings_league rankings_outsideranking
    rankings_outsideforecasts rankings_coach rankings_scorekeeper rankings_school rankings_season rankings_stalemark
    rankings_team auth_group auth_user axes_accessattempt
"""
RULES = {
    **dict.fromkeys(PUBLIC.split(), EVERYONE),
    **{name: allowed for allowed, names in GUARDED for name in names.split()},
    **{
        f"admin:{model}_{page}": ADMINS
        for model in ADMIN_MODELS.split()
        for page in ("changelist", "add", "change", "delete", "history")
    },
}
# Not even an admin may add or alter these.
READ_ONLY = "branding", "columnchoice", "stalemark", "axes_"
# The example has no logo and no demo, and the others are there to say "not found".
NOT_FOUND = {"logo", "remove_demo", "api:api-root", "api_unknown", "admin:None"}


def test_every_url_has_a_stated_rule_and_every_rule_a_url():
    assert {name for name, _, _ in routes()} == set(RULES)


@pytest.mark.parametrize("who", sorted(EVERYONE))
def test_each_url_keeps_its_rule(example, ask, who):
    broken = []
    for name, url in addresses(example):
        for method in ("get", "post"):
            with CaptureQueriesContext(connection) as queries:
                response = ask(url, who, method)
                wrote = any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in _kept(queries))
            checks = _access(name, who, method, response, wrote) | _headers(name, response)
            broken += [f"{method} {url} ({response.status_code}): {rule}" for rule, kept in checks.items() if not kept]
    assert not broken, "\n".join(broken)


def _kept(queries):
    return [query for query in queries if "django_session" not in query["sql"]]


def _access(name, who, method, response, wrote):
    status = response.status_code
    sent_to_sign_in = status == 302 and any(page in response.url for page in ("/sign-in/?next=", "/admin/login/"))
    if who not in RULES[name]:
        hidden = status == 404 and name == "admin:app_list"
        sent_home = status == 302 and response.url == "/admin/"  # from signing out, or from a row that is missing
        return {"refuses": sent_to_sign_in or status in (403, 405) or hidden or sent_home, "changes nothing": not wrote}
    read_only = status == 403 and any(model in name for model in READ_ONLY)
    expected = {200, 301, 302, 405} | ({404} if name in NOT_FOUND else {503} if name == "healthz" else set())
    empty_form = method == "post" and status in (400, 404)
    return {
        "admits": (status in expected or read_only or empty_form) and not sent_to_sign_in,
        "only reads": not wrote or (method == "post" and name not in PUBLIC.split()),
    }


def _headers(name, response):
    policy = dict(
        part.strip().split(" ", 1) for part in response.get("Content-Security-Policy", "no policy").split(";")
    )
    framing = response.get("X-Frame-Options"), policy.get("frame-ancestors")
    rules = {
        "has a strict policy": policy.get("default-src") in ("'self'", "'none'") and "script-src" not in policy,
        "can be framed only if it is the embed": framing == ((None, "*") if name == "embed" else ("DENY", "'none'")),
        "is not sniffed": response.get("X-Content-Type-Options") == "nosniff",
    }
    if name in PUBLIC.split():
        return rules | {
            "sets no cookie": not response.cookies,
            "is the same for all": "Cookie" not in response.get("Vary", "") and b"user-" not in response.content,
        }
    return rules | {"is never stored": "no-store" in response.get("Cache-Control", "")}


def test_a_post_from_another_site_is_refused_everywhere(example):
    client = Client(enforce_csrf_checks=True)
    client.cookies["sessionid"] = example.sessions["admin"]
    answers = {url: client.post(url).status_code for name, url in addresses(example) if not name.startswith("api:")}
    assert {url: status for url, status in answers.items() if status != 403} == {}


def test_a_scorekeeper_cannot_reach_a_leagues_rows_through_their_own(example, ask):
    who = "scorekeeper of another league"
    rows = "desk_game", "desk_game_history", "desk_saved_together", "desk_import_file"
    urls = [url.replace("/metro/", "/other/") for name, url in addresses(example) if name in rows]
    assert [ask(url, who, method).status_code for url in urls for method in ("get", "post")] == [404] * 8
