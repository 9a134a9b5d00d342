"""Tells the versions of Dilithium apart, since folders of several go by the same names."""

# By the bytes of a public and a secret key, from each version's specification.
_OTHERS = {
    "round 1 or 2 of Dilithium": {(896, 2096), (1184, 2800), (1472, 3504), (1760, 3856)},
    "round 3.0 of Dilithium": {(1312, 2544), (1952, 4016), (2592, 4880)},
    "FIPS 204 or its draft": {(1312, 2560), (1952, 4032), (2592, 4896)},
}

ROUND_3_OF = {"ml-dsa-44": "dilithium2", "ml-dsa-65": "dilithium3", "ml-dsa-87": "dilithium5"}


def other_version(scheme: str, public_bytes: int, secret_bytes: int) -> str:
    """What a folder follows, if it has a name of round 3.1 and the keys of another version."""
    found = (name for name, sizes in _OTHERS.items() if (public_bytes, secret_bytes) in sizes)
    return next(found, "") if scheme.startswith("dilithium") else ""
