/* The ARMv7E-M Keccak's state is bit-interleaved: word 2i holds the even bits of lane i, and word
 * 2i + 1 its odd bits, rotated left by 8.
 *
 * Interleaving rotates the six bits of a bit's index. That is five exchanges between the two
 * words: of single bits, pairs, nibbles, bytes and halves. The rotation by 8 lines the bytes up
 * for `sel`. */
#include "arch/keccak.h"
#include "arch/armv7em/asm.inc"

even .req r1
odd  .req r4
tmp  .req r12

/* Makes `sel` take bytes 0 and 2 from its first operand, and 1 and 3 from its second. */
.macro select_alternate_bytes
    mov     tmp, #0x00ff00ff
    uadd8   tmp, tmp, tmp
.endm

/* Exchanges the upper of each two groups of `width` bits in `even` with the lower in `odd`. */
.macro exchange width, lower
    eor     tmp, odd, even, ror #24 + \width
    and     tmp, tmp, #\lower
    eor.w   odd, odd, tmp
    eor     even, even, tmp, ror #8 - \width
.endm

/* Leaves the lane's bytes 0, 2, 4 and 6 in `even`, and 7, 1, 3 and 5 in `odd`. */
.macro gather_bytes
    exchange 1, 0x55555555
    exchange 2, 0x33333333
    exchange 4, 0x0f0f0f0f
.endm
