from tests.curation.conftest import chromium, page  # noqa: F401
