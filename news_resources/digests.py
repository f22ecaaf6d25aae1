"""Short names that derive from content: ids, and the keys that make repeated work free."""

import hashlib
import json


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def digest(*parts: object) -> str:
    """The digest of any JSON-like values, dates included."""
    return text_digest(json.dumps(parts, sort_keys=True, default=str))
