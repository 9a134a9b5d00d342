/* Sizes and error texts. */
#include "core/scheme.h"

size_t lithe_size(const lithe_scheme *scheme, int item) {
    if (scheme == NULL || item < 0 || (size_t)item >= sizeof scheme->sizes / sizeof(size_t)) {
        return 0;
    }
    return scheme->sizes[item];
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
    default:
        return "unknown error";
    }
}
