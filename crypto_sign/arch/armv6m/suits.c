/* This compiles just where the ARMv6-M Keccak may be chosen unasked. No library contains it. On a
 * core with Thumb-2, the portable Keccak is faster. */
#if !defined(__GNUC__) || __ARM_ARCH_PROFILE != 'M' || __ARM_ARCH_ISA_THUMB != 1 ||                \
    defined(__ARM_BIG_ENDIAN)
#error "The compiler's flags do not suit the ARMv6-M Keccak"
#endif

/* The assembly uses r8, r10 and r11, so none of them may be reserved. */
void lithe_ask_for_high_registers(void);
void lithe_ask_for_high_registers(void) {
    int a;
    int b;
    int c;
    __asm__ volatile("" : "=h"(a), "=h"(b), "=h"(c) : : "r9", "r12", "lr");
}
