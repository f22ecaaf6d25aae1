"""The outside world: settings, editions, Postgres, the web and the models."""

import os

# Libraries read these when they are imported, and this package is imported before any of them.
for _name, _value in {
    "DAGSTER_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LANGSMITH_TRACING": "false",
    "TRANSFORMERS_VERBOSITY": "error",
}.items():
    os.environ.setdefault(_name, _value)
