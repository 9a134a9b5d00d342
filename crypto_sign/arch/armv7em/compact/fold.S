/* The fold, with the short loop for every width. */
#include "arch/armv7em/ring/fold.inc"

/* void lithe_fold(int32_t out[64], const uint8_t *in, uint32_t format, size_t quarter)
 * Out: |out| < 2^20 + 2 * 0.51q < 1.2q. */
function lithe_fold
    begin_fold
    cmp     x0, #18
    beq     .Lnarrow_18
    bhi     .Lnarrow_20
    narrow_loop 10, add
    narrow_loop 18, sub
    narrow_loop 20, sub
end_function lithe_fold
