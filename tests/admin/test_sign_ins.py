from axes.models import AccessAttempt

LIST = "/admin/axes/accessattempt/"


def test_an_admin_finds_and_unlocks_a_locked_account(admin_client, client, django_user_model):
    django_user_model.objects.create_user("keeper", password="right")

    def signs_in(password):
        return client.post("/desk/sign-in/", {"username": "keeper", "password": password}).status_code == 302

    assert not any(map(signs_in, ["wrong"] * 5 + ["right"]))
    home = admin_client.get("/admin/").text
    assert "Failed sign-ins" in home
    assert not any(words in home for words in ("Axes", "Access "))
    page = admin_client.get(LIST).text
    assert "keeper" in page
    assert "5 wrong passwords lock an account for that address for 15 minutes" in page
    admin_client.post(
        LIST, {"action": "delete_selected", "post": "yes", "_selected_action": AccessAttempt.objects.get().pk}
    )
    assert signs_in("right")
