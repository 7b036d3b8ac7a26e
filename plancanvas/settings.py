"""Settings: the environment first, then what was saved on the Settings page."""

import json
import os
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from plancanvas.errors import PlancanvasError
from plancanvas.files import read_document

ModelSize = Literal["auto", "small", "large"]

DATABASE_FILE = "plancanvas.db"
LOOPBACK = ("127.0.0.1", "localhost", "::1")

_DISCOVERY = "/.well-known/openid-configuration"
_SHORTEST_SECRET = 32


class Endpoint(BaseModel):
    """Which chat model answers. With no URL and no key, it is the embedded one."""

    model_config = ConfigDict(frozen=True)

    url: str = ""
    key: SecretStr = SecretStr("")
    model: str = ""
    size: ModelSize = "auto"
    fill_model: str = ""
    """A cheaper model at the same URL, which writes the arguments."""
    prices: dict[str, tuple[Decimal, Decimal]] = Field(default_factory=dict)
    """For each model, of a million tokens read and written."""

    def cost(self, model: str, read: int, written: int) -> Decimal | None:
        if self.embedded:
            return Decimal(0)
        prices = self.prices.get(model) or self.prices.get("")
        return None if prices is None else (read * prices[0] + written * prices[1]) / 1_000_000

    @property
    def embedded(self) -> bool:
        return not self.url and not self.key.get_secret_value()


class Settings(BaseSettings):
    """The variables in docs/models.md."""

    model_config = SettingsConfigDict(env_prefix="PLANCANVAS_", env_ignore_empty=True, frozen=True)

    base_url: str = Field("", validation_alias="OPENAI_BASE_URL")
    api_key: SecretStr = Field(SecretStr(""), validation_alias="OPENAI_API_KEY")
    model: str = ""
    model_size: ModelSize = "auto"
    fill_model: str = ""
    prices: dict[str, tuple[Decimal, Decimal]] = Field(default_factory=dict)
    token_cap: int | None = Field(None, ge=0)
    timeout: float = Field(120, gt=0)
    threads: int | None = Field(None, ge=1)
    embeddings: str = "Xenova/all-MiniLM-L6-v2"
    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("plancanvas", appauthor=False))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("plancanvas", appauthor=False))
    database_url: SecretStr = SecretStr("")
    catalogs: str = ""
    inventories: str = ""
    map_tiles: str = ""
    map_credit: str = "© OpenStreetMap contributors"
    connections: Path | None = None
    model_slots: int | None = Field(None, ge=1)
    oidc_url: str = ""
    oidc_client_id: str = ""
    oidc_prompt: Literal["select_account", "login", "consent"] = "select_account"
    oidc_client_secret: SecretStr = SecretStr("")
    cookie_secret: SecretStr = SecretStr("")
    url: str = ""
    operators: str = ""
    no_sign_in: bool = False

    @classmethod
    def load(cls) -> "Settings":
        try:
            settings = cls()
        except SettingsError:
            raise PlancanvasError('PLANCANVAS_PRICES must be JSON, like {"my-model": [2.5, 10]}.') from None
        except ValidationError as error:
            first = error.errors()[0]
            raise PlancanvasError(f"PLANCANVAS_{str(first['loc'][0]).upper()}: {first['msg']}.") from None
        folders = {name: getattr(settings, name).expanduser().absolute() for name in ("home", "cache")}
        return settings.model_copy(update=folders)

    @property
    def database_file(self) -> Path:
        return self.home / DATABASE_FILE

    def sign_in(self) -> dict[str, Any]:
        """Streamlit's `auth` secrets; empty if sign-in is not set up. Half a set-up is an error, never an open door."""
        parts = {
            "OIDC_URL": self.oidc_url.rstrip("/").removesuffix(_DISCOVERY),
            "OIDC_CLIENT_ID": self.oidc_client_id,
            "OIDC_CLIENT_SECRET": self.oidc_client_secret.get_secret_value(),
            "COOKIE_SECRET": self.cookie_secret.get_secret_value(),
            "URL": self.url.rstrip("/"),
        }
        if not any(value for name, value in parts.items() if name.startswith("OIDC")):
            return {}
        if missing := [f"PLANCANVAS_{name}" for name, value in parts.items() if not value]:
            raise PlancanvasError(f"Sign-in also needs {', '.join(missing)}.")
        if len(parts["COOKIE_SECRET"]) < _SHORTEST_SECRET:
            raise PlancanvasError(f"PLANCANVAS_COOKIE_SECRET must have at least {_SHORTEST_SECRET} random characters.")
        return {
            "server_metadata_url": parts["OIDC_URL"] + _DISCOVERY,
            "client_id": parts["OIDC_CLIENT_ID"],
            "client_secret": parts["OIDC_CLIENT_SECRET"],
            "cookie_secret": parts["COOKIE_SECRET"],
            "redirect_uri": parts["URL"] + "/oauth2callback",
            "client_kwargs": {"prompt": self.oidc_prompt},
        }

    @property
    def catalog_files(self) -> list[Path]:
        """The catalogs of the app's new boards."""
        return [Path(path) for path in self.catalogs.split(os.pathsep) if path]

    @property
    def inventory_files(self) -> list[Path]:
        """The offers of the app's new boards."""
        return [Path(path) for path in self.inventories.split(os.pathsep) if path]

    @property
    def endpoint_is_fixed(self) -> bool:
        """Whether the environment chooses the endpoint, as it must for replicas. The Settings page then cannot."""
        replicated = self.database_url.get_secret_value().startswith("postgres")
        return self._names_endpoint or replicated

    @property
    def _names_endpoint(self) -> bool:
        """A key that merely lies in the shell, with no model to use it for, chooses nothing."""
        return bool(self.base_url or (self.api_key.get_secret_value() and self.model))

    def endpoint(self) -> Endpoint:
        # One source or the other, never a mix: a saved key must not travel to the environment's URL.
        saved = None if self.endpoint_is_fixed else self.saved_endpoint()
        if saved is None or self._embedded_chosen.exists():
            key = SecretStr(self.api_key.get_secret_value().strip() if self._names_endpoint else "")
            return Endpoint(
                url=self.base_url.strip(),
                key=key,
                model=self.model,
                size=self.model_size,
                fill_model=self.fill_model,
                prices=self.prices,
            )
        return saved

    def saved_endpoint(self) -> Endpoint | None:
        """The one last saved on the Settings page, which is kept while the embedded model is chosen."""
        try:
            return Endpoint.model_validate(read_document(self._saved)) if self._saved.exists() else None
        except ValidationError:
            raise PlancanvasError(f"{self._saved} is damaged. Delete it, and choose the model again.") from None

    def save_endpoint(self, endpoint: Endpoint) -> None:
        """Keeps the choice in the home folder, readable by its owner alone."""
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            if endpoint.embedded:
                self._embedded_chosen.touch()
                return
            draft = self._saved.with_suffix(".new")
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
                json.dump(endpoint.model_dump(mode="json") | {"key": endpoint.key.get_secret_value()}, file)
            draft.replace(self._saved)
            self._embedded_chosen.unlink(missing_ok=True)
        except OSError as error:
            raise PlancanvasError(f"Cannot save the settings in {self.home}: {error.strerror}.") from None

    @property
    def _saved(self) -> Path:
        return self.home / "endpoint.json"

    @property
    def _embedded_chosen(self) -> Path:
        return self.home / "use-embedded-model"
