#include "core/message.h"

void lithe_hash_public_key(const lithe_scheme *scheme, lithe_shake *shake, uint8_t *out,
                           size_t length, const uint8_t *pk, lithe_trail *trail) {
    lithe_shake_start(shake, LITHE_SHAKE256, trail);
    lithe_shake_absorb(shake, pk, scheme->sizes[LITHE_SIZE_PUBLIC_KEY], trail);
    lithe_shake_finish(shake, trail);
    lithe_shake_squeeze(shake, out, length, trail);
}

void lithe_message_start(const lithe_scheme *scheme, lithe_shake *shake, const uint8_t *tr,
                         uint8_t mode, const uint8_t *ctx, size_t ctx_len, lithe_trail *trail) {
    const uint8_t domain[2] = {mode, (uint8_t)ctx_len};
    lithe_shake_start(shake, LITHE_SHAKE256, trail);
    lithe_shake_absorb(shake, tr, scheme->tr_bytes, trail);
    lithe_shake_absorb(shake, domain, scheme->domain_bytes, trail);
    lithe_shake_absorb(shake, ctx, ctx_len, trail);
}
