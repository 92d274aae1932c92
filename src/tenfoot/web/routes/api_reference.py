"""The JSON API's reference. Its page is drawn from the OpenAPI document, so it needs no script and no internet."""

import json
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from tenfoot.frozen import frozen
from tenfoot.web.access import Seated
from tenfoot.web.rendering import render

router = APIRouter(include_in_schema=False)

Schema = dict[str, Any]


@frozen
class Parameter:
    name: str
    takes: str
    default: str
    about: str


@frozen
class Topic:
    title: str
    about: str
    rows: list[Parameter]


def _routes(document: Schema) -> list[Topic]:
    topics = []
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            rows = [_row(each["name"], each["schema"], each["required"]) for each in route.get("parameters", [])]
            if body := route.get("requestBody"):
                rows += _rows(_followed(document, body["content"]["application/json"]["schema"]["$ref"]))
            topics.append(Topic(f"{method.upper()} {path}", route.get("description", ""), rows))
    return topics


def _commands(document: Schema) -> list[Topic]:
    named = document["components"]["schemas"]["CommandRequest"]["properties"]["command"]["discriminator"]["mapping"]
    schemas = {name: _followed(document, reference) for name, reference in sorted(named.items())}
    return [Topic(name, schema["description"], _rows(schema)) for name, schema in schemas.items()]


def _followed(document: Schema, reference: str) -> Schema:
    schema: Schema = document["components"]["schemas"][reference.rpartition("/")[2]]
    return schema


def _rows(schema: Schema) -> list[Parameter]:
    required = schema.get("required", [])
    return [_row(name, each, name in required) for name, each in schema["properties"].items() if name != "do"]


def _row(name: str, schema: Schema, required: bool) -> Parameter:
    default = "required" if required else json.dumps(schema.get("default"))
    return Parameter(name, _takes(schema), default, schema.get("description", ""))


def _takes(schema: Schema) -> str:
    if "discriminator" in schema:
        return "one of the commands"
    if "enum" in schema:
        return " or ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return " or ".join(_takes(each) for each in schema["anyOf"] if each.get("type") != "null")
    return f"list of {_takes(schema['items'])}" if "items" in schema else str(schema.get("type", "object"))


@router.get("/api")
def api_page(request: Request, seat: Seated) -> Response:
    document = request.app.openapi()
    topics = {"Routes": _routes(document), "Commands": _commands(document)}
    return HTMLResponse(render("api.html", about=document["info"]["description"], topics=topics))


@router.get("/openapi.json")
def openapi(request: Request, seat: Seated) -> dict[str, object]:
    return dict(request.app.openapi())
