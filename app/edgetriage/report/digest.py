"""Short digests of values, to tell later whether they have changed."""

import hashlib
import json


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]


def short_digest(text: str) -> str:
    """Twelve hex digits. Posted markers and stored command keys hold them, so it cannot change."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
