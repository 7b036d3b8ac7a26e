"""Where the app listens, for the links that other processes on its home give."""

import contextlib

from plancanvas.settings import Settings

_USUAL = "http://127.0.0.1:8501"


def note_address(settings: Settings, host: str, port: int) -> None:
    if settings.url:
        return
    host = "127.0.0.1" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    with contextlib.suppress(OSError):
        (settings.home / "address").write_text(f"http://{host}:{port}", encoding="utf-8")


def last_address(settings: Settings) -> str:
    with contextlib.suppress(OSError):
        return settings.url or (settings.home / "address").read_text(encoding="utf-8")
    return _USUAL
