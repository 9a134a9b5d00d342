"""ML-DSA keys in DER: those of RFC 9881, older layouts, certificates and requests."""

import contextlib
from dataclasses import replace
from typing import Any

from pyasn1.codec.ber import decoder
from pyasn1.codec.der import encoder
from pyasn1.error import PyAsn1Error, SubstrateUnderrunError
from pyasn1.type import namedtype, tag, univ
from pyasn1_modules import rfc2986, rfc5280, rfc5652, rfc5915, rfc5958

from mupq.base.errors import LitheError
from mupq.keys import library
from mupq.keys.library import Key

_MAX_BYTES = 1 << 16  # ten times the largest key; pyasn1 takes seconds over a MiB of small items

_NIST = "2.16.840.1.101.3.4"
# A scheme, and the hash to which the identifier ties its key.
_OIDS = {
    f"{_NIST}.3.{first + i}": (scheme, prehash)
    for first, prehash in ((17, None), (32, "sha2-512"))
    for i, scheme in enumerate(library.SCHEMES)
}

# Other algorithms, by their identifier or by the arc above it.
_OTHERS = {
    "1.2.840.113549.1.1": "RSA",
    "1.2.840.10040.4.1": "DSA",
    "1.2.840.10045": "elliptic curves (ECDSA or ECDH)",
    "1.3.101.110": "X25519",
    "1.3.101.111": "X448",
    "1.3.101.112": "Ed25519",
    "1.3.101.113": "Ed448",
    "1.3.6.1.4.1.2.267": "a draft of Dilithium",
    **{f"{_NIST}.4.{i}": "ML-KEM" for i in (1, 2, 3)},
    **{f"{_NIST}.3.{i}": "SLH-DSA" for i in range(20, 32)},
}


def _fields(**kinds: Any) -> Any:
    return namedtype.NamedTypes(*(namedtype.NamedType(*field) for field in kinds.items()))


# RFC 9881's ML-DSA-PrivateKey. `cryptography` reads only its first form.
_BYTES = univ.OctetString()
_FORMS = univ.Choice(
    componentType=_fields(
        seed=_BYTES.subtype(implicitTag=tag.Tag(tag.tagClassContext, tag.tagFormatSimple, 0)),
        expanded=_BYTES,
        both=univ.Sequence(componentType=_fields(seed=_BYTES, expanded=_BYTES)),
    )
)

# Each structure that holds a public key, and the way down to that.
_HOLDERS = (
    (rfc5280.SubjectPublicKeyInfo(), ()),
    (rfc5280.Certificate(), ("tbsCertificate", "subjectPublicKeyInfo")),
    (rfc2986.CertificationRequest(), ("certificationRequestInfo", "subjectPKInfo")),
)

# What people mistake for a usable key.
_MISTAKES = (
    (univ.SequenceOf(componentType=univ.Integer()), "a key for RSA or DSA, not ML-DSA"),
    (rfc5915.ECPrivateKey(), "a key for elliptic curves, not ML-DSA"),
    (rfc5280.CertificateList(), "a list of revoked certificates, not a key"),
    (rfc5652.ContentInfo(), "a CMS or PKCS#7 message, not a key"),
)

# On damaged input pyasn1 lets these out beside its own.
_REFUSALS = (
    PyAsn1Error,
    AttributeError,
    LookupError,
    OverflowError,
    RecursionError,
    TypeError,
    ValueError,
)


def parse(data: bytes, spec: Any) -> Any:
    """The value, or None unless `data` is that and no more, but for a final line break."""
    with contextlib.suppress(*_REFUSALS):
        if len(data) <= _MAX_BYTES:
            value, rest = decoder.decode(data, asn1Spec=spec)
            if value.isValue and not rest.strip(b"\r\n"):
                return value
    return None


def names_ml_dsa(data: bytes) -> bool:
    """Whether it is a key or a certificate for ML-DSA, whatever has happened to its end."""
    oids = (encoder.encode(univ.ObjectIdentifier(oid)) for oid in _OIDS)
    return data[:1] == b"\x30" and any(oid in data[:1024] for oid in oids)


def _named(oid: str, has_parameters: bool) -> tuple[str, str | None]:
    if oid not in _OIDS:
        names = (name for arc, name in _OTHERS.items() if f"{oid}.".startswith(f"{arc}."))
        raise LitheError(f"a key for {next(names, 'another algorithm')} ({oid[:80]}), not ML-DSA")
    if has_parameters:
        raise LitheError("an ML-DSA key with algorithm parameters, which RFC 9881 forbids")
    return _OIDS[oid]


