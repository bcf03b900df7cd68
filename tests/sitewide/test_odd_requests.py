"""No value in a query, a path or a form gives a 500. FUZZ=20 tries twenty times as many."""

import re
from random import Random
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from django.http import QueryDict

from rankings.api.app import api
from tests.sitewide.addresses import addresses, with_variants
from tests.sitewide.example import DAY, awkward
from tests.sitewide.reading import Page, failure, is_html

NUMBERS = "0", "-1", "1", "2", "1.5", "1e999", "nan", "²", "٢٠٢٥", "1800", "2200", "32768", "2147483648", "9" * 30
DATES = "0001-01-01", "1800-01-01", "2200-12-31", "9999-12-31", "2025-02-30", "2025-W01-1", "20250101", "3/4"
TEXTS = "", " ", "-", ",", "--a", "a__b", "?", "%", "\0", "\n", "ß" * 140, "a" * 3000, "{}", "[]", "on", awkward("")
ODD = *NUMBERS, *DATES, *TEXTS


@pytest.fixture
def odd_values(example):
    season, words = example.season, "csv elo colley rpi asm wins_elo neutral tie home other"
    edges = season.start - DAY, season.start, season.end, season.end + DAY, example.bracket.start
    return [*ODD, *map(str, edges), str(season.year - 1), example.teams[0].slug, *words.split()]


@pytest.fixture
def keys_read(monkeypatch):
    """Collects the names that views look up, so that a new parameter is tried without being listed here."""
    keys = set()

    def spy(method):
        return lambda query, key, *rest, **named: keys.add(key) or method(query, key, *rest, **named)

    for name in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, name, spy(getattr(QueryDict, name)))
    return keys


def assert_no_failures(ask, requests):
    failures = {}
    for request in requests:
        if cause := failure(ask(*request)):
            failures.setdefault(cause, repr(request)[:500])
    assert not failures, "\n".join(f"{cause}\n    {request}" for cause, request in failures.items())


def test_no_query_gives_a_500(example, ask, odd_values, keys_read, effort):
    chance, requests = Random(effort), []
    paths = api.get_openapi_schema()["paths"].values()
    api_keys = {each["name"] for path in paths for each in path["get"]["parameters"] if each["in"] == "query"}
    for name, url in with_variants(example):
        if name.startswith("admin:") and not name.endswith(("changelist", "suggest_teams", "autocomplete")):
            continue
        keys_read.clear()
        response, given = ask(url, "admin"), parse_qsl(urlsplit(url).query)
        links = Page(response.text).values("a", "href") if is_html(response) else []
        offered = sorted({pair for link in links for pair in parse_qsl(urlsplit(link).query) if link[0] == "?"})
        keys = sorted({*keys_read, *dict(given + offered), *(api_keys if name.startswith("api:") else ())})
        for _ in range(3 * effort if keys else 0):
            query = dict(given + chance.sample(offered, min(len(offered), chance.randrange(3))))
            query[chance.choice(keys)] = chance.choice(odd_values)
            requests.append((f"{urlsplit(url).path}?{urlencode(query)}", "admin"))
    assert len(requests) > 200
    assert_no_failures(ask, requests)


def test_a_parameter_named_like_a_method_is_just_another_parameter(example, ask):
    names = urlencode(dict.fromkeys(("items", "keys", "values", "lists", "dict", "urlencode"), "x"))
    pages = [url for _, url in addresses(example) if url.startswith(("/metro/", "/desk/")) and ".svg" not in url]
    assert_no_failures(ask, [(f"{url}{'&' if '?' in url else '?'}{names}", "admin") for url in pages])


@pytest.mark.parametrize("number", ["0", "9" * 30, "9" * 5000], ids=["zero", "past 64 bits", "past Python's limit"])
def test_no_id_in_a_path_gives_a_500(example, ask, number):
    urls = [re.sub(r"/\d+(?=/|$)", f"/{number}", url) for _, url in addresses(example) if re.search(r"/\d+(/|$)", url)]
    assert len(urls) > 50
    assert_no_failures(ask, [(url, "admin", method) for url in urls for method in ("get", "post")])


@pytest.fixture
def forms(example, ask):
    """Each form that writes, with where it goes and who sends it."""
    found = []
    for name, url in with_variants(example):
        # A feed's form is left to its own tests, which give it a server to call.
        if name != "desk_feed" and (url.startswith(("/desk/", "/admin/")) or name == "report_score"):
            who = "visitor" if name in ("invitation", "sign_in", "admin:login") else "admin"
            response = ask(url, who)
            on_page = Page(response.text).forms if is_html(response) else ()
            found += [(urljoin(url, form.action), who, form) for form in on_page if form.method == "post"]
    return [(url, who, form) for url, who, form in found if form.fields or form.buttons]


def filled(form, chance):
    pressed = [chance.choice(form.buttons)] if form.buttons else []
    return {key: chance.choice(values) for key, values in form.fields.items()} | dict(pressed)


def test_no_form_value_gives_a_500(ask, forms, odd_values, effort):
    chance, requests = Random(effort), []
    for url, who, form in forms * effort:
        sent = filled(form, chance)
        requests.append((url, who, "post", sent | {chance.choice(sorted(sent)): chance.choice(odd_values)}))
    assert len(requests) > 40
    assert_no_failures(ask, requests)


@pytest.mark.parametrize("row", ["3/4", "9" * 30])
def test_selecting_something_that_is_not_a_row_in_the_admin_is_refused(ask, row):
    sent = {"action": "delete_selected", "index": 0, "_selected_action": row}
    assert ask("/admin/auth/group/", "admin", "post", sent).status_code == 400
    assert ask("/admin/auth/group/add/", "admin", "post", {"name": "A", "permissions": row}).status_code == 400


@pytest.mark.parametrize(("rest", "status"), [("leagues/metro/teams/%C3%AC", 404), ("leagues?a=%00", 400)])
def test_the_api_refuses_in_json_even_what_reaches_none_of_its_views(ask, rest, status):
    response = ask(f"/api/v1/{rest}")
    assert (response.status_code, list(response.json())) == (status, ["detail"])


def test_the_api_does_not_promise_times_with_an_offset(ask):
    assert '"format": "time"' not in ask("/api/v1/openapi.json").text
