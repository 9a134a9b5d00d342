/* Sampling of the matrix, for a Keccak that does not do it itself. */
#include "arch/sample.h"
#include "core/stream.h"

#define GROUP_BYTES 24 /* of eight candidates; a block holds a whole number of groups */

uint32_t *lithe_shake_sample(lithe_shake *shake, uint32_t *out, const uint32_t *goal,
                             lithe_trail *trail) {
    lithe_reach_keccak(trail);
    do {
        size_t used = shake->used;
        if (used == LITHE_SHAKE128) {
            used = 0;
            lithe_keccak_permute(shake->state);
        }
        size_t groups = 0;
        size_t end = used;
        do {
            groups++;
            end += GROUP_BYTES;
        } while (end != LITHE_SHAKE128 && 8 * groups < (size_t)(goal - out));
        shake->used = (uint16_t)end;
        uint32_t *words = out + 2 * groups;
        lithe_keccak_read_lanes(shake->state, used / 8, words, 3 * groups);
        for (size_t i = 0; !LITHE_KNOWN_LITTLE_ENDIAN && i < 6 * groups; i++) {
            lithe_store32(&words[i], words[i]);
        }
        out += lithe_sample_uniform(out, groups, trail);
    } while (out < goal);
    return out;
}
