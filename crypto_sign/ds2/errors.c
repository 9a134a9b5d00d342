#include "lithe_ds2.h"

static const char *const texts[] = {
    [-LITHE_DS2_OK] = "success",
    [-LITHE_DS2_ERR_SIGNATURE] = "the signature is not valid",
    [-LITHE_DS2_ERR_ARGUMENT] = "a NULL pointer, a bad index or a short buffer",
    [-LITHE_DS2_ERR_KEY] = "the key is damaged, or is no DS2 key",
    [-LITHE_DS2_ERR_VERSION] = "the key is in the format of a later release",
    [-LITHE_DS2_ERR_MEMORY] = "the memory is too short for this parameter set, or misaligned",
    [-LITHE_DS2_ERR_PARAMETERS] = "the parameter set or the number of signers is not supported",
    [-LITHE_DS2_ERR_ORDER] = "a message came out of turn",
    [-LITHE_DS2_ERR_FORMAT] = "a message has the wrong length, or a number out of range",
    [-LITHE_DS2_ERR_CHANGED] = "a key-generation message was changed",
    [-LITHE_DS2_ERR_NO_PASS] = "no commitment is pending, and each answers one challenge only",
    [-LITHE_DS2_ERR_NO_KEY] = "the signer holds no key",
    [-LITHE_DS2_ERR_HAS_KEY] = "the signer already holds a key, which is never replaced",
    [-LITHE_DS2_ERR_OTHER_KEY] = "the signer holds another key, or another share of it",
    [-LITHE_DS2_ERR_RANDOM] = "the random generator has failed",
    [-LITHE_DS2_ERR_SAVE] = "the store could not be written",
    [-LITHE_DS2_ERR_EXHAUSTED] = "the key has made all of its 2^32 passes",
    [-LITHE_DS2_ERR_SHARE] = "bad share: it is too long, or does not open its commitment",
    [-LITHE_DS2_ERR_PASSES] = "no pass succeeded: a signer is blocking the signature",
    [-LITHE_DS2_ERR_STATE] = "the memory of the signer or coordinator changed between two calls",
};

const char *lithe_ds2_error_text(int error) {
    const int count = (int)(sizeof texts / sizeof texts[0]);
    return error <= 0 && error > -count ? texts[-error] : "unknown error";
}
