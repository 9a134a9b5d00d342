/* For kernel sets with one inverse NTT. */
#include "arch/ring.h"

void lithe_intt_compact(int32_t *a, lithe_trail *trail) {
    lithe_intt(a, trail);
}
