/* The cipher of ../aes_tabled.c for the Cortex-M4, where four loads in a run take five cycles. */
#include "cpu/cortex-m/asm.inc"

table .req r12
keys .req lr

/* Adds each byte of a column to the column that ShiftRows takes it to. Overwrites r0 to r3. */
.macro bytes_of load, column
    uxtb.w  r0, \column
    ubfx    r1, \column, #8, #8
    ubfx    r2, \column, #16, #8
    lsr.w   r3, \column, #24
    .irp register, r0, r1, r2, r3
    \load\().w \register, [table, \register, lsl #2]
    .endr
.endm

/* `shift` moves an entry to the rows below: it turns a whole column, and lifts a single byte. */
.macro spread load, shift, column, to0, to1, to2, to3
    bytes_of \load, \column
    eor.w   \to0, \to0, r0
    .ifc \shift, ror
    eor     \to1, \to1, r1, ror #24
    eor     \to3, \to3, r3, ror #8
    .else
    eor     \to1, \to1, r1, lsl #8
    eor     \to3, \to3, r3, lsl #24
    .endif
    eor     \to2, \to2, r2, \shift #16
.endm

/* From the columns a to d to the columns w to z, which start as the round key. */
.macro round load, shift, a, b, c, d, w, x, y, z
    ldm     keys!, {\w, \x, \y, \z}
    spread  \load, \shift, \a, \w, \z, \y, \x
    spread  \load, \shift, \b, \x, \w, \z, \y
    spread  \load, \shift, \c, \y, \x, \w, \z
    spread  \load, \shift, \d, \z, \y, \x, \w
.endm

/* void pqm4_aes_tabled(uint8_t *out, const uint8_t *in, const uint32_t *keys, size_t rounds) */
function pqm4_aes_tabled
    add     r3, r2, r3, lsl #4          /* the last round key */
    push    {r0, r3-r11, lr}
    ldr.w   r4, [r1]
    ldr.w   r5, [r1, #4]
    ldr.w   r6, [r1, #8]
    ldr.w   r7, [r1, #12]
    ldm     r2, {r8-r11}
    add.w   keys, r2, #16
    movw    table, #:lower16:pqm4_aes_table
    movt    table, #:upper16:pqm4_aes_table
    eor.w   r4, r4, r8
    eor.w   r5, r5, r9
    eor.w   r6, r6, r10
    eor.w   r7, r7, r11
    b.w     2f

    .balign 4
1:  round   ldr, ror, r8, r9, r10, r11, r4, r5, r6, r7
2:  round   ldr, ror, r4, r5, r6, r7, r8, r9, r10, r11
    ldr     r0, [sp, #4]
    cmp     r0, keys
    bne.w   1b

    add     table, table, #1            /* an entry's second byte is the S-box */
    round   ldrb, lsl, r8, r9, r10, r11, r4, r5, r6, r7
    pop     {r0, r3}
    str     r4, [r0]
    str     r5, [r0, #4]
    str     r6, [r0, #8]
    str     r7, [r0, #12]
    pop     {r4-r11, pc}
end_function pqm4_aes_tabled
