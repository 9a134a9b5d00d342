#include "core/checksum.h"

#include "arch/ring.h"

uint64_t lithe_checksum(uint64_t sum, const void *bytes, size_t length, lithe_trail *trail) {
    lithe_reach(trail);
    sum = lithe_sum_words(sum, bytes, length / 4, trail);
    if (length % 4 != 0) {
        uint8_t last[4] = {0};
        memcpy(last, (const uint8_t *)bytes + length / 4 * 4, length % 4);
        sum = lithe_sum_words(sum, last, 1, trail);
    }
    return sum;
}
