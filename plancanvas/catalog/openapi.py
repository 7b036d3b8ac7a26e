"""Reads a Swagger 2.0 or OpenAPI 3 description: one tool for each operation."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from plancanvas.catalog import access, swagger
from plancanvas.catalog.arguments import Arguments
from plancanvas.catalog.bodies import fields_of
from plancanvas.catalog.definitions import Definitions
from plancanvas.catalog.dialects import Note
from plancanvas.catalog.loose import given, object_in, text_in
from plancanvas.catalog.references import Documents, Unresolved
from plancanvas.catalog.report import Report
from plancanvas.domain.tools.tool import Tool, is_idempotency_key
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.errors import PlancanvasError
from plancanvas.secrecy import is_secret

READING_METHODS = ("get", "head", "options", "trace", "query")

_METHODS = (*READING_METHODS, "post", "put", "patch", "delete")
_PLACES = ("path", "query", "header", "cookie")
_BEST_MEDIA = (r"application/json\b", r".*[/+]json\b", ".*x-www-form-urlencoded", "multipart/", r"\*/\*", "")
_LONGEST_TITLE = 70
_LARGEST_EXAMPLE = 20_000

Located = tuple[dict[str, Any], str]
"""An object, and the file that its references start from."""


def is_openapi(document: Any) -> bool:
    return isinstance(document, dict) and any(key in document for key in ("openapi", "swagger", "paths"))


class OpenApi:
    def __init__(self, document: dict[str, Any], file: str, name: str, documents: Documents, report: Report) -> None:
        self._document, self._file, self._documents = document, file, documents
        self._report = partial(report.add, name)
        self._definitions = Definitions(documents, openapi=True)
        self._swagger = "swagger" in document or ("openapi" not in document and "components" not in document)
        self._schemes = access.schemes(self._document, self._documents, self._file)
        version = str(document.get("openapi", document.get("swagger", "")))
        self.format = f"{'Swagger' if 'swagger' in document else 'OpenAPI'} {version}".strip()
        if version and not version.startswith(("2", "3")):
            raise PlancanvasError(f"{name} is {self.format}. Versions 2 and 3 can be read.")

    def tools(self) -> Iterator[Tool]:
        for name in object_in(self._document.get("webhooks")):
            self._report("skipped", f"webhook {name}", "The API calls a webhook; it cannot be called.")
        for path, written in object_in(self._document.get("paths")).items():
            if path.startswith("x-"):
                continue
            try:
                item, file = self._follow(written, self._file, "path item")
            except PlancanvasError as error:
                self._report("skipped", path, str(error))
                continue
            operations = {key: value for key, value in item.items() if key.lower() in _METHODS}
            for key in (key for key in item if key.startswith("x-") and "method" in key):
                self._report("skipped", f"{key} {path}", "It names no HTTP method, so it cannot be called.")
            for method, operation in (operations | object_in(item.get("additionalOperations"))).items():
                label = text_in(object_in(operation).get("operationId"))
                subject = f"{label} ({method.upper()} {path})" if label else f"{method.upper()} {path}"
                notes: dict[str, None] = {}
                try:
                    located = self._follow(operation, file, "operation")
                    yield self._tool(path, method.lower(), (item, file), located, notes.setdefault)
                except PlancanvasError as error:
                    self._report("skipped", subject, str(error))
                else:
                    for note in notes:
                        self._report("adjusted", label or subject, note)

    def _follow(self, value: Any, file: str, what: str) -> Located:
        found, file = self._documents.follow(value, file)
        if not isinstance(found, dict):
            raise PlancanvasError(f"The {what} is not an object.")
        return found, file

    def _tool(self, path: str, method: str, item: Located, located: Located, note: Note) -> Tool:
        operation, file = located
        security = access.security(self._document, operation, self._schemes)
        arguments = Arguments()
        parameters = self._parameters(path, [item, located], note)
        for parameter, home in sorted(parameters, key=lambda entry: entry[0]["in"] != "path"):
            if parameter["in"] in _PLACES:
                self._add_parameter(arguments, parameter, home, security, note)
        media_type, sample = None, None
        if body := self._body(operation, file, parameters):
            media_type, sample = self._add_body(arguments, *body, note)
        successes = list(self._successes(operation, file, note))
        output, answer = self._output(successes, note)
        if operation.get("callbacks"):
            note("Callbacks are calls that the API makes, so they are not tools.")
        summary = text_in(operation.get("summary")) or text_in(item[0].get("summary"))
        details = text_in(operation.get("description")) or text_in(item[0].get("description"))
        older = swagger.server(self._document, operation) if self._swagger else ""
        http = {
            "method": method.upper(),
            "server": access.without_login(access.server(operation, item[0], self._document) or older),
            "path": path,
            "slots": arguments.slots,
            "media_type": media_type,
            "accept": self._accept(operation, successes),
            "security": security,
            "operation_id": text_in(operation.get("operationId")),
            "document": self._file.rpartition("/")[2],
        }
        example = given({"arguments": sample, "output": answer})
        tags = operation["tags"] if isinstance(operation.get("tags"), list) else []
        fields = {
            "name": http["operation_id"] or re.sub(r"[\W_]+", "_", f"{method} {path}").strip("_"),
            "description": _description(summary, details) or f"{method.upper()} {path}",
            "parameters": self._definitions.inputs(arguments.schema(), note),
            "output_schema": output,
            "output_headers": list(
                dict.fromkeys(name for own, _ in successes for name in object_in(own.get("headers")))
            ),
            "effect": "read" if method in READING_METHODS else "write",
            "app": text_in(object_in(self._document.get("info")).get("title")),
            "category": text_in(tags[0]) if tags else None,
            "title": summary.rstrip(".") if len(summary) <= _LONGEST_TITLE else None,
            "examples": [example] if example else None,
            "deprecated": operation.get("deprecated") is True or None,
            "http": given(http) | {"path": path},
        }
        return Tool.model_validate(given(fields))

    def _parameters(self, path: str, levels: list[Located], note: Note) -> list[Located]:
        """The path's parameters, with the operation's own in place of those of the same name and place."""
        found: dict[tuple[str, str], Located] = {}
        for level, file in levels:
            if not isinstance(listed := level.get("parameters") or [], list):
                raise PlancanvasError("Its parameters are not a list.")
            for written in listed:
                parameter, home = self._follow(written, file, "parameter")
                name, place = text_in(parameter.get("name")), text_in(parameter.get("in")).lower()
                if place not in (*_PLACES, "body", "formdata") or not (name or place == "body"):
                    raise PlancanvasError(f'A parameter lacks its name, or a known place in "in": {name or place}.')
                key = "" if place == "body" else name.lower() if place == "header" else name
                found[place, key] = parameter | {"name": name, "in": place}, home
        for name in re.findall(r"\{([^{}]+)\}", path):
            if ("path", name) not in found:
                note("A part of the path is not declared as a parameter, and is taken as required text.")
                found["path", name] = {"name": name, "in": "path", "schema": {"type": "string"}}, self._file
        return list(found.values())

    def _add_parameter(
        self, arguments: Arguments, parameter: dict[str, Any], file: str, security: access.Security, note: Note
    ) -> None:
        name, place = parameter["name"], parameter["in"]
        if access.claim(security, self._schemes, parameter) or (
            place == "header" and name.lower() in ("accept", "content-type")
        ):
            note(f"The {place} parameter {name} is not an argument: it is a credential, or follows from the request.")
            return
        if self._swagger or "type" in parameter:
            parameter = swagger.parameter(parameter)
        media_type, media = _best_media(parameter.get("content"))
        schema = object_in(self._definitions.convert(media.get("schema", parameter.get("schema")), file, note))
        example = self._example(parameter, file)
        schema |= given({"description": text_in(parameter.get("description")), "examples": example})
        if is_secret(name):
            schema.pop("examples", None)
        slot = {"place": place, "name": name} | _style(parameter) | given({"media_type": media_type})
        slot |= {"reserved": True} if parameter.get("allowReserved") is True else {}
        required = place == "path" or (_is_required(parameter) and not is_idempotency_key(place, name))
        if (called := arguments.add(schema, slot, required=required)) != name:
            note(f"The {place} parameter {name} is called {called}, because another input has its name.")

    def _body(self, operation: dict[str, Any], file: str, parameters: list[Located]) -> Located | None:
        consumes = operation.get("consumes", self._document.get("consumes"))
        if operation.get("requestBody") is not None:
            return self._follow(operation["requestBody"], file, "request body")
        if form := [entry for entry in parameters if entry[0]["in"] == "formdata"]:
            return swagger.form_body([field for field, _ in form], consumes), form[0][1]
        return next(((swagger.json_body(one, consumes), home) for one, home in parameters if one["in"] == "body"), None)

    def _add_body(self, arguments: Arguments, body: dict[str, Any], file: str, note: Note) -> tuple[str | None, Any]:
        """Returns the body's media type, and its example as arguments."""
        media_type, media = _best_media(body.get("content"))
        if media_type is None:
            return None, None
        media_type = "application/json" if media_type == "*/*" else media_type
        schema = self._definitions.convert(media.get("schema"), file, note)
        example, required = self._example(media, file), _is_required(body)
        fields = fields_of(schema, self._definitions)
        if fields is None:
            whole = given({"description": text_in(body.get("description"))}) | object_in(schema)
            name = arguments.add(whole, {"place": "body"}, required=required)
            return media_type, {name: example[0]} if example else None
        if fields.drop(self._is_read_only):
            note("The body's read-only fields are not arguments.")
        if not fields.choices and "discriminator" in object_in(self._documents.follow(media.get("schema"), file)[0]):
            fields.others = True
            note("The body has subtypes, whose own fields are accepted without a check.")
        encodings = {
            name: _style(way) | given({"media_type": text_in(way.get("contentType"))})
            for name, way in object_in(media.get("encoding")).items()
            if isinstance(way, dict)
        }
        for name, own in fields.everything().items() if media_type.startswith("multipart/") else ():
            inner = object_in(object_in(own).get("items", own))
            if inner.get("format") == "binary" or "contentMediaType" in inner:
                encodings[name] = encodings.get(name, {}) | {"file": True}
        names = arguments.add_fields(fields, encodings, required=required)
        for field, name in names.items():
            if name != field:
                note(f"The body's field {field} is called {name}, because another input has its name.")
        sample = object_in(example[0]) if example else {}
        return media_type, {names[key]: sample[key] for key in sample if key in names and not is_secret(key)}

    def _is_read_only(self, schema: Any) -> bool:
        reference = object_in(schema).get("$ref")
        target = self._definitions.target(reference) if reference else None
        own = any(object_in(one).get("readOnly") for one in (schema, target))
        return own or any(map(self._is_read_only, object_in(schema).get("allOf", ())))

    def _successes(self, operation: dict[str, Any], file: str, note: Note) -> Iterator[Located]:
        responses = object_in(operation.get("responses"))
        for status in sorted(code for code in responses if code.startswith("2")) or responses.keys() & {"default"}:
            try:
                yield self._follow(responses[status], file, "response")
            except PlancanvasError as error:
                note(f"The output is unknown. {error}")

    def _accept(self, operation: dict[str, Any], successes: list[Located]) -> str | None:
        """Some servers choose their version by it, and refuse plain JSON."""
        produced = swagger.produced(self._document, operation) if self._swagger else {}
        best = _best_media(next((own["content"] for own, _ in successes if own.get("content")), produced))[0]
        return None if best in (None, "application/json", "*/*") or not str(best).isprintable() else best

    def _output(self, successes: list[Located], note: Note) -> tuple[dict[str, Any] | None, Any]:
        """The schema and an example of the first successful answer that has content."""
        for response, home in successes:
            media = _best_media(response.get("content") or swagger.response_content(response))[1]
            schema = object_in(self._definitions.convert(media.get("schema"), home, note))
            example = self._example(media, home)
            if schema or example:
                closed = self._definitions.outputs(schema, note)
                example = example or Schema.of(closed).get("examples")
                small = example and len(pointers.canonical(example[0])) <= _LARGEST_EXAMPLE
                return closed, example[0] if small and example else None
        return None, None

    def _example(self, holder: dict[str, Any], file: str) -> list[Any] | None:
        """The first example, in a list."""
        if holder.get("example") is not None:
            return [holder["example"]]
        for written in object_in(holder.get("examples")).values():
            try:
                example = object_in(self._documents.follow(written, file)[0])
            except Unresolved:
                continue
            if example.get("value") is not None:
                return [example["value"]]
        return None


def _best_media(content: Any) -> tuple[str | None, dict[str, Any]]:
    kinds = (kind for pattern in _BEST_MEDIA for kind in object_in(content) if re.match(pattern, kind, re.IGNORECASE))
    best = next(kinds, None)
    return best, {} if best is None else object_in(content[best])


def _style(written: dict[str, Any]) -> dict[str, Any]:
    return {
        key: written[key] for key, kind in (("style", str), ("explode", bool)) if isinstance(written.get(key), kind)
    }


def _description(summary: str, details: str) -> str:
    if not summary or details.casefold().startswith(summary.casefold().rstrip(".")):
        return details
    return f"{wording.sentence(summary).rstrip('.')}. {details}" if details else summary


def _is_required(written: dict[str, Any]) -> bool:
    return str(written.get("required")).lower() == "true"
