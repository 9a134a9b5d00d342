/* Sizes and error texts. */
#include "core/scheme.h"

/* Few programs need these sizes, so they are computed, and take no flash in a scheme. */
static uint32_t computed(const lithe_scheme *scheme, int item) {
    const long k = scheme->k, l = scheme->l;
    const long pk = (long)scheme->sizes[LITHE_SIZE_PUBLIC_KEY];
    const long sk = (long)scheme->sizes[LITHE_SIZE_SECRET_KEY];
    const long sig = (long)scheme->sizes[LITHE_SIZE_SIGNATURE];
    (void)k, (void)pk, (void)sk; /* not every schedule's sizes depend on them */
    switch (item) {
    case LITHE_SIZE_SIGN_TO_WORK:
        return (uint32_t)LITHE_SIGN_WORK_(k, l, pk, sk, sig);
    case LITHE_SIZE_SIGN_IN_PLACE_WORK:
        return (uint32_t)LITHE_SIGN_IN_PLACE_WORK_(k, l, pk, sk, sig);
    case LITHE_SIZE_SIGN_SEED_IN_PLACE_WORK:
        return (uint32_t)LITHE_SIGN_SEED_IN_PLACE_WORK_(k, l, pk, sk, sig);
    case LITHE_SIZE_KEYGEN_TO_WORK:
        return (uint32_t)LITHE_KEYGEN_TO_WORK_(k, l, pk, sk, sig);
    case LITHE_SIZE_VERIFY_FROM_WORK:
        return (uint32_t)LITHE_VERIFY_FROM_WORK_(k, l, pk, sk, sig);
    default:
        return 0;
    }
}

size_t lithe_size(const lithe_scheme *scheme, int item) {
    if (scheme == NULL || item < 0) {
        return 0;
    }
    if ((size_t)item < sizeof scheme->sizes / sizeof(size_t)) {
        return scheme->sizes[item];
    }
    const uint32_t size = computed(scheme, item);
    return (size_t)size == size ? (size_t)size : SIZE_MAX; /* as in LITHE_SATURATED */
}

const char *lithe_error_text(int error) {
    switch (error) {
    case LITHE_OK:
        return "success";
    case LITHE_VERIFIED:
        return "the signature is valid";
    case LITHE_ERR_SIGNATURE:
        return "the signature is not valid";
    case LITHE_ERR_ARGUMENT:
        return "an argument is NULL or has the wrong length";
    case LITHE_ERR_KEY:
        return "the key is damaged or belongs to another scheme";
    case LITHE_ERR_OUTPUT:
        return "an output buffer is too short";
    case LITHE_ERR_WORKSPACE:
        return "the workspace is too short or misaligned";
    case LITHE_ERR_CONTEXT:
        return "the context is too long";
    case LITHE_ERR_ATTEMPTS:
        return "every signing attempt was rejected";
    case LITHE_ERR_VERSION:
        return "the prepared key has an unknown format version";
    case LITHE_ERR_STATE:
        return "the state was never started, has ended, or was changed";
    case LITHE_ERR_AGAIN:
        return "no signature yet: call again";
    case LITHE_ERR_FAULT:
        return "a check of the result failed";
    case LITHE_ERR_IO:
        return "a sink or a source has failed";
    default:
        return "unknown error";
    }
}
