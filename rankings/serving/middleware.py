"""Rules for every request."""

from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from rankings.formats.limits import MAX_BYTES, MEGABYTE
from rankings.serving.refusals import refuse, refuse_request

View = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
PRIVATE_PATHS = ("/admin/", "/desk/")
MAX_QUERY_LENGTH = 4000
# Room for a games file and a teams file. Only someone signed in has a reason to send more than a form.
MAX_BODY_BYTES = 2 * MAX_BYTES + MEGABYTE
MAX_VISITOR_BODY_BYTES = MEGABYTE
FRAME_WORDS = 2**14


def stack_room(get_response: View) -> View:
    """Keep a request's frames in one block of memory, by starting it under a frame that needs a large one.

    Python takes 16 KB at a time, and until late 3.13 frees a block on every return from it. A template's loop that
    happened to sit at a block's edge made its page several times slower.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        return get_response(request)

    middleware.__code__ = middleware.__code__.replace(co_stacksize=FRAME_WORDS)
    return middleware


def client_address(get_response: View) -> View:
    """Behind proxies, take the address that the outermost one saw. Anything further left is the visitor's own claim."""

    def middleware(request: HttpRequest) -> HttpResponse:
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        if 0 < settings.TRUSTED_PROXIES <= len(forwarded) and forwarded[0]:
            try:
                request.META["REMOTE_ADDR"] = str(ip_address(forwarded[-settings.TRUSTED_PROXIES].strip()))
            except ValueError:
                return refuse(400, "The X-Forwarded-For header does not hold an address.")
        return get_response(request)

    return middleware


def content_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        ancestors = "*" if getattr(response, "xframe_options_exempt", False) else "'none'"
        response.headers.setdefault("Content-Security-Policy", f"{POLICY}; frame-ancestors {ancestors}")
        return response

    return middleware


def private_pages(get_response: View) -> View:
    """Some of Django's own account pages would otherwise stay in a shared computer's cache after signing out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path.startswith(PRIVATE_PATHS):
            add_never_cache_headers(response)
        return response

    return middleware


def size_limits(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        query = request.META.get("QUERY_STRING", "")
        if len(query) > MAX_QUERY_LENGTH:
            return refuse_request(
                request, 414, f"The address is longer than the limit of {MAX_QUERY_LENGTH:,} characters."
            )
        if "%00" in query or "\0" in request.path:
            return refuse_request(request, 400, "The address holds a null character.")
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > MAX_VISITOR_BODY_BYTES:
            if not request.user.is_authenticated:
                return refuse(413, "Sign in before you send a file of this size.")
            if int(length) > MAX_BODY_BYTES:
                return refuse(413, f"A file may be up to {MAX_BYTES // MEGABYTE} MB. Split it by season.")
        return get_response(request)

    return middleware
