from django.http import HttpResponse
from django.template.loader import render_to_string


def refuse(status: int, reason: str, **headers: str) -> HttpResponse:
    """An error page that costs no query."""
    return HttpResponse(render_to_string("400.html", {"reason": reason}), status=status, headers=headers)
