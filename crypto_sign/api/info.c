/* Sizes and error texts. */
#include "core/scheme.h"

/* Few programs need the sizes from this one on. They are computed, and take no flash in a scheme.
 */
#define FIRST_COMPUTED LITHE_SIZE_SIGN_TO_WORK

static uint32_t computed(const lithe_scheme *scheme, size_t index) {
    const long k = scheme->k, l = scheme->l;
    const long pk = (long)scheme->sizes[LITHE_SIZE_PUBLIC_KEY];
    const long sk = (long)scheme->sizes[LITHE_SIZE_SECRET_KEY];
    const long sig = (long)scheme->sizes[LITHE_SIZE_SIGNATURE];
    (void)k, (void)pk, (void)sk; /* not every schedule's sizes depend on them */
    const long sizes[] = {
        [LITHE_SIZE_SIGN_TO_WORK - FIRST_COMPUTED] = LITHE_SIGN_WORK_(k, l, pk, sk, sig),
        [LITHE_SIZE_SIGN_IN_PLACE_WORK - FIRST_COMPUTED] =
            LITHE_SIGN_IN_PLACE_WORK_(k, l, pk, sk, sig),
        [LITHE_SIZE_SIGN_SEED_IN_PLACE_WORK - FIRST_COMPUTED] =
            LITHE_SIGN_SEED_IN_PLACE_WORK_(k, l, pk, sk, sig),
        [LITHE_SIZE_KEYGEN_TO_WORK - FIRST_COMPUTED] = LITHE_KEYGEN_TO_WORK_(k, l, pk, sk, sig),
        [LITHE_SIZE_VERIFY_FROM_WORK - FIRST_COMPUTED] = LITHE_VERIFY_FROM_WORK_(k, l, pk, sk, sig),
    };
    return index < sizeof sizes / sizeof *sizes ? (uint32_t)sizes[index] : 0;
}

size_t lithe_size(const lithe_scheme *scheme, int item) {
    if (scheme == NULL || item < 0) {
        return 0;
    }
    if (item < FIRST_COMPUTED) {
        return scheme->sizes[item];
    }
    const uint32_t size = computed(scheme, (size_t)item - FIRST_COMPUTED);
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
