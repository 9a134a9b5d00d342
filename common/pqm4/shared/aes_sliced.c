/* AES in constant time, on the library's sliced rounds. */
#include "pqm4/shared/aes_schedule.h"
#include "pqm4/shared/primitives.h"

static uint32_t compute_word(uint32_t word) {
    uint32_t spare[8];
    return sub_word(word, spare, &LITHE_NEW_TRAIL);
}

/* Each two round keys are sliced as if they were the two blocks. */
void pqm4_aes_sliced_keys(uint32_t *keys, const uint8_t *key, size_t rounds) {
    expand_key(keys, key, rounds, compute_word);
    memset(keys + 4 * (rounds + 1), 0, 4 * sizeof *keys);
    for (uint32_t *pair = keys; pair <= keys + 4 * rounds; pair += 8) {
        uint32_t columns[8];
        for (size_t i = 0; i < 8; i++) {
            columns[i % 4 * 2 + i / 4] = pair[i];
        }
        transpose(columns);
        memcpy(pair, columns, sizeof columns);
    }
}

void pqm4_aes_sliced(uint32_t blocks[8], const uint32_t *keys, size_t rounds) {
    lithe_trail unused = LITHE_NEW_TRAIL;
    transpose(blocks);
    for (size_t b = 0; b < 8; b++) {
        blocks[b] ^= round_key(keys, 0, b);
    }
    for (size_t round = 1; round < rounds; round++) {
        substitute(blocks, &unused);
        mix(blocks, keys + round / 2 * 8, round);
    }
    last_round(blocks, keys + 4 * rounds, &unused);
}
