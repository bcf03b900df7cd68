from rankings.web.kit.navigation import for_league


def menu(request):
    return {link.label: link for _, links in for_league(request, "metro").menu for link in links}


def test_only_the_page_being_read_is_marked(rf):
    assert [label for label, link in menu(rf.get("/metro/methods/")).items() if link.current] == ["Methods"]
    assert not any(link.current for link in menu(rf.get("/metro/teams/ash/")).values())


def test_the_readers_choices_follow_them_between_the_pages_of_ratings(rf):
    links = menu(rf.get("/metro/?season=2024&division=AA&sort=team"))
    assert links["Last week"].url == "/metro/last-week/?season=2024&division=AA"
    assert (links["Rankings"].url, links["Methods"].url) == ("/metro/", "/metro/methods/")
