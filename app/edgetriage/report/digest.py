"""Short digests of values, to tell later whether they have changed."""

import hashlib
import json


def digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]
