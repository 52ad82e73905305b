"""Whom to ask, and how much. The store remembers none of it, so only a build that is told asks."""

import re
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field, SecretStr, field_validator

from synograph.core.errors import InputError
from synograph.core.settings import SettingsGroup

_SECRET = re.compile("key|token|secret|password|auth|sig|code", re.IGNORECASE)


class AdviceSettings(SettingsGroup):
    """The language model that advises a build."""

    heading = "Advice settings"

    adviser: str | None = Field(
        None, min_length=1, description="Ask this language model which values mean the same."
    )
    adviser_url: str | None = Field(
        None, description="Reach it at this OpenAI-compatible URL, as in http://localhost:11434/v1."
    )
    adviser_key: SecretStr | None = Field(
        None,
        description="Send it this API key. Other users cannot see it in SYNOGRAPH_ADVISER_KEY.",
    )
    adviser_exam: bool = Field(True, description="Trust a model only if it passes the exam.")
    adviser_budget: int = Field(
        1000, ge=0, description="Ask at most this many questions in one build or export."
    )
    adviser_concurrency: int = Field(4, ge=1, le=64, description="Ask this many questions at once.")
    adviser_timeout: float = Field(
        300, gt=0, le=86400, description="Wait this many seconds for an answer."
    )
    adviser_tokens: int = Field(4000, ge=1, description="Allow this many tokens in an answer.")

    @field_validator("adviser_url")
    @classmethod
    def _base_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("give an address such as http://localhost:11434/v1")
        names = (name for name, _ in parse_qsl(parts.query, keep_blank_values=True))
        if "@" in parts.netloc or any(map(_SECRET.search, names)):  # logs show the address
            raise ValueError("leave out the login and any key, which goes in SYNOGRAPH_ADVISER_KEY")
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        return parts._replace(path=path, fragment="").geturl()

    @field_validator("adviser_key")
    @classmethod
    def _fit_for_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        """An HTTP library would refuse it too, in a message that quotes it."""
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it has a line break or a character that is not ASCII")
        return SecretStr(text) if text else None

    @property
    def waives_exam(self) -> bool | None:
        """None if nothing was said, which leaves a model's standing as it is."""
        return not self.adviser_exam if "adviser_exam" in self.model_fields_set else None

    def check_for_build(self) -> None:
        """There is no default server, so that values go only where the user has sent them."""
        if self.adviser and not self.adviser_url:
            raise InputError(
                "--adviser needs --adviser-url, such as http://localhost:11434/v1. "
                "Without a server, use `synograph advice export`."
            )
        if self.adviser_url and not self.adviser:
            raise InputError("--adviser-url needs --adviser, the name of a model on that server.")
