"""Signed-in people, and forms filled in as a browser would."""

from html.parser import HTMLParser

from django.contrib.auth.models import Permission, User
from django.test import Client

from rankings.models.people import Coach, Scorekeeper

PASSWORD = "seven green lanterns"


def signed_in(name, **flags):
    client = Client()
    client.user = User.objects.create_user(name, password=PASSWORD, **flags)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client


def scorekeeper(league, name="keeper"):
    client = signed_in(name)
    Scorekeeper.objects.create(user=client.user, league=league)
    return client


def coach(name, *teams):
    client = signed_in(name)
    Coach.objects.bulk_create(Coach(user=client.user, team=team) for team in teams)
    return client


def staff(*permissions, name="staff"):
    client = signed_in(name, is_staff=True)
    client.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return client


class Form:
    def __init__(self, client, url):
        self.client, self.url, self.fields, self.buttons, self.text = client, url, {}, {}, ""

    def send(self, button=None, **typed):
        return self.client.post(self.url, self.fields | typed | (self.buttons[button] if button else {}), follow=True)


class _Forms(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.response, self.forms, self.form, self.button = response, [], None, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attributes, request = dict(attributes), self.response.wsgi_request
        sent = {attributes["name"]: attributes.get("value") or ""} if "name" in attributes else {}
        if tag == "form":
            self.form = Form(self.response.client, attributes.get("action", request.get_full_path()).split("#")[0])
            self.forms.append(self.form)
        elif tag == "button":
            self.button = sent
        elif tag == "input" and self.form and (attributes.get("type") != "checkbox" or "checked" in attributes):
            self.form.fields |= sent

    def handle_data(self, text):
        if self.form:
            self.form.text += text
            if self.button is not None:
                self.form.buttons[text.strip()], self.button = self.button, None

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def form_with(response, words):
    """The page's first form that has these words in it."""
    return next(form for form in _Forms(response).forms if words in form.text)
