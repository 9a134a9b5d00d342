/* A device that proves which firmware it runs, with ML-DSA-87 in 4 KiB of RAM. No key and no
 * signature ever lies in RAM: they go to flash or to the UART, a piece at a time. */
#include "boards/board.h"
#include "drivers/flash.h"
#include "hal.h"
#include "lithe.h"
#include "report.h"
#include "runtime/output.h"

#define SCHEME (&lithe_ml_dsa_87)
#define KEY_BYTES LITHE_SECRET_KEY_BYTES(ML_DSA_87)
#define CHALLENGE_BYTES 32
#define CONTEXT "attestation"

/* The factory has put the seed in one bank. The other holds the secret key that comes from it. */
enum { KEY_BANK, SEED_BANK };

_Static_assert(KEY_BYTES <= FLASH_BANK_BYTES, "the secret key must fit one bank");

/* The state of mu and the workspaces take turns on the stack. */
#define OWN_FRAME static __attribute__((noinline))

static void require(int error) {
    if (error != LITHE_OK) {
        output_fail(lithe_error_text(error));
    }
}

/* Three sinks. */

static int to_uart(void *name, size_t offset, const uint8_t *bytes, size_t length) {
    (void)offset; /* a public key and a signature come in order */
    output_text(name);
    output_hex(bytes, length);
    output_text("\n");
    return 0;
}

static int to_flash(void *user, size_t offset, const uint8_t *bytes, size_t length) {
    (void)user;
    return !flash_program(KEY_BANK, offset, bytes, length);
}

/* Only compares. It takes the same time wherever the secret bytes differ. */
static int against_flash(void *difference, size_t offset, const uint8_t *bytes, size_t length) {
    const uint8_t *stored = flash_bank(KEY_BANK) + offset;
    for (size_t i = 0; i < length; i++) {
        *(uint8_t *)difference |= bytes[i] ^ stored[i];
    }
    return 0;
}

OWN_FRAME void generate(const lithe_sink *pk, const lithe_sink *sk) {
    LITHE_WORKSPACE(work, LITHE_KEYGEN_TO_WORK_BYTES(ML_DSA_87));
    require(lithe_keygen_to(SCHEME, pk, sk, flash_bank(SEED_BANK), LITHE_SEED_BYTES, work,
                            sizeof work));
}

/* Anyone could sign with the key of a seed that was never written. */
static bool seed_is_blank(void) {
    uint8_t any = 0, all = 0xFF;
    for (size_t i = 0; i < LITHE_SEED_BYTES; i++) {
        any |= flash_bank(SEED_BANK)[i];
        all &= flash_bank(SEED_BANK)[i];
    }
    return any == 0 || all == 0xFF;
}

/* Sends the public key. The flash is written only if it does not hold the secret key: at the first
 * start, or after damage. A damaged key must never sign. */
static void enrol(void) {
    uint8_t difference = 0;
    const lithe_sink compare = {against_flash, &difference};
    generate(&(lithe_sink){to_uart, "key "}, &compare);
    if (difference != 0) {
        require(flash_erase(KEY_BANK) ? LITHE_OK : LITHE_ERR_IO);
        generate(NULL, &(lithe_sink){to_flash, NULL});
        difference = 0;
        generate(NULL, &compare);
        require(difference == 0 ? LITHE_OK : LITHE_ERR_IO);
        hal_send_str("device: wrote its secret key to flash");
    }
}

/* The message is the host's challenge, followed by all of the firmware. */
OWN_FRAME void hash(uint8_t mu[LITHE_MU_BYTES]) {
    extern const uint8_t link_flash_at[], link_data_image[], link_data_start[], link_data_end[];
    const size_t firmware_bytes = (uintptr_t)link_data_image - (uintptr_t)link_flash_at +
                                  (uintptr_t)link_data_end - (uintptr_t)link_data_start;
    lithe_mu_state state;
    lithe_mu_init(&state, SCHEME, (const uint8_t *)CONTEXT, sizeof CONTEXT - 1,
                  flash_bank(KEY_BANK), KEY_BYTES);
    uint8_t challenge[CHALLENGE_BYTES];
    hal_send_str("challenge?");
    for (size_t i = 0; i < sizeof challenge;) {
        const int byte = board_get();
        if (byte >= 0) {
            challenge[i++] = (uint8_t)byte;
        }
    }
    lithe_mu_update(&state, challenge, sizeof challenge);
    lithe_mu_update(&state, link_flash_at, firmware_bytes);
    require(lithe_mu_finish(&state, mu, LITHE_MU_BYTES));
}

/* This part has no random generator, so the signature is deterministic. */
OWN_FRAME void sign(const uint8_t mu[LITHE_MU_BYTES]) {
    LITHE_WORKSPACE(work, LITHE_SIGN_TO_WORK_BYTES(ML_DSA_87));
    require(lithe_sign_to(SCHEME, &(lithe_sink){to_uart, "signature "}, mu, LITHE_MU_BYTES,
                          flash_bank(KEY_BANK), KEY_BYTES, NULL, 0, work, sizeof work));
}

int main(void) {
    uint8_t mu[LITHE_MU_BYTES];
    hal_setup(CLOCK_BENCHMARK);
    report_start();
    if (seed_is_blank()) {
        output_fail("this device has no seed");
    }
    enrol();
    hash(mu);
    sign(mu);
    report_finish("device: ", "signed the challenge", "");
    hal_send_str("#");
    return 0;
}
