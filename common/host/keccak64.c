/* Keccak-f[1600] (FIPS 202, section 3) on whole lanes. The library's own is made for 32-bit cores,
 * and on a 64-bit host would swamp all that the papers compare. */
#include "lithe_keccak.h"

#define UNROLLED _Pragma("GCC unroll 25")

static inline uint64_t rotated(uint64_t lane, unsigned by) {
    return lane << by % 64 | lane >> (64 - by % 64) % 64;
}

/* The register of Algorithm 5 gives the seven bits of each round constant. */
#define STEP(r) (((r) << 1 ^ ((r) >> 7) * 0x171) & 0xFF)

static void make_constants(uint64_t constants[24]) {
    unsigned r = 1;
    UNROLLED for (size_t round = 0; round < 24; round++) {
        constants[round] = 0;
        UNROLLED for (unsigned j = 0; j < 7; j++, r = STEP(r)) {
            constants[round] |= (uint64_t)(r & 1) << ((1U << j) - 1);
        }
    }
}

void lithe_keccak_permute(uint32_t state[LITHE_KECCAK_WORDS]) {
    static uint64_t constants[24];
    uint64_t a[25], b[25], parity[5];
    if (constants[0] == 0) {
        make_constants(constants);
    }
    UNROLLED for (size_t i = 0; i < 25; i++) {
        a[i] = (uint64_t)state[2 * i + 1] << 32 | state[2 * i];
    }
    for (size_t round = 0; round < 24; round++) {
        UNROLLED for (size_t x = 0; x < 5; x++) {
            parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
        }
        UNROLLED for (size_t i = 0; i < 25; i++) {
            a[i] ^= parity[(i + 4) % 5] ^ rotated(parity[(i + 1) % 5], 1);
        }
        b[0] = a[0];
        UNROLLED for (unsigned t = 0, x = 1, y = 0; t < 24; t++) {
            const unsigned next = (2 * x + 3 * y) % 5;
            b[y + 5 * next] = rotated(a[x + 5 * y], (t + 1) * (t + 2) / 2);
            x = y;
            y = next;
        }
        UNROLLED for (size_t i = 0; i < 25; i++) {
            a[i] = b[i] ^ (~b[i - i % 5 + (i + 1) % 5] & b[i - i % 5 + (i + 2) % 5]);
        }
        a[0] ^= constants[round];
    }
    UNROLLED for (size_t i = 0; i < 25; i++) {
        state[2 * i] = (uint32_t)a[i];
        state[2 * i + 1] = (uint32_t)(a[i] >> 32);
    }
}
