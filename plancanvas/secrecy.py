"""Keeps credentials out of logs and pages, and personal data out of prompts too."""

import contextlib
import functools
import html
import json
import re
from collections.abc import Callable, Collection
from typing import Any

HIDDEN = "[hidden]"

_SECRET = re.compile(
    r"(api|access|secret|private|auth|app)[\W_]?key|secret(?!ar)|passw|authorization|^/?key$"
    r"|(?<!page)(?<!page.)(?<!next)(?<!next.)(?<!sync)(?<!sync.)token(?!s|iz|.?(count|limit|id|type|address|symbol))",
    re.I,
)
_SECRET_SETTING = re.compile(
    r"(?<![a-z])(keys?|pat|pass|pwd?|pin|auth|login|dsn|cookie|session|bearer|cred\w*|webhook)(?![a-z])", re.I
)
_TOKEN = re.compile(r"://[^/\s]*@|(?=[\w+=-]*\d)(?=[\w+=-]*[A-Za-z])[\w+=-]{16,}(?<!-\d)$|[A-Za-z0-9]{24}")
_PERSONAL_KEY = re.compile(
    r"mail|phone|mobile|birth|passport|ssn|iban|card|address|(first|last|full|sur|user|traveller|customer)[\W_]?name",
    re.I,
)
_SENSITIVE = re.compile(
    r"[\w.+-]+@[\w-]+\.[\w.-]+"  # An e-mail address.
    r"|(?:bearer|basic)\s+[\w.=+/-]{8,}|(?:key|token|secret|password)\w*[\"']?\s*[:=]\s*\S+"
    r"|\b(?=[\w-]*\d)[\w-]{20,}(?:\.[\w-]+)*|\b[sprk]k-[\w-]{8,}"  # A token or an account number.
    r"|(?<![\w-])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:[ ().-]{0,2}\d){8,}",  # A telephone or card number.
    re.I,
)


def is_secret(name: str) -> bool:
    """Whether a field's name says that its value may be somebody's credential."""
    return _SECRET.search(name) is not None


def replaced(value: Any, text: Callable[[str], str], hidden: Callable[[str], bool] = lambda _: False) -> Any:
    """A JSON value with each string passed through `text`, and without the values of `hidden` keys."""
    if isinstance(value, dict):
        return {text(key): HIDDEN if hidden(key) else replaced(item, text, hidden) for key, item in value.items()}
    if isinstance(value, list):
        return [replaced(item, text, hidden) for item in value]
    return text(value) if isinstance(value, str) else value


def without_keys(value: Any, keys: Collection[str]) -> Any:
    """Without these very credentials, which a server may echo: as they are, or escaped for a URL, JSON or HTML."""
    if not keys:
        return value
    pattern = _echoes(frozenset(keys))
    return replaced(value, lambda text: pattern.sub(HIDDEN, text))


@functools.lru_cache(maxsize=32)
def _echoes(keys: frozenset[str]) -> re.Pattern[str]:
    return re.compile("|".join("".join(map(_spellings, key)) for key in sorted(keys, key=len, reverse=True)))


def _spellings(letter: str) -> str:
    if letter.isascii() and letter.isalnum():
        return letter
    code, percent = ord(letter), "".join(f"%(?:25)?{byte:02x}" for byte in letter.encode(errors="replace"))
    escaped = [percent, rf"\\{{1,2}}u{code:04x}", f"&#0*{code};", f"&#x0*{code:x};", *[r"\+"] * (letter == " ")]
    return rf"(?:(?i:{'|'.join(escaped)})|{re.escape(html.escape(letter))}|\\{{0,3}}{re.escape(letter)})"


def is_secret_setting(names: Collection[str], value: str) -> bool:
    """Whether an environment variable may hold a credential, by its names or by how its value looks."""
    return any(is_secret(name) or _SECRET_SETTING.search(name) for name in names) or bool(_TOKEN.search(value))


def shown(arguments: Any) -> Any:
    """Fit for a page or a log: without the values whose names suggest credentials."""
    return replaced(arguments, str, is_secret)


def for_a_model(value: Any, length: int = 600) -> str:
    """An output or an error, cut to size, without what looks like a credential or like personal data."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    value = replaced(value, str, lambda key: is_secret(key) or _PERSONAL_KEY.search(key) is not None)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return " ".join(_SENSITIVE.sub(HIDDEN, text[: 4 * length]).split())[:length]
