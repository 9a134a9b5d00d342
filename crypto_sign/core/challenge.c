#include "core/challenge.h"

void lithe_commitment_start(lithe_shake *hash, const uint8_t *mu, lithe_trail *trail) {
    lithe_shake_start(hash, LITHE_SHAKE256, trail);
    lithe_shake_absorb(hash, mu, LITHE_MU_BYTES, trail);
}

void lithe_commitment_add(const lithe_scheme *scheme, lithe_shake *hash, int32_t *w,
                          uint8_t spare[LITHE_W1_BYTES], lithe_trail *trail) {
    const size_t half = LITHE_N / 2;
    for (size_t first = 0; first < LITHE_N; first += half) {
        lithe_split(spare, w + first, half, scheme->w1_bits, trail);
        lithe_shake_absorb(hash, spare, half / 8 * scheme->w1_bits, trail);
    }
}

void lithe_commitment_finish(const lithe_scheme *scheme, lithe_shake *hash, uint8_t *out,
                             lithe_trail *trail) {
    lithe_shake_finish(hash, trail);
    lithe_shake_squeeze(hash, out, scheme->commitment_bytes, trail);
    /* A hash of mu and w1, which hides w1 even where the attempt is rejected. */
    LITHE_DECLASSIFY(out, scheme->commitment_bytes);
}

void lithe_read_challenge(const lithe_scheme *scheme, lithe_shake *shake, lithe_challenge *c,
                          lithe_trail *trail) {
    lithe_shake_read(shake, c->signs, 1, trail);

    /* A bit for each position modulo 128 that is taken. It spares most searches of the earlier
     * terms. A bit for each of the 256 would deepen the stack. */
    uint32_t seen[4];
    seen[0] = seen[1] = seen[2] = seen[3] = 0; /* an initialiser would call memset */
    uint32_t lane[2];
    uint8_t *next = c->positions;
    for (size_t i = LITHE_N - (size_t)scheme->tau, byte = 0; i < LITHE_N; byte = (byte + 1) % 8) {
        if (byte == 0) {
            lithe_shake_read(shake, lane, 1, trail);
        }
        size_t j = ((const uint8_t *)lane)[byte];
        if (j > i) {
            continue;
        }
        *next = (uint8_t)j;
        if (seen[j / 32 % 4] >> j % 32 & 1) {
            uint8_t *earlier = c->positions;
            while (*earlier != j) {
                earlier++;
            }
            if (earlier != next) {
                *earlier = (uint8_t)i; /* the earlier term at j moves to i, which is free */
                j = i;
            }
        }
        seen[j / 32 % 4] |= (uint32_t)1 << j % 32;
        next++;
        i++;
    }
}

void lithe_sample_challenge(const lithe_scheme *scheme, lithe_shake *shake, lithe_challenge *c,
                            const uint8_t *c_tilde, lithe_trail *trail) {
    lithe_start_challenge(scheme, shake, c_tilde, trail);
    lithe_read_challenge(scheme, shake, c, trail);
}

void lithe_transform_challenge(const lithe_scheme *scheme, int32_t *out, const lithe_challenge *c,
                               int32_t scale, lithe_trail *trail) {
    lithe_reach(trail);
    lithe_zero(out, sizeof(lithe_poly));
    for (size_t term = 0; term < scheme->tau; term++) {
        out[c->positions[term]] = scale - 2 * scale * (int32_t)lithe_is_negative(c, term);
    }
    lithe_ntt(out, trail);
}
