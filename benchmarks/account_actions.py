"""The steps that hash a password, which is slow on purpose. They cost the same in any league."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator as tokens
from django.utils.http import urlsafe_base64_encode

from benchmarks.browser import Action, Browser
from benchmarks.desk_actions import new_name
from rankings.scores.invitations import invite

PASSWORD = "a long enough phrase"


def making_an_account(browser: Browser) -> None:
    name = new_name()
    browser.client.logout()
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    browser.post(f"/desk/join/with/{invite(browser.league, None)[1]}/", fields)
    assert browser.league.scorekeepers.filter(user__username=name).exists()


def signing_in(browser: Browser) -> None:
    browser.client.logout()
    browser.post("/desk/sign-in/", {"username": User.objects.latest("pk").username, "password": PASSWORD})
    assert "_auth_user_id" in browser.client.session


def changing_a_password(browser: Browser) -> None:
    before = User.objects.latest("pk").password
    browser.post("/desk/password/", dict.fromkeys(("old_password", "new_password1", "new_password2"), PASSWORD))
    assert User.objects.latest("pk").password != before  # it has a new salt


def resetting_a_password(browser: Browser) -> None:
    before = User.objects.latest("pk")
    link = f"/desk/password/reset/{urlsafe_base64_encode(b'%d' % before.pk)}/{tokens.make_token(before)}/"
    browser.post(browser.client.get(link).url, dict.fromkeys(("new_password1", "new_password2"), PASSWORD))
    assert User.objects.latest("pk").password != before.password


# Each needs the one before.
ACTIONS: list[Action] = [making_an_account, signing_in, changing_a_password, resetting_a_password]
