#include "core/keys.h"

#include "core/weak_keys.h"

void lithe_expand_seed(const lithe_scheme *scheme, lithe_shake *shake, const uint8_t *seed,
                       uint8_t *rho, uint8_t *secret, lithe_trail *trail) {
    const uint8_t domain[2] = {scheme->k, scheme->l};
    lithe_shake_start(shake, LITHE_SHAKE256, trail);
    lithe_shake_absorb(shake, seed, LITHE_SEED_BYTES, trail);
    lithe_shake_absorb(shake, domain, scheme->domain_bytes, trail);
    lithe_shake_finish(shake, trail);
    lithe_shake_squeeze(shake, rho, LITHE_PUBLIC_SEED_BYTES, trail);
    LITHE_DECLASSIFY(rho, LITHE_PUBLIC_SEED_BYTES); /* part of the public key */
    lithe_shake_squeeze(shake, secret, LITHE_SECRET_SEED_BYTES, trail);
}

void lithe_round_t(const lithe_scheme *scheme, int32_t *t, const uint8_t *s2, uint8_t *t0,
                   int32_t spare[LITHE_CHUNK], lithe_trail *trail) {
    lithe_reach(trail);
    lithe_round_part(scheme, t, s2, t0, spare, LITHE_N, trail);
}

int lithe_secrets_look_sound(const lithe_scheme *scheme, const uint8_t *sk, lithe_trail *trail) {
    lithe_reach(trail);
    /* A field may be at most 2 * eta, which is its top bit alone. So it is too large if it has that
     * bit and another. Each load takes eight fields. At 3 bits a field it reads one byte more,
     * which is masked out below, and is within the key because t0 follows s2. */
    const size_t bits = LITHE_FORMAT_BITS(scheme->secret_format);
    const uint8_t *end = sk + lithe_t0_at(scheme, 0);
    uint32_t excess = 0;
    for (const uint8_t *p = sk + lithe_s1_at(scheme, 0); p != end; p += bits) {
        uint32_t fields = lithe_load32(p);
        excess |= fields >> (bits - 1) & (fields | fields >> 1 | fields >> (bits - 2));
    }
    excess &= bits == 3 ? 0x249249 : 0x11111111;
    /* Zero for every real key. */
    LITHE_DECLASSIFY(&excess, sizeof excess);
    return excess == 0 && !lithe_has_blank(sk + LITHE_K_AT, LITHE_K_BYTES, trail);
}
