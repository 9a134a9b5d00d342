/* Verification alone, with the key in flash. The host holds the signature, and is asked for each
 * piece. */
#include "programs/alone/streaming.h"
#include "runtime/host.h"

PLACED uint8_t placed_public_key[CRYPTO_PUBLICKEYBYTES] = {0};
PLACED uint8_t placed_tr[LITHE_TR_BYTES] = {0};

static int read_key(void *user, size_t offset, uint8_t *bytes, size_t length) {
    (void)user;
    __builtin_memcpy(bytes, placed_public_key + offset, length);
    return 0;
}

static int read_signature(void *user, size_t offset, uint8_t *bytes, size_t length) {
    (void)user;
    uart_cycles -= hal_get_time();
    const bool answered = host_ask_piece(offset, bytes, length);
    uart_cycles += hal_get_time();
    return !answered;
}

OWN_FRAME int verify(const uint8_t *mu) {
    LITHE_WORKSPACE(work, ADAPTER_SIZE(LITHE_VERIFY_FROM_WORK_BYTES));
    static const lithe_source signature = {read_signature, NULL}, key = {read_key, NULL};
    return lithe_verify_from(&ADAPTER_SCHEME, &signature, mu, LITHE_MU_BYTES, &key, placed_tr,
                             sizeof placed_tr, work, sizeof work);
}

static inline int operate(const struct session_input *input) {
    static uint8_t mu[LITHE_MU_BYTES];
    const int status = hash(mu, input, placed_tr, sizeof placed_tr);
    return status == LITHE_OK ? verify(mu) : status;
}

static void report(int status) {
    if (status != LITHE_OK && status != LITHE_ERR_SIGNATURE) {
        output_fail("verification failed");
    }
    hal_send_str(status == LITHE_OK ? "valid 1" : "valid 0");
}
