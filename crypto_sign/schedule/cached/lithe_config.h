/* Workspaces of the cached schedule, in bytes. Each file of cached/ says what its own holds. */
#ifndef LITHE_CONFIG_H
#define LITHE_CONFIG_H

#include "schedule/shared/whole/sizes.h"

#define LITHE_KEYGEN_WORK_(k, l, pk, sk, sig) (2204 + LITHE_STREAM_BYTES_ + 1024L * (l))
#define LITHE_SIGN_PREPARED_WORK_(k, l, pk, sk, sig)                                               \
    (292 + LITHE_STREAM_BYTES_ + 1024L * (((l) + 1) / 2 + (k) / 2 + 2 * (l) + (k)))
#define LITHE_SIGN_WORK_(k, l, pk, sk, sig)                                                        \
    (LITHE_SIGN_PREPARED_WORK_(k, l, pk, sk, sig) + 1024L * (k) * (l) + 28)
#define LITHE_VERIFY_WORK_(k, l, pk, sk, sig) (3436 + LITHE_STREAM_BYTES_ + 1024L * (l))
#define LITHE_VERIFY_PREPARED_WORK_ LITHE_VERIFY_WORK_

#endif
