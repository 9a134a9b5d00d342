/* The workspaces that the streamed and tiny schedules share, in bytes. Each is asserted beside its
 * struct. */
#ifndef LITHE_SCHEDULE_SHARED_LEAN_SIZES_H
#define LITHE_SCHEDULE_SHARED_LEAN_SIZES_H

#include "lithe_sizes.h"
#include "lithe_storage.h"

#define LITHE_SCRATCH_BYTES_ (160 + LITHE_STREAM_BYTES_ + 1024)
#define LITHE_KEYGEN_WORK_(k, l, pk, sk, sig) (128 + LITHE_SCRATCH_BYTES_ + LITHE_W_BYTES_)
#define LITHE_VERIFY_WORK_(k, l, pk, sk, sig) (68 + 64 + 204 + LITHE_SCRATCH_BYTES_)
#define LITHE_SIGN_PREPARED_WORK_ LITHE_SIGN_WORK_
#define LITHE_VERIFY_PREPARED_WORK_ LITHE_VERIFY_WORK_
#define LITHE_NARROW_WORK_(k, l, pk, sk, sig) LITHE_SCRATCH_BYTES_
#define LITHE_STORED_BYTES_(pk, sig) 800
#define LITHE_SPENT_AT_ (128 + LITHE_SCRATCH_BYTES_)

/* Signing from a seed adds s1, rho, and the schedule's LITHE_SEED_ROOM_BYTES_ in which to make the
 * rest of the key. */
#define LITHE_SIGN_SEED_WORK_(k, l, pk, sk, sig)                                                   \
    (LITHE_SIGN_WORK_(k, l, pk, sk, sig) + LITHE_S1_BYTES_(l) + 32 + LITHE_SEED_ROOM_BYTES_)

#endif
