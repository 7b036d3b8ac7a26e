"""Reads where an API is and how it wants callers to identify themselves, keeping no credential."""

import re
from typing import Any

from plancanvas.catalog.references import Documents, Unresolved

Security = list[dict[str, dict[str, Any]]]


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


def security(document: dict[str, Any], operation: dict[str, Any], documents: Documents, file: str) -> Security:
    components = document["components"] if isinstance(document.get("components"), dict) else {}
    schemes = components.get("securitySchemes") or document.get("securityDefinitions")

    def scheme(name: str) -> dict[str, Any]:
        try:
            found = documents.follow(schemes.get(name) if isinstance(schemes, dict) else None, file)[0]
        except Unresolved:
            found = None
        written = found if isinstance(found, dict) else {}
        kept = {key: written[key] for key in ("type", "scheme", "in", "name") if isinstance(written.get(key), str)}
        return {"type": "http", "scheme": "basic"} if kept.get("type") == "basic" else kept

    wanted = operation.get("security", document.get("security"))
    options = wanted if isinstance(wanted, list) else []
    return [{name: scheme(name) for name in option} for option in options if isinstance(option, dict)]


def carries_key(options: Security, place: str, name: str) -> bool:
    schemes = (scheme for option in options for scheme in option.values())
    return any((scheme.get("in"), scheme.get("name", "").lower()) == (place, name.lower()) for scheme in schemes)
