"""What the server allows: its fixed limits, and its settings. docs/api.md states them."""

from pydantic import ByteSize, Field, SecretStr

from synograph.core.settings import SettingsGroup

MAX_HEAD_BYTES = 64 << 10
MAX_BODY_BYTES = 1 << 20
MAX_TOKENS = 5_000

# These count a fragment wherever it is spread. The introspection query is 15 deep.
MAX_DEPTH = 20  # of fields, and of fragments
MAX_ALIASES = 50
MAX_SELECTIONS = 1_000
MAX_REPEATS = 50  # of one field in one place: validation compares every pair

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000
MAX_TEXT_LENGTH = 1_000
SCAN_COST = 1_000  # of a field that counts entities, beside its page

MAX_LIST_ITEMS = 1_000
TOO_MANY_ITEMS = f"A request's list arguments may have at most {MAX_LIST_ITEMS:,} items in all."


class ApiSettings(SettingsGroup):
    """Who may ask, and for how much."""

    heading = "Server settings"

    token: SecretStr | None = Field(
        None,
        description="Require this bearer token for mutations. By default, a new one is printed.",
    )
    private: bool = Field(False, description="Require the token for reads too.")
    allowed_hosts: str = Field(
        "",
        description="Answer to these comma-separated host names besides localhost, or * for any.",
    )
    cors_origins: str = Field(
        "", description="Let pages of these comma-separated origins call /graphql, or * for any."
    )
    reconcile: bool = Field(
        False, description="Serve OpenRefine at /reconcile, which any site's page may read."
    )
    curate: bool = Field(
        False, description="Let an assistant with the token answer the adviser's questions at /mcp."
    )
    rate_limit: float = Field(
        500,
        ge=0,
        description="Allow an address this many requests a second in each process, or 0 for any.",
    )
    max_cost: int = Field(
        250_000, ge=1, description="Let a request ask for at most this many records."
    )
    max_answer: ByteSize = Field(
        ByteSize(32 << 20), ge=1024, description="Limit an answer to this size, as in 64MiB."
    )
    timeout: float = Field(30, gt=0, description="End a request after this many seconds.")
    answer_cache: ByteSize = Field(
        ByteSize(32 << 20), description="Cache answers up to this size in each process."
    )


def listed(setting: str) -> list[str]:
    """The hosts or origins in a setting, spelled as a browser sends them."""
    return [item.rstrip("/") for item in setting.lower().replace(",", " ").split()]
