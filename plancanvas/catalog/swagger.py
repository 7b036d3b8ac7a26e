"""Says the parts of a Swagger 2.0 file that differ as OpenAPI 3 says them."""

from typing import Any

_NOT_SCHEMA = {"name", "in", "required", "allowEmptyValue", "collectionFormat", "schema"}
_STYLES = {"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}
_FORM, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"


def server(document: dict[str, Any], operation: dict[str, Any]) -> str:
    schemes = _listed(operation.get("schemes") or document.get("schemes")) or ["https"]
    host = str(document.get("host") or "")
    start = "" if not host else host if "://" in host else f"{'https' if 'https' in schemes else schemes[0]}://{host}"
    return start.rstrip("/") + str(document.get("basePath") or "")


def parameter(written: dict[str, Any]) -> dict[str, Any]:
    """In Swagger, a parameter is its own schema."""
    own = {key: value for key, value in written.items() if key not in _NOT_SCHEMA}
    schema = written["schema"] if "type" not in written and "schema" in written else own
    return written | {"schema": schema} | _style(written)


def _style(written: dict[str, Any]) -> dict[str, Any]:
    if written.get("type") != "array":
        return {}
    spelling = str(written.get("collectionFormat", "csv"))
    return {"explode": spelling == "multi"} | ({"style": _STYLES[spelling]} if spelling in _STYLES else {})


def json_body(written: dict[str, Any], consumes: Any) -> dict[str, Any]:
    return written | {"content": {kind: {"schema": written.get("schema")} for kind in _listed(consumes) or ["*/*"]}}


def form_body(fields: list[dict[str, Any]], consumes: Any) -> dict[str, Any]:
    uploads = any(field.get("type") == "file" for field in fields)
    multipart = uploads or (_MULTIPART in _listed(consumes) and _FORM not in _listed(consumes))
    required = [str(field["name"]) for field in fields if field.get("required") is True]
    properties = {str(field["name"]): parameter(field)["schema"] for field in fields}
    media = {
        "schema": {"type": "object", "properties": properties, "required": required},
        "encoding": {str(field["name"]): _style(field) for field in fields},
    }
    return {"required": bool(required), "content": {_MULTIPART if multipart else _FORM: media}}


def produced(document: dict[str, Any], operation: dict[str, Any]) -> dict[str, Any]:
    return {kind: {} for kind in _listed(operation.get("produces", document.get("produces")))}


def response_content(response: dict[str, Any]) -> dict[str, Any]:
    examples = response["examples"] if isinstance(response.get("examples"), dict) else {}
    return {"application/json": {"schema": response.get("schema"), "example": examples.get("application/json")}}


def _listed(value: Any) -> list[str]:
    return [str(item) for item in value] if isinstance(value, list) else [value] if isinstance(value, str) else []
