/* Loops of one timing pattern each, for `lithe calibrate`. All but two are ARMv6-M code.
 * void probe(uint32_t *memory, uint32_t turns): `memory` holds 16 words, and turns is above 0. */
#include "cpu/cortex-m/asm.inc"

/* Opens a probe, and lists it with its name and whether it touches `memory`. A probe starts a line
 * of flash, so that its time does not depend on where it is linked. r2 to r7 are free. */
.macro probe name, label, in_ram=0
    .section .rodata.probe_names, "a"
.Lname_\name:
    .asciz "\label"
    .section .rodata.probes, "a"
    .word probe_\name, .Lname_\name, \in_ram
    function probe_\name
    push {r4-r7, lr}
    movs r7, #4
    .balignw 16, 0x46C0 /* mov r8, r8 */
1:
.endm

.macro end_probe name
    subs r1, #1
    bne 1b
    pop {r4-r7, pc}
    end_function probe_\name
.endm

    .section .rodata.probes, "a"
    .balign 4
    .global probes
probes:

probe loop, "delay loop"
end_probe loop

probe taken, "4 taken branches"
    .rept 4
    b 2f
    mov r8, r8
2:
    .endr
end_probe taken

probe untaken, "4 branches not taken"
    cmp r7, #0
    .rept 4
    beq 2f
    .endr
    mov r8, r8
2:
end_probe untaken

probe call, "call and return"
    bl leaf
end_probe call

probe literals, "4 literal loads"
    ldr r2, =0x12345678
    ldr r3, =0x23456789
    ldr r4, =0x3456789A
    ldr r5, =0x456789AB
end_probe literals

#if __ARM_ARCH_ISA_THUMB == 2
probe straddling, "8 wide instructions off a word boundary"
    mov r8, r8
    .rept 8
    eor.w r2, r2, r3
    .endr
    mov r8, r8
end_probe straddling

probe shifted, "8 chained operations with a shifted operand"
    .rept 8
    eor.w r2, r3, r2, ror #7
    .endr
end_probe shifted
#endif

probe loads, "a run of 8 loads", 1
    .irp offset, 0, 8, 16, 24
    ldr r2, [r0, #\offset]
    ldr r3, [r0, #\offset + 4]
    .endr
end_probe loads

probe lone_loads, "4 lone loads", 1
    .irp offset, 0, 4, 8, 12
    ldr r2, [r0, #\offset]
    adds r3, #1
    .endr
end_probe lone_loads

probe stores, "a run of 8 stores", 1
    .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    str r7, [r0, #\offset]
    .endr
end_probe stores

probe lone_stores, "4 lone stores", 1
    .irp offset, 0, 4, 8, 12
    str r7, [r0, #\offset]
    adds r3, #1
    .endr
end_probe lone_stores

probe pairs, "4 lone loads, each with a store", 1
    .irp offset, 0, 4, 8, 12
    ldr r2, [r0, #\offset]
    str r7, [r0, #\offset + 32]
    adds r3, #1
    .endr
end_probe pairs

probe many, "ldm and stm of 4 words", 1
    mov r6, r0
    adds r3, #1
    ldm r6!, {r2-r5}
    adds r3, #1
    stm r6!, {r2-r5}
end_probe many

    .section .rodata.probes, "a"
    .global probes_end
probes_end:

function leaf
    bx lr
end_function leaf
