import os

import pytest

from plancanvas.errors import PlancanvasError
from plancanvas.settings import Endpoint, Settings


def test_a_saved_endpoint_is_private_and_comes_back():
    settings, saved = Settings.load(), Endpoint(url="http://127.0.0.1:1/v1", key="sk-saved", model="m")
    settings.save_endpoint(saved)
    assert Settings.load().endpoint() == saved
    assert os.name == "nt" or (settings.home / "endpoint.json").stat().st_mode & 0o077 == 0


def test_a_saved_key_never_goes_to_the_environments_url(monkeypatch):
    Settings.load().save_endpoint(Endpoint(url="http://127.0.0.1:1/v1", key="sk-saved"))
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:2/v1")
    assert Settings.load().endpoint() == Endpoint(url="http://127.0.0.1:2/v1")


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv("PLANCANVAS_TIMEOUT", "soon")
    with pytest.raises(PlancanvasError, match="PLANCANVAS_TIMEOUT"):
        Settings.load()


def test_a_key_that_lies_in_the_shell_chooses_nothing_until_a_model_is_named(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-lying-around")
    assert (Settings.load().endpoint().embedded, Settings.load().endpoint_is_fixed) == (True, False)
    monkeypatch.setenv("PLANCANVAS_MODEL", "gpt-5")
    assert Settings.load().endpoint() == Endpoint(key="sk-lying-around", model="gpt-5")


def test_choosing_the_embedded_model_keeps_the_saved_endpoint():
    settings, saved = Settings.load(), Endpoint(url="http://127.0.0.1:1/v1", key="sk-saved", model="m")
    for choice in (saved, Endpoint()):
        settings.save_endpoint(choice)
    assert (settings.endpoint().embedded, settings.saved_endpoint()) == (True, saved)
    settings.save_endpoint(saved)
    assert settings.endpoint() == saved


def test_the_provider_is_asked_for_the_prompt_that_it_knows(monkeypatch):
    for name in ("OIDC_URL", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET", "COOKIE_SECRET", "URL"):
        monkeypatch.setenv(f"PLANCANVAS_{name}", "x" * 32)
    monkeypatch.setenv("PLANCANVAS_OIDC_PROMPT", "login")
    assert Settings.load().sign_in()["client_kwargs"] == {"prompt": "login"}
