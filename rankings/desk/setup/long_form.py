"""A form with more fields than Django reads by default, on a page for admins only."""

from functools import wraps
from typing import Any
from urllib.parse import parse_qs

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.utils.datastructures import MultiValueDict
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from rankings.desk.access import View

MOST_TEAMS = 10_000  # several times the largest state association
MOST_FIELDS = 7 * MOST_TEAMS


def long_form(view: View) -> View:
    """The CSRF check reads the form too, so it is put off until the form has been parsed with the higher limit."""
    protected = csrf_protect(view)

    @wraps(view)
    def parsed(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and request.content_type == "application/x-www-form-urlencoded":
            try:
                fields = parse_qs(request.body.decode(errors="replace"), True, max_num_fields=MOST_FIELDS)
            except ValueError:
                raise BadRequest(f"This page takes up to {MOST_TEAMS:,} teams.") from None
            request.POST = MultiValueDict(fields)  # type: ignore[assignment]
        return protected(request, **kwargs)

    return csrf_exempt(parsed)
