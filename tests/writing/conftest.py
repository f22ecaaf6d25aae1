from tests.audit.conftest import audit, story  # noqa: F401
