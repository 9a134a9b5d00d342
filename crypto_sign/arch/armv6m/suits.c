/* This compiles just where the ARMv6-M Keccak may be chosen unasked. On a
 * core with Thumb-2, the portable Keccak is faster. */
#if !defined(__GNUC__) || __ARM_ARCH_PROFILE != 'M' || __ARM_ARCH_ISA_THUMB != 1 ||                \
    defined(__ARM_BIG_ENDIAN)
#error "The compiler's flags do not suit the ARMv6-M Keccak: set LITHE_KECCAK to portable"
#endif

/* The assembly uses r8, r10 and r11, so none of them may be reserved. */
__attribute__((used)) static void lithe_m0_keccak_needs_high_registers_so_choose_portable(void) {
    int a;
    int b;
    int c;
    __asm__ volatile("" : "=h"(a), "=h"(b), "=h"(c) : : "r9", "r12", "lr");
}