def _identified(algorithm: Any) -> tuple[str, bool]:
    return str(algorithm["algorithm"]), algorithm["parameters"].isValue


def _octets(bits: Any) -> bytes:
    if len(bits) % 8:
        raise LitheError("a damaged public key: it is not a whole number of bytes")
    return bytes(bits.asOctets())


def _secret(scheme: str, inner: bytes) -> Key:
    """Before RFC 9881, a seed or a key stood bare or in an OCTET STRING. Its length tells."""
    if key := library.from_any_secret(scheme, inner):
        return key
    choice = parse(inner, _FORMS)
    if choice is None:
        raise LitheError(f"a damaged secret key: it is in no layout of {scheme.upper()}")
    form, value = choice.getName(), choice.getComponent()
    if form == "expanded":
        if key := library.from_any_secret(scheme, bytes(value)):
            return key
        raise library.wrong_length(scheme, "secret key", bytes(value))
    seed = bytes(value if form == "seed" else value["seed"])
    key = library.from_seed(scheme, library.sized(scheme, "seed", seed))
    if form == "both" and bytes(value["expanded"]) != key.secret:
        raise LitheError("a damaged secret key: its seed does not give its expanded key")
    return key


def from_pkcs8(oid: str, has_parameters: bool, inner: bytes, public: bytes | None) -> Key:
    scheme, prehash = _named(oid, has_parameters)
    return replace(library.matching(_secret(scheme, inner), public), prehash=prehash)


def decode(data: bytes) -> Key | None:
    """None if it is no structure that we know."""
    if (info := parse(data, rfc5958.OneAsymmetricKey())) is not None:
        if info["version"] not in (0, 1):
            raise LitheError("a PKCS#8 key of an unknown version")
        public = _octets(info["publicKey"]) if info["publicKey"].isValue else None
        algorithm = _identified(info["privateKeyAlgorithm"])
        return from_pkcs8(*algorithm, bytes(info["privateKey"]), public)
    for spec, names in _HOLDERS:
        if (info := parse(data, spec)) is not None:
            for name in names:
                info = info[name]
            scheme, prehash = _named(*_identified(info["algorithm"]))
            public = library.sized(scheme, "public key", _octets(info["subjectPublicKey"]))
            return Key(scheme, public, prehash=prehash)
    for spec, description in _MISTAKES:
        if parse(data, spec) is not None:
            raise LitheError(description)
    return None


def is_whole(data: bytes) -> bool:
    """Whether it is well formed all the way down, as no random bytes are."""
    return data[:1] == b"\x30" and parse(data, None) is not None


def fault(data: bytes) -> str:
    """Why `decode` found nothing in what should have been DER."""
    try:
        _, rest = decoder.decode(data[:_MAX_BYTES], asn1Spec=univ.Any())
    except SubstrateUnderrunError:
        if len(data) > _MAX_BYTES:
            return f"too long to be a key: it has {len(data):,} bytes of DER"
        return f"a truncated key: its DER breaks off after {len(data):,} bytes"
    except _REFUSALS:
        rest = b""
    if rest:
        return f"a damaged key: {len(rest):,} more bytes follow the end of its DER"
    return "damaged, or DER that is no key, certificate or certificate request"


def _oid(key: Key) -> str:
    return next(oid for oid, named in _OIDS.items() if named == (key.scheme, key.prehash))


def encode_public(key: Key) -> bytes:
    info = rfc5280.SubjectPublicKeyInfo()
    info["algorithm"]["algorithm"] = _oid(key)
    info["subjectPublicKey"] = univ.BitString.fromOctetString(key.public)
    return bytes(encoder.encode(info))


def encode_secret(key: Key, form: str) -> bytes:
    """`form` is seed, expanded or both."""
    choice = _FORMS.clone()
    if form == "both":
        choice[form]["seed"], choice[form]["expanded"] = key.seed, key.secret
    else:
        choice[form] = key.seed if form == "seed" else key.secret
    info = rfc5958.OneAsymmetricKey()
    info["version"] = 0
    info["privateKeyAlgorithm"]["algorithm"] = _oid(key)
    info["privateKey"] = encoder.encode(choice)
    return bytes(encoder.encode(info))
