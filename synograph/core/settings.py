"""Settings of one process. Each is an argument, a flag and a SYNOGRAPH_ variable."""

from pathlib import Path
from typing import Any, ClassVar, Self

from platformdirs import user_cache_path
from pydantic import ByteSize, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from synograph.core.errors import InputError


class SettingsGroup(BaseSettings):
    """Related settings, taken from arguments first and the environment second."""

    model_config = SettingsConfigDict(env_prefix="SYNOGRAPH_", env_ignore_empty=True, frozen=True)

    heading: ClassVar[str] = "Settings"  # in --help

    @classmethod
    def read(cls, **given: Any) -> Self:
        """Take this group's own, treat None as not given, and explain a bad value."""
        own = {name: given[name] for name in cls.model_fields if given.get(name) is not None}
        try:
            return cls(**own)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"Setting {first['loc'][0]}: {first['msg']}.") from None


class Settings(SettingsGroup):
    """Where the store is, and how the local server runs."""

    heading = "Store settings"

    store: Path = Field(Path(".synograph"), description="Keep the local store in this folder.")
    cache: Path = Field(
        default_factory=lambda: user_cache_path("synograph"),
        description="Keep downloads and cached model outputs in this folder.",
    )
    neo4j_uri: str | None = Field(
        None, description="Use the Neo4j server at this address instead of a local store."
    )
    neo4j_username: str = Field("neo4j", description="Log in to that server as this user.")
    neo4j_password: SecretStr | None = Field(
        None, description="Log in to that server with this password."
    )
    neo4j_database: str = Field("neo4j", description="Use this database on that server.")
    heap: ByteSize = Field(
        ByteSize(2 << 30),
        ge=256_000_000,
        description="Give the local server at most this much heap, as in 4g.",
    )
    page_cache: ByteSize = Field(
        ByteSize(1 << 30),
        ge=16_000_000,
        description="Give the local server at most this much page cache.",
    )
    bolt_port: int | None = Field(
        None,
        ge=1,
        le=65535,
        description="Have the local server take Bolt connections on this port. By default, it "
        "keeps its last one, or takes 7687 or a free one.",
    )
    browser_port: int | None = Field(
        None,
        ge=1,
        le=65535,
        description="Have the local server show Neo4j Browser on this port. By default, it "
        "keeps its last one, or takes 7474 or a free one.",
    )
    device: str | None = Field(
        None,
        description="Run the models on this device, such as cpu or cuda:1. The default is a GPU "
        "if there is one.",
    )
    maven_repository: str | None = Field(None, description="Download Neo4j from this Maven mirror.")

    @field_validator("store", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()


class SourceSettings(SettingsGroup):
    """The login to a Neo4j graph that is read or cleaned. The store's own is never tried there."""

    heading = "Settings for a bolt:// source"

    source_username: str = Field("neo4j", description="Log in to that graph as this user.")
    source_password: SecretStr | None = Field(
        None, description="Log in to that graph with this password."
    )
