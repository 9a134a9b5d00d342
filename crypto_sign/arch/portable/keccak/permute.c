/* Keccak-f[1600] (FIPS 202, section 3) in place, on the bit-interleaved state of lanes.c. Lane
 * (x, y) is the words 2 * (x + 5 * y), its even half, and the one after, its odd half.
 *
 * A round is two passes, and each just fits the registers of a Cortex-M. */
#include "arch/keccak.h"
#include "arch/trail.h"

#define ROUNDS 24
#define PLANE_WORDS 10
#define AT(x, y) (2 * (x) + PLANE_WORDS * (y))

/* iota's constants, in which only seven bits can be set. Bits 0, 1, 3, 7 and 15 are those of the
 * odd half, and bit 4 stands for its bit 31. Bit 2 is the even half. */
#define EVEN_HALF(k) ((k) >> 2 & 1)
#define ODD_HALF(k) (((k) & ~UINT32_C(0x14)) | (k) >> 4 << 31)
static const uint16_t round_constants[ROUNDS] = {
    0x0004, 0x0089, 0x009b, 0x8090, 0x008f, 0x8004, 0x809c, 0x0096, 0x000b, 0x000a, 0x8086, 0x8003,
    0x808f, 0x001f, 0x009e, 0x0095, 0x0091, 0x0018, 0x0083, 0x8013, 0x809c, 0x0098, 0x8004, 0x8092,
};

/* The state and its parities are volatile, so that an optimiser keeps no copies of them, and
 * cannot drop the wipe. Where registers are short it may spill effects, within the frame that
 * lithe_keccak_bottom reports. */
typedef volatile uint32_t word;

/* Has x computed by this point. Otherwise an optimiser puts work off and spills its operands, or
 * parts accesses to memory that would have overlapped. */
#ifdef __GNUC__
#define SETTLE(x) __asm__ volatile("" : "+r"(x))
#else
#define SETTLE(x) (void)(x)
#endif

#define ROTATED(x, n) ((x) << (n) % 32 | (x) >> (32 - (n) % 32) % 32)

/* pi moves the 24 lanes other than (0, 0) round one cycle, from (1, 0) on, and rho rotates the one
 * of step t by OFFSET(t). An odd offset exchanges a lane's halves, so the word that starts in half
 * h is in HALF(h, t) before step t. These are macros, since without optimisation each inlined call
 * would add to the frame. */
#define OFFSET(t) (((t) + 1) * ((t) + 2) / 2 % 64)
#define HALF(h, t) ((h) ^ ((t) % 4 == 1))
#define STEP(h, t, x, y)                                                                           \
    moving = ROTATED(moving, (OFFSET(t) + HALF(h, t)) / 2);                                        \
    SETTLE(moving);                                                                                \
    next = state[AT(x, y) + HALF(h, (t) + 1)];                                                     \
    state[AT(x, y) + HALF(h, (t) + 1)] = moving;                                                   \
    moving = next ^ effect[2 * (x) + HALF(h, (t) + 1)]
#define CYCLE(h)                                                                                   \
    state[h] ^= effect[h];                                                                         \
    moving = state[2 + (h)] ^ effect[2 + (h)];                                                     \
    STEP(h, 0, 0, 2);                                                                              \
    STEP(h, 1, 2, 1);                                                                              \
    STEP(h, 2, 1, 2);                                                                              \
    STEP(h, 3, 2, 3);                                                                              \
    STEP(h, 4, 3, 3);                                                                              \
    STEP(h, 5, 3, 0);                                                                              \
    STEP(h, 6, 0, 1);                                                                              \
    STEP(h, 7, 1, 3);                                                                              \
    STEP(h, 8, 3, 1);                                                                              \
    STEP(h, 9, 1, 4);                                                                              \
    STEP(h, 10, 4, 4);                                                                             \
    STEP(h, 11, 4, 0);                                                                             \
    STEP(h, 12, 0, 3);                                                                             \
    STEP(h, 13, 3, 4);                                                                             \
    STEP(h, 14, 4, 3);                                                                             \
    STEP(h, 15, 3, 2);                                                                             \
    STEP(h, 16, 2, 2);                                                                             \
    STEP(h, 17, 2, 0);                                                                             \
    STEP(h, 18, 0, 4);                                                                             \
    STEP(h, 19, 4, 2);                                                                             \
    STEP(h, 20, 2, 4);                                                                             \
    STEP(h, 21, 4, 1);                                                                             \
    STEP(h, 22, 1, 1);                                                                             \
    STEP(h, 23, 1, 0)

