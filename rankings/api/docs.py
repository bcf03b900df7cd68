"""The OpenAPI description as a page. Swagger's own needs scripts and inline styles."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from rankings.web.kit.columns import TextColumn
from rankings.web.kit.tables import Table


class FieldsTable(Table):
    field = TextColumn("Name", css="nowrap")
    kind = TextColumn("Type")
    description = TextColumn("Meaning")

    class Meta:
        orderable = False


class PlainDocs(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        mentioned = str(schema)
        calls = [_call(path, methods["get"]) for path, methods in schema["paths"].items()]
        shapes = [
            (name, _table(f"Fields of {name}", shape["properties"]))
            for name, shape in schema["components"]["schemas"].items()
            if "properties" in shape and f"/{name}'" in mentioned  # the others only group query parameters
        ]
        return render(request, "api/docs.html", {"about": api.description, "calls": calls, "shapes": shapes})


def _call(path: str, operation: dict[str, Any]) -> dict[str, Any]:
    queried = {item["name"]: item["schema"] for item in operation["parameters"] if item["in"] == "query"}
    return {
        "path": path,
        "about": operation["description"],
        "returns": _kind(operation["responses"][200]["content"]["application/json"]["schema"]),
        "parameters": _table(f"Parameters of {path}", queried) if queried else None,
    }


def _table(caption: str, fields: dict[str, Any]) -> FieldsTable:
    rows = [
        {"field": name, "kind": _kind(field), "description": field.get("description")} for name, field in fields.items()
    ]
    return FieldsTable(rows, caption=caption, name=caption)


def _kind(field: dict[str, Any]) -> str:
    if "anyOf" in field:
        return " or ".join(map(_kind, field["anyOf"]))
    if "items" in field:
        return f"list of {_kind(field['items'])}"
    return field["$ref"].rpartition("/")[2] if "$ref" in field else field.get("format") or field["type"]
