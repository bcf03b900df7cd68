"""The API as a whole: its paths, its errors and its description."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Schema
from ninja.errors import ValidationError
from ninja.renderers import JSONRenderer
from pydantic_core import to_json

from rankings.api import forecasts, games, leagues, rankings, teams
from rankings.api.docs import PlainDocs

ERRORS = {"400": "A parameter is not valid", "404": "There is no such thing", "429": "Too many calls in a minute"}


class Error(Schema):
    detail: str


class Renderer(JSONRenderer):
    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)  # several times quicker than the standard library


class PublicAPI(NinjaAPI):
    def create_response(self, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().create_response(*args, **kwargs)
        response["Access-Control-Allow-Origin"] = "*"  # all of it is public, and none of it reads a cookie
        return response

    def get_openapi_schema(self, **kwargs: Any) -> Any:
        schema = super().get_openapi_schema(**kwargs)
        content = {"application/json": {"schema": Error.model_json_schema()}}
        for path in schema["paths"].values():
            path["get"]["responses"] |= {
                code: {"description": text, "content": content} for code, text in ERRORS.items()
            }
        return schema


api = PublicAPI(
    title="Fieldhouse",
    version="1",
    description="Leagues, teams, games, rankings and forecasts. Read only, with no key.",
    docs=PlainDocs(),
    renderer=Renderer(),
    urls_namespace="api",
)
for module in (leagues, teams, games, rankings, forecasts):
    api.add_router("", module.router)


@api.get("/", include_in_schema=False, url_name="index")
def index(request: HttpRequest) -> dict[str, str]:
    return {name: f"{request.path}{name}" for name in ("leagues", "docs", "openapi.json")}


def unknown(request: HttpRequest, rest: str) -> HttpResponse:
    return refused(request, Http404("The API has no such address."))


def invalid(request: HttpRequest, error: Any) -> HttpResponse:
    detail = " ".join(f"{problem['loc'][-1]}: {problem['msg']}." for problem in error.errors)
    return api.create_response(request, {"detail": detail}, status=400)


def refused(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=404 if isinstance(error, Http404) else 400)


api.add_exception_handler(ValidationError, invalid)
api.add_exception_handler(BadRequest, refused)
api.add_exception_handler(Http404, refused)