/* Word i of what theta adds to the columns. The even halves take the rotation. */
#define EFFECT(i, left, right) effect[i] = (left) ^ ROTATED(right, 1 - (i) % 2)

LITHE_INLINE void theta_rho_pi(word *state, const word *parity) {
    uint32_t effect[PLANE_WORDS], moving, next;
    /* In this order each parity serves two effects in a row, and is then done with. */
    const uint32_t c8 = parity[8], c3 = parity[3], c6 = parity[6], c1 = parity[1], c4 = parity[4],
                   c9 = parity[9];
    EFFECT(0, c8, c3);
    EFFECT(5, c3, c6);
    EFFECT(8, c6, c1);
    EFFECT(3, c1, c4);
    EFFECT(6, c4, c9);
    const uint32_t c2 = parity[2], c7 = parity[7], c0 = parity[0], c5 = parity[5];
    EFFECT(1, c9, c2);
    EFFECT(4, c2, c7);
    EFFECT(9, c7, c0);
    EFFECT(2, c0, c5);
    EFFECT(7, c5, c8);
    CYCLE(0);
    CYCLE(1);
}

/* Writes one word of chi's result, and adds it to its column's parity. */
#define PUT(x, y, value)                                                                           \
    result = (value);                                                                              \
    half[AT(x, y)] = result;                                                                       \
    sum##x ^= result;                                                                              \
    SETTLE(sum##x)
#define PLANE(y, iota)                                                                             \
    b0 = half[AT(0, y)], b1 = half[AT(1, y)], b2 = half[AT(2, y)], b3 = half[AT(3, y)];            \
    b4 = half[AT(4, y)];                                                                           \
    PUT(0, y, b0 ^ (~b1 & b2) ^ (iota));                                                           \
    PUT(1, y, b1 ^ (~b2 & b3));                                                                    \
    PUT(2, y, b2 ^ (~b3 & b4));                                                                    \
    PUT(3, y, b3 ^ (~b4 & b0));                                                                    \
    PUT(4, y, b4 ^ (~b0 & b1))

/* On the even or the odd halves. It finds iota's constant in the place of the first parity, and
 * leaves the parities for the next round. */
LITHE_INLINE void chi_iota(word *half, word *parity) {
    const uint32_t constant = parity[0];
    uint32_t b0, b1, b2, b3, b4, result;
    uint32_t sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0, sum4 = 0;
    PLANE(0, constant);
    PLANE(1, 0);
    PLANE(2, 0);
    PLANE(3, 0);
    PLANE(4, 0);
    parity[0] = sum0, parity[2] = sum1, parity[4] = sum2, parity[6] = sum3, parity[8] = sum4;
}

/* Runs the rounds from `first` on, and returns the bottom of its own frame. All else is inlined, so
 * the permutation goes no deeper. */
LITHE_NOINLINE static uintptr_t run(word *state, size_t first) {
    word parity[PLANE_WORDS];
    if (first != ROUNDS) {
        const word *column = state;
        word *sums = parity;
        do {
            *sums++ = column[0] ^ column[10] ^ column[20] ^ column[30] ^ column[40];
            column++;
            SETTLE(sums);
        } while (sums != parity + PLANE_WORDS);
        /* No register is left for the count. */
        volatile size_t round = first;
        do {
            theta_rho_pi(state, parity);
            size_t next = round;
            const uint32_t constant = round_constants[next++];
            round = next;
            parity[0] = EVEN_HALF(constant), parity[1] = ODD_HALF(constant);
            sums = parity;
            do {
                chi_iota(state++, sums++);
                SETTLE(state);
                SETTLE(sums);
            } while (sums != parity + 2);
            state -= 2;
        } while (round != ROUNDS);
        sums = parity;
        do {
            *sums++ = 0;
            SETTLE(sums);
        } while (sums != parity + PLANE_WORDS);
    }
    const volatile uintptr_t bottom = lithe_stack_pointer(); /* volatile, to be no tail call */
    return bottom;
}

/* Both callers must run the same code, with the same frame. So they hide their constants, for which
 * an optimiser might give each its own copy of `run`. */

LITHE_NOINLINE void lithe_keccak_permute(uint32_t state[LITHE_KECCAK_WORDS]) {
    (void)run(state, (size_t)lithe_hide(0));
}

LITHE_NOINLINE uintptr_t lithe_keccak_bottom(void) {
    return run((uint32_t *)lithe_stack_pointer(), (size_t)lithe_hide(ROUNDS));
}
