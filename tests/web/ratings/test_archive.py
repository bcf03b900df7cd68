from tests.web.reading import download


def test_each_sunday_is_listed_with_its_leaders_and_links_to_its_table(triangle, client):
    rows = download(client, "/metro/archive/", method="aasm_hca")
    assert [(row["Sunday"], row["First"], row["Third"], row["Games"]) for row in rows] == [
        ("2024-11-17", "Ash", "Cedar", "7"),
        ("2024-11-10", "Ash", "Cedar", "6"),
        ("2024-11-03", "Ash", "Cedar", "6"),
    ]
    page = client.get("/metro/archive/?method=aasm_hca").text
    assert 'href="/metro/?season=2025&amp;date=2024-11-10&amp;method=aasm_hca"' in page
