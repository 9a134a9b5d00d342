/* Sums of table rows, four bytes to a word. */
#include "arch/ring.h"

void lithe_sparse_sum(uint8_t sums[LITHE_CHUNK], const uint8_t table[512 + LITHE_CHUNK],
                      const uint16_t *offsets, size_t terms, size_t first, lithe_trail *trail) {
    lithe_reach(trail);
    /* Sixteen bytes at a time, so that the sums stay in registers. */
    for (size_t part = 0; part < LITHE_CHUNK; part += 16) {
        uint32_t s0 = 0;
        uint32_t s1 = 0;
        uint32_t s2 = 0;
        uint32_t s3 = 0;
        const uint16_t *next = offsets;
        do {
            const uint8_t *row = table + part + (*next++ + first) % 512;
            s0 += lithe_load32(row);
            s1 += lithe_load32(row + 4);
            s2 += lithe_load32(row + 8);
            s3 += lithe_load32(row + 12);
        } while (next != offsets + terms);
        lithe_store32(sums + part, s0);
        lithe_store32(sums + part + 4, s1);
        lithe_store32(sums + part + 8, s2);
        lithe_store32(sums + part + 12, s3);
    }
}
