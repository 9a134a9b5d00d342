/* c * s by additions of bytes. A table holds eta + s, then eta - s, then its own start again.
 * As X^256 = -1, each term of c, sign and all, is then an offset into it. */
#include "core/product.h"

void lithe_small_start(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                       const uint8_t *s, lithe_trail *trail) {
    lithe_reach(trail);
    const uint32_t bits = LITHE_FORMAT_BITS(scheme->secret_format);
    const uint32_t two_eta = 0x02020202U * (uint32_t)LITHE_FORMAT_OFFSET(scheme->secret_format);
    const uint32_t two_fields = ((1U << 2 * bits) - 1) * UINT32_C(0x00010001);
    const uint32_t one_field = ((1U << bits) - 1) * UINT32_C(0x01010101);
    uint32_t *table = row->small.state.sparse.table;
    for (uint32_t *word = table; word != table + LITHE_N / 4; s += bits) {
        uint32_t fields =
            lithe_load32(s); /* eight fields of eta - s; it may read one byte past s */
        for (const uint32_t *end = word + 2; word != end; word++, fields >>= 4 * bits) {
            /* Four fields move apart, first by twos and then singly, until each has a byte. */
            uint32_t bytes =
                (fields & two_fields & 0xFFFF) | (fields >> 2 * bits << 16 & two_fields);
            bytes = (bytes | bytes << (8 - bits)) & one_field;
            lithe_store32(LITHE_ALIGNED(word), two_eta - bytes);
            lithe_store32(LITHE_ALIGNED(word + LITHE_N / 4), bytes);
        }
    }
    for (size_t i = 0; i < LITHE_CHUNK / 4; i++) {
        table[512 / 4 + i] = (uint32_t)lithe_hide((int32_t)table[i]);
    }

    /* Only nine bits of an offset count, and the top one takes the sign. */
    uint32_t signs = lithe_load32(LITHE_ALIGNED(&c->signs[0]));
    for (size_t term = 0, tau = scheme->tau; term < tau; signs >>= 1) {
        row->small.state.sparse.offsets[term] = (uint16_t)(signs * LITHE_N - c->positions[term]);
        if (LITHE_SELDOM(++term == 32)) {
            signs = lithe_load32(LITHE_ALIGNED(&c->signs[1])) << 1;
        }
    }
}

void lithe_small_add(const lithe_scheme *scheme, lithe_row *row, size_t first, int32_t factor,
                     lithe_trail *trail) {
    lithe_reach(trail);
    const int32_t eta = LITHE_FORMAT_OFFSET(scheme->secret_format);
    const size_t batch = eta == 2 ? 255 / 4 : 255 / 8; /* terms of 2 * eta that fit a byte */
    uint8_t *sums = (uint8_t *)row->small.state.sparse.sums;
    for (size_t done = 0; done < scheme->tau; done += batch) {
        size_t terms = scheme->tau - done < batch ? scheme->tau - done : batch;
        lithe_sparse_sum(sums, (const uint8_t *)row->small.state.sparse.table,
                         row->small.state.sparse.offsets + done, terms, first, trail);
        const int32_t bias = eta * (int32_t)terms;
        int32_t *out = row->small.chunk;
        for (const uint8_t *sum = sums; sum != sums + LITHE_CHUNK; sum += 4, out += 4) {
            /* The loads come together, where they overlap. */
            const uint32_t four = lithe_load32(LITHE_ALIGNED(sum));
            const int32_t a = out[0], b = out[1], c = out[2], d = out[3];
            out[0] = a + factor * ((int32_t)(four & 0xFF) - bias);
            out[1] = b + factor * ((int32_t)(four >> 8 & 0xFF) - bias);
            out[2] = c + factor * ((int32_t)(four >> 16 & 0xFF) - bias);
            out[3] = d + factor * ((int32_t)(four >> 24) - bias);
        }
    }
}
