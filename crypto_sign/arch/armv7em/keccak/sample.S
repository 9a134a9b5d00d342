/* Sampling of the matrix straight from the interleaved state. Three lanes, A, B and C, hold eight
 * candidates. A comment lists the bytes of a register from the lowest. */
#include "arch/names.h"
#include "arch/armv7em/keccak/interleave.inc"

lanes  .req r0
pairs  .req r2
carry  .req r3      /* the first bytes of a candidate that ends in the next lane */
out    .req r5
goal   .req r6
end    .req r7      /* of the block */
q      .req r8
middle .req lr      /* 0x7FFF00 */

    .equ BLOCK, 168
    .equ USED, 202 - BLOCK          /* from `end` to the sponge's `used` */

/* A short `cmp` lets the `it` fold into it. */
.macro offer candidate
    cmp.n   \candidate, q
    it      lo
    strlo   \candidate, [out], #4
.endm

/* uint32_t *lithe_shake_sample(lithe_shake *shake, uint32_t *out, const uint32_t *goal,
 *                              lithe_trail *trail) */
function lithe_shake_sample
    landing_pad
    push    {r4-r8, lr}
    mov     out, r1
    mov     goal, r2
    ldrh    r2, [r0, #BLOCK + USED]
    note_stack r3, .Lkeccak_mark, r1
    add     end, r0, #BLOCK
    movw    q, #0xE001
    movt    q, #0x7F
    add     lanes, r2
    cmp     lanes, end
    bne.n   .Lready
.Lpermute:
    sub     r0, end, #BLOCK
    bl      lithe_keccak_permute
    sub     lanes, end, #BLOCK
    .balign 4
.Lready:
    select_alternate_bytes
    movw    middle, #0xFF00
    movt    middle, #0x7F
.Lgroup:
    ldm     lanes!, {even, odd}
    gather_bytes
    lsrs    carry, even, #24
    bfi     carry, odd, #8, #8              /* A6 A7 */
    sel     pairs, even, odd                /* A0 A1 A4 A5 */
    pkhbt   even, pairs, even, lsl #8       /* A0 A1 A2 A4 */
    pkhtb   odd, pairs, odd, asr #8         /* A1 A3 A4 A5 */
    ubfx    even, even, #0, #23
    offer   even
    ubfx    pairs, odd, #8, #23

    ldm     lanes!, {even, odd}
    offer   pairs
    gather_bytes
    bfi     carry, even, #16, #7            /* A6 A7 B0 */
    offer   carry
    sel     pairs, even, odd                /* B0 B1 B4 B5 */
    sel     carry, odd, even                /* B7 B2 B3 B6 */
    pkhbt   odd, pairs, carry, lsl #8       /* B0 B1 B2 B3 */
    ubfx    odd, odd, #8, #23
    offer   odd
    and     even, middle, even, lsr #8
    pkhtb   pairs, even, pairs, asr #16     /* B4 B5 B6 */

    ldm     lanes!, {even, odd}
    offer   pairs
    gather_bytes
    sel     pairs, even, odd                /* C0 C1 C4 C5 */
    bfi     carry, pairs, #8, #24           /* B7 C0 C1 C4 */
    ubfx    carry, carry, #0, #23
    offer   carry
    sel     pairs, odd, even                /* C7 C2 C3 C6 */
    and     even, even, middle
    pkhtb   even, even, pairs, asr #8       /* C2 C3 C4 */
    offer   even
    and     pairs, middle, pairs, ror #16
    orr     pairs, pairs, odd, lsr #24      /* C5 C6 C7 */
    offer   pairs

    cmp     lanes, end
    it      ne
    cmpne   out, goal
    blo.w   .Lgroup
    cmp     out, goal
    blo.w   .Lpermute
    subs    r0, lanes, end
    adds    r0, #BLOCK
    strh    r0, [end, #USED]
    mov     r0, out
    pop     {r4-r8, pc}
end_function lithe_shake_sample
