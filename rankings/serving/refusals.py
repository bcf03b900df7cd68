from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def refuse(status: int, reason: str, **headers: str) -> HttpResponse:
    """An error page that costs no query."""
    return HttpResponse(render_to_string("400.html", {"reason": reason}), status=status, headers=headers)


def refuse_request(request: HttpRequest, status: int, reason: str, **headers: str) -> HttpResponse:
    """In the form that the caller reads: JSON for the API, and otherwise a page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": reason}, status=status, headers={"Access-Control-Allow-Origin": "*", **headers})
    return refuse(status, reason, **headers)
