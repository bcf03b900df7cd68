from rankings.web.kit.links import Link, add_query, as_anchors, quick_url


def test_a_quick_url_takes_slugs_and_ids():
    assert quick_url("game", "metro-10", 123456789) == "/metro-10/games/123456789/"
    assert quick_url("team_rating", "metro", "ash") == "/metro/teams/ash/rating/"


def test_a_query_is_quoted_and_leaves_out_empty_choices():
    assert add_query("/metro/", season=None, division="A&M", method="") == "/metro/?division=A%26M"
    assert add_query("/metro/", season=None) == "/metro/"


def test_anchors_escape_their_links_and_mark_the_current_one():
    links = [Link("<b>", '/?a="1"', current=True), Link("Next", "/2/")]
    assert as_anchors(links, 'rel="nofollow"') == (
        '<a href="/?a=&quot;1&quot;" rel="nofollow" aria-current="page">&lt;b&gt;</a> '
        '<a href="/2/" rel="nofollow">Next</a>'
    )
