/* The start of a stream. A call starts hundreds, so the padding's last bit is written in place. */
#include "arch/names.h"
#include "arch/armv7em/keccak/interleave.inc"

stream .req r4
lanes  .req r5      /* of the seed */

/* void lithe_shake_stream_start(lithe_stream *stream, const uint8_t *seed, size_t seed_length,
 *                               size_t nonce, lithe_trail *trail)
 * The stack holds the lane after the seed: the nonce, and SHAKE's suffix. */
function lithe_shake_stream_start
    landing_pad
    push    {r4-r6, lr}
    mov     stream, r0
    lsrs    lanes, r2, #3
    orr     r2, r3, #0x1F << 16
    movs    r3, #0
    push    {r2, r3}
    ldr     r6, [sp, #24]
    note_stack r6, .Llowest_mark, r2
    .irp zero, r2, r6, r12, lr
    mov     \zero, r3
    .endr
    .rept 10
    stm     r0!, {r2, r3, r6, r12, lr}
    .endr
    cmp     lanes, #4
    ite     eq
    moveq   r2, #168
    movne   r2, #136
    add     r3, r2, r2, lsl #16
    add     r2, stream
    movs    r6, #0x80               /* bit 31 of the odd half, rotated */
    str     r3, [r0]                /* the rate, and as many bytes used */
    str     r6, [r2, #-4]

    mov     r0, stream
    mov     r2, r1
    movs    r1, #0
    mov     r3, lanes
    bl      lithe_keccak_xor_lanes
    mov     r0, stream
    mov     r1, lanes
    mov     r2, sp
    movs    r3, #1
    bl      lithe_keccak_xor_lanes
    add     sp, #8
    pop     {r4-r6, pc}
end_function lithe_shake_stream_start
