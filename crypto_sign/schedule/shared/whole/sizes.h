/* The workspaces that the plain and cached schedules derive in the same way, in bytes. */
#ifndef LITHE_SCHEDULE_SHARED_WHOLE_SIZES_H
#define LITHE_SCHEDULE_SHARED_WHOLE_SIZES_H

#include "lithe_sizes.h"

#define LITHE_SIGN_SEED_WORK_(k, l, pk, sk, sig) (LITHE_SIGN_WORK_(k, l, pk, sk, sig) + (sk) + (pk))
#define LITHE_NARROW_WORK_ LITHE_KEYGEN_WORK_
#define LITHE_STORED_BYTES_(pk, sig) ((pk) + (sig))
#define LITHE_SPENT_AT_ 0

#endif
