"""Submitting a page's form as a browser would, so that tests cover what the page really sends."""

from html.parser import HTMLParser
from urllib.parse import urlencode

from django.contrib.auth.models import Permission, User
from django.test import Client


class Form(HTMLParser):
    """The fields of a page's last form that posts."""

    def __init__(self, client, url, response=None):
        super().__init__()
        self.client, self.url, self.fields, self.open = client, url, {}, None
        self.response = response or client.get(url)
        assert self.response.status_code == 200
        self.text = self.response.text
        self.feed(self.text[self.text.rindex('method="post"') :].partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "option" and self.open and ("selected" in attrs or not self.fields[self.open]):
            self.fields[self.open] = [attrs["value"]]
        elif not name or "disabled" in attrs or kind == "submit":
            return
        elif tag in ("select", "textarea"):
            self.open, self.fields[name] = name, []
        elif tag == "input" and (kind != "checkbox" or "checked" in attrs):
            self.fields.setdefault(name, []).append(attrs.get("value", "on" if kind == "checkbox" else ""))

    def handle_data(self, data):
        if self.open and self.lasttag == "textarea":
            self.fields[self.open] = [data.strip()]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None

    def post(self, changes=None, **more):
        """None unticks a box."""
        fields = {name: value for name, value in (self.fields | (changes or {}) | more).items() if value is not None}
        return self.client.post(self.url, urlencode(fields, True), content_type="application/x-www-form-urlencoded")

    def save(self, changes=None, **more):
        response = self.post(changes, **more)
        assert response.status_code == 302, response.text[response.text.find("errorlist") :][:500]
        return response

    def refused(self, changes=None, **more):
        """The page again, with what was typed."""
        return Form(self.client, self.url, self.post(changes, **more))


def staff_client(*permissions):
    user = User.objects.create_user(f"staff{User.objects.count()}", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client = Client()
    client.force_login(user)
    return client


def change_url(row, page="change"):
    return f"/admin/rankings/{row._meta.model_name}/{row.pk}/{page}/"
