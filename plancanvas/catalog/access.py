"""Reads where an API is and how it wants callers to identify themselves, keeping no credential."""

import re
from typing import Any

from plancanvas.catalog.references import Documents, Unresolved

Schemes = dict[str, dict[str, Any]]
Security = list[Schemes]


def without_login(url: str) -> str:
    return re.sub(r"(?<=//)[^/]*@", "", url).partition("?")[0].rstrip("/")


def server(*levels: dict[str, Any]) -> str:
    """The first server of the first level that has any, with its variables at their defaults."""
    for level in levels:
        first = level["servers"][0] if isinstance(level.get("servers"), list) and level["servers"] else None
        if isinstance(first, dict):
            url = str(first.get("url") or "")
            for name, variable in first["variables"].items() if isinstance(first.get("variables"), dict) else ():
                if isinstance(variable, dict) and "default" in variable:
                    url = url.replace(f"{{{name}}}", str(variable["default"]))
            return url
    return ""


def schemes(document: dict[str, Any], documents: Documents, file: str) -> Schemes:
    """All that the document declares."""
    components = document["components"] if isinstance(document.get("components"), dict) else {}
    declared = components.get("securitySchemes") or document.get("securityDefinitions")

    def scheme(written: Any) -> dict[str, Any]:
        try:
            found = documents.follow(written, file)[0]
        except Unresolved:
            found = None
        written = found if isinstance(found, dict) else {}
        kept = {key: written[key] for key in ("type", "scheme", "in", "name") if isinstance(written.get(key), str)}
        return {"type": "http", "scheme": "basic"} if kept.get("type") == "basic" else kept

    return {name: scheme(own) for name, own in declared.items()} if isinstance(declared, dict) else {}


def security(document: dict[str, Any], operation: dict[str, Any], declared: Schemes) -> Security:
    wanted = operation.get("security", document.get("security"))
    options = wanted if isinstance(wanted, list) else []
    return [{name: declared.get(name, {}) for name in option} for option in options if isinstance(option, dict)]


def _keys_in(declared: Schemes, place: str, name: str) -> Schemes:
    wanted = place, name.lower()
    return {key: own for key, own in declared.items() if (own.get("in"), own.get("name", "").lower()) == wanted}


def claim(options: Security, declared: Schemes, parameter: dict[str, Any]) -> bool:
    """Whether the parameter is a credential. One that the options do not mention yet is added to them."""
    name, place = parameter["name"], parameter["in"]
    if any(_keys_in(option, place, name) for option in options):
        return True
    if (place, name.lower()) == ("header", "authorization"):
        options += [] if options else [{name: {"type": "apiKey", "in": place, "name": name}}]
        return True
    keys = dict(list(_keys_in(declared, place, name).items())[:1])
    if keys and parameter.get("required") is True:
        options[:] = [option | keys for option in options or [{}]]
    elif keys:
        options += [keys] if options else [keys, {}]
    return bool(keys)
