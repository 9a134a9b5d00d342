/* The compression function of SHA-512 (FIPS 180-4, section 6.4.2) for the Cortex-M4.
 *
 * Only a and e stay in registers. The frame has a to d and e to h as two rings, which turn by one
 * place in each round, and then the last sixteen words of the schedule. */
#include "cpu/cortex-m/asm.inc"

    .equ A_RING, 0
    .equ E_RING, 32
    .equ WORDS, 64
    .equ FRAME, WORDS + 128             /* the pointer to the state is above it */

a_low .req r8
a_high .req r9
e_low .req r10
e_high .req r11
word .req r12
root .req lr

.macro load low, high, base, offset
    ldr.w   \low, [\base, #\offset]
    ldr.w   \high, [\base, #(\offset) + 4]
.endm

.macro store low, high, base, offset
    str.w   \low, [\base, #\offset]
    str.w   \high, [\base, #(\offset) + 4]
.endm

.macro add64 low, high, other_low, other_high
    adds.w  \low, \low, \other_low
    adc.w   \high, \high, \other_high
.endm

/* out ^= the low half of high:low, turned right by n. */
.macro half out, low, high, n
    .if \n < 32
    eor     \out, \out, \low, lsr #\n
    eor     \out, \out, \high, lsl #32 - \n
    .else
    half    \out, \high, \low, (\n - 32)
    .endif
.endm

/* r3:r2 = high:low turned right by i, XOR the same by j. i < 32. */
.macro two_turns low, high, i, j
    lsr.w   r2, \low, #\i
    lsr.w   r3, \high, #\i
    eor     r2, r2, \high, lsl #32 - \i
    eor     r3, r3, \low, lsl #32 - \i
    half    r2, \low, \high, \j
    half    r3, \high, \low, \j
.endm

/* r1:r0 += one of the capital sigmas. */
.macro add_sum low, high, i, j, k
    two_turns \low, \high, \i, \j
    half    r2, \low, \high, \k
    half    r3, \high, \low, \k
    add64   r0, r1, r2, r3
.endm

/* r1:r0 += one of the small sigmas, whose last term is a shift. */
.macro add_sigma low, high, i, j, k
    two_turns \low, \high, \i, \j
    half    r2, \low, \high, \k
    eor     r3, r3, \high, lsr #\k
    add64   r0, r1, r2, r3
.endm

#define SLOT(ring, n) ((ring) + 8 * ((4 + (n) - \i) % 4))

/* r1:r0 gathers T1, and then T1 + T2. */
.macro round i
    load    r0, r1, sp, SLOT(E_RING, 3)
    load    r2, r3, root, (8 * \i)
    load    r4, r5, sp, SLOT(E_RING, 1)
    load    r6, r7, sp, SLOT(E_RING, 2)
    store   e_low, e_high, sp, SLOT(E_RING, 0)
    add64   r0, r1, r2, r3
    eor.w   r4, r4, r6
    eor.w   r5, r5, r7
    and.w   r4, r4, e_low
    and.w   r5, r5, e_high
    eor.w   r4, r4, r6
    eor.w   r5, r5, r7
    add64   r0, r1, r4, r5
    add_sum e_low, e_high, 14, 18, 41

    load    r2, r3, word, (8 * \i)
    load    e_low, e_high, sp, SLOT(A_RING, 3)
    load    r4, r5, sp, SLOT(A_RING, 1)
    load    r6, r7, sp, SLOT(A_RING, 2)
    store   a_low, a_high, sp, SLOT(A_RING, 0)
    add64   r0, r1, r2, r3
    add64   e_low, e_high, r0, r1
    eor.w   r6, r6, r4
    eor.w   r7, r7, r5
    eor.w   r2, r4, a_low
    eor.w   r3, r5, a_high
    and.w   r6, r6, r2
    and.w   r7, r7, r3
    eor.w   r6, r6, r4
    eor.w   r7, r7, r5
    add64   r0, r1, r6, r7
    two_turns a_low, a_high, 28, 34
    half    r2, a_low, a_high, 39
    half    r3, a_high, a_low, 39
    adds.w  a_low, r0, r2
    adc.w   a_high, r1, r3
.endm

#define BACK(n) (WORDS + 8 * ((16 + \i - (n)) % 16))

.macro extend i
    load    r0, r1, sp, BACK(16)
    load    r2, r3, sp, BACK(7)
    load    r4, r5, sp, BACK(15)
    load    r6, r7, sp, BACK(2)
    add64   r0, r1, r2, r3
    add_sigma r4, r5, 1, 8, 7
    add_sigma r6, r7, 19, 61, 6
    strd    r0, r1, [sp, #BACK(0)]
.endm

/* void pqm4_sha512_compress(uint64_t state[8], const uint8_t *block) */
function pqm4_sha512_compress
    push    {r0, r4-r11, lr}
    sub     sp, #FRAME
    mov     word, sp
    .rept 2
    ldm     r0!, {r2-r9}
    stm     word!, {r2-r9}
    .endr
    .irp at, 0, 32, 64, 96
    load    r3, r2, r1, \at
    load    r5, r4, r1, (\at + 8)
    load    r7, r6, r1, (\at + 16)
    load    r9, r8, r1, (\at + 24)
    .irp register, r2, r3, r4, r5, r6, r7, r8, r9
    rev.w   \register, \register
    .endr
    stm     word!, {r2-r9}
    .endr
    load    a_low, a_high, sp, A_RING
    load    e_low, e_high, sp, E_RING
    movw    root, #:lower16:pqm4_sha2_roots
    movt    root, #:upper16:pqm4_sha2_roots
    b.w     2f

    .balign 4
1:  .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    extend  \i
    .endr
2:  add.w   word, sp, #WORDS
3:  .irp i, 0, 1, 2, 3
    round   \i
    .endr
    add.w   word, word, #32
    add.w   root, root, #32
    add     r0, sp, #FRAME
    cmp     r0, word
    bne.w   3b
    movw    r0, #:lower16:pqm4_sha2_roots + 640
    movt    r0, #:upper16:pqm4_sha2_roots + 640
    cmp.w   r0, root
    bne.w   1b

    ldr     r12, [sp, #FRAME]
    store   a_low, a_high, sp, A_RING
    store   e_low, e_high, sp, E_RING
    .rept 4
    pop     {r4-r7}
    ldm     r12, {r0-r3}
    add64   r0, r1, r4, r5
    add64   r2, r3, r6, r7
    stm     r12!, {r0-r3}
    .endr
    add     sp, #FRAME - WORDS + 4
    pop     {r4-r11, pc}
end_function pqm4_sha512_compress
