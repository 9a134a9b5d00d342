/* Adds SHA-2 and AES to the hashing share, as programs/hash_timer.c adds Keccak. */
#include "cpu/cpu.h"

extern unsigned long long hash_cycles;

/* None of them takes more than four words. */
#define TIMED(name)                                                                                \
    void __real_##name(uint32_t a, uint32_t b, uint32_t c, uint32_t d);                            \
    void __wrap_##name(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {                           \
        const uint32_t started = core_ticks();                                                     \
        __real_##name(a, b, c, d);                                                                 \
        hash_cycles += (core_ticks() - started) & CORE_TICK_MASK;                                  \
    }

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
TIMED(pqm4_sha256_compress)
TIMED(pqm4_sha512_compress)
TIMED(pqm4_aes_sliced)
TIMED(pqm4_aes_tabled)
/* NOLINTEND(bugprone-reserved-identifier) */
