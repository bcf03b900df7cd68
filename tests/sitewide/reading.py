"""A page as a parser sees it."""

import traceback
from html.parser import HTMLParser
from typing import NamedTuple

PLAUSIBLE = {"checkbox": "on", "password": "nine red lanterns"}


class Form(NamedTuple):
    method: str
    action: str
    fields: dict
    buttons: list


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)

    @property
    def forms(self):
        """Each with the values that its fields could send."""
        forms, options = [], []
        for tag, has in self.elements:
            if tag == "form":
                forms.append(Form(has.get("method", "get"), has.get("action", ""), {}, []))
            elif tag == "option":
                options += [has.get("value", "")] * (20 if "selected" in has else 1)  # mostly left as it is
            elif not forms or has.get("name") in (None, "csrfmiddlewaretoken"):
                continue
            elif tag == "button" or has.get("type") == "submit":
                forms[-1].buttons.append((has["name"], has.get("value") or ""))
            elif tag in ("input", "select", "textarea"):
                options = forms[-1].fields.setdefault(has["name"], [])
                options.append(has.get("value") or PLAUSIBLE.get(has.get("type"), ""))
        return forms

    def values(self, tag, attribute):
        return [attributes[attribute] for name, attributes in self.elements if name == tag and attribute in attributes]


def is_html(response):
    return response.status_code == 200 and response["Content-Type"].startswith("text/html")


def failure(response):
    """The cause of a 500, or None."""
    return cause_of(*response.exc_info) if response.exc_info else None


def cause_of(kind, error, trace):
    frames = traceback.extract_tb(trace)
    ours = next((frame for frame in reversed(frames) if "/rankings/" in frame.filename), frames[-1])
    return f"{kind.__name__} at {ours.filename}:{ours.lineno} ({frames[-1].name})"
