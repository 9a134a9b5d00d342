/* Lane access for the ARMv7E-M Keccak. */
#include "arch/armv7em/keccak/interleave.inc"

/* void lithe_keccak_xor_lanes(uint32_t state[50], size_t first, const uint8_t *in, size_t count)
 * `ldr` takes any alignment, unless the firmware sets CCR.UNALIGN_TRP. */
function lithe_keccak_xor_lanes
    push    {r4, r5}
    add     r0, r0, r1, lsl #3
    select_alternate_bytes
    ldr     r5, [r2, #4]
    ldr     r1, [r2], #8
    b.w     .Linterleave
.Lxor_next:
    ldr.w   r5, [r2, #4]
    ldr     r1, [r2], #8
    str     odd, [r0, #-4]
.Linterleave:
    pkhbt   tmp, r1, r5, lsl #16
    pkhtb   odd, r5, r1, asr #16
    ror     odd, odd, #24
    sel     even, tmp, odd
    sel     odd, odd, tmp
    exchange 4, 0x0f0f0f0f
    exchange 2, 0x33333333
    exchange 1, 0x55555555
    ldrd    r5, tmp, [r0]
    eors    even, r5
    subs    r3, #1
    str     even, [r0], #8
    eor.w   odd, odd, tmp
    bne.w   .Lxor_next
    str     odd, [r0, #-4]
    pop     {r4, r5}
    bx      lr
end_function lithe_keccak_xor_lanes

.macro load_lane
    ldr.w   odd, [r0, #4]
    ldr     even, [r0], #8
.endm

/* Stores the lane's low half, and leaves its high half in `tmp`: a store is free after a load. */
.macro deinterleave
    gather_bytes
    sel     tmp, even, odd
    sel     odd, odd, even
    pkhbt   even, tmp, odd, lsl #8
    str     even, [r2], #8
    ror     odd, odd, #8
    pkhtb   tmp, odd, tmp, asr #16
.endm

/* void lithe_keccak_read_lanes(const uint32_t state[50], size_t first, uint32_t *out, size_t count)
 * Two lanes a turn; with an odd count, the first turn starts half way through. */
function lithe_keccak_read_lanes
    add     r0, r0, r1, lsl #3
    str     r4, [sp, #-4]!
    select_alternate_bytes
    load_lane
    lsrs    tmp, r3, #1
    bcs.n   .Lleft1
    b.n     .Lleft2
.Lread_next:
.irp left, 2, 1
    load_lane
    str     tmp, [r2, #-4]
.Lleft\left:
    deinterleave
.endr
    subs    r3, #2
    bgt.n   .Lread_next
    ldr     r4, [sp], #4
    str     tmp, [r2, #-4]
    bx      lr
end_function lithe_keccak_read_lanes
