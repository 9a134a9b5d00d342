/* A bootloader: verifies the image in the slot, where it lies, and jumps to it.
 * The Makefile defines SLOT_ADDRESS, SLOT_BYTES and CONTEXT. */
#include <string.h>

#include "cpu/cpu.h"
#include "hal.h"
#include "image.h"
#include "lithe.h"
#include "public_key.h"
#include "report.h"

#define VECTOR_BYTES 8 /* the stack pointer and the reset handler, which start() reads */

_Static_assert(IMAGE_SIGNATURE_BYTES == LITHE_SIGNATURE_BYTES(ML_DSA_87), "image.h is wrong");
_Static_assert(SLOT_ADDRESS % 1024 == 0, "the application's vector table must be aligned");
_Static_assert(SLOT_BYTES >= IMAGE_APPLICATION_AT + VECTOR_BYTES, "the slot is too small");

#define BODY_AT IMAGE_SIGNATURE_BYTES

/* NULL for a header that is in order; else the reason why not. */
static const char *check_header(const uint8_t *slot, size_t *body_len) {
    /* Nothing vouches for the header yet. It is read once, and the length is bounded by the slot
     * before any sum can wrap or any address is made from it. */
    struct {
        uint32_t magic, format, length;
    } header;
    memcpy(&header, slot + IMAGE_HEADER_AT, sizeof header);
    if (header.magic != IMAGE_MAGIC) {
        return "no image";
    }
    if (header.format != IMAGE_FORMAT) {
        return "unknown format";
    }
    if (header.length < VECTOR_BYTES || header.length > SLOT_BYTES - IMAGE_APPLICATION_AT) {
        return "bad length";
    }
    *body_len = IMAGE_APPLICATION_AT - BODY_AT + header.length;
    return NULL;
}

/* After an error mu is zero, which no signer has signed. */
__attribute__((noinline)) static void hash(uint8_t mu[LITHE_MU_BYTES], const uint8_t *slot,
                                           size_t body_len) {
    lithe_mu_state state;
    lithe_mu_init(&state, &lithe_ml_dsa_87, (const uint8_t *)CONTEXT, sizeof CONTEXT - 1,
                  public_key, sizeof public_key);
    lithe_mu_update(&state, slot + BODY_AT, body_len);
    lithe_mu_finish(&state, mu, LITHE_MU_BYTES);
}

__attribute__((noinline)) static int verify(const uint8_t mu[LITHE_MU_BYTES], const uint8_t *slot) {
    LITHE_WORKSPACE(work, LITHE_VERIFY_WORK_BYTES(ML_DSA_87));
    return lithe_verify_hardened(&lithe_ml_dsa_87, slot, IMAGE_SIGNATURE_BYTES, mu, LITHE_MU_BYTES,
                                 public_key, sizeof public_key, work, sizeof work);
}

/* Sets the verdict to LITHE_VERIFIED for an image that may run, and else gives the reason why not.
 * A glitch in the hash can leave out just the byte that was changed, and so give the mu that was
 * signed. The image is therefore hashed twice. */
static const char *check(const uint8_t *slot, volatile int *verdict) {
    size_t body_len = 0;
    const char *reason = check_header(slot, &body_len);
    if (reason != NULL) {
        return reason;
    }
    uint8_t mu[LITHE_MU_BYTES] = {0};
    uint8_t again[LITHE_MU_BYTES] = {0};
    hash(mu, slot, body_len);
    hash(again, slot, body_len);
    if (memcmp(mu, again, sizeof mu) != 0) {
        return "glitch";
    }
    *verdict = verify(mu, slot);
    return *verdict == LITHE_VERIFIED ? NULL : "bad signature";
}

__attribute__((noreturn)) static void start(const volatile uint32_t *vectors) {
    core_unguard_stack();
    SYST_CSR = 0;
    SCB_ICSR = 1U << 25; /* a tick that is still pending would go to the application */
    SCB_VTOR = (uintptr_t)vectors;
    __asm__ volatile("dsb\n isb\n msr msp, %0\n bx %1"
                     :
                     : "r"(vectors[0]), "r"(vectors[1])
                     : "memory");
    __builtin_unreachable();
}

int main(void) {
    hal_setup(CLOCK_BENCHMARK);
    report_start();
    volatile int verdict = LITHE_ERR_SIGNATURE;
    const char *refusal = check((const uint8_t *)SLOT_ADDRESS, &verdict);
    report_finish("boot: ", refusal ? "refused: " : "accepted", refusal ? refusal : "");
    if (verdict == LITHE_VERIFIED) {
        /* A glitch can pass that test, so the address is worked out from the verdict too. Any other
         * verdict gives one where no vector table is. */
        const uintptr_t wrong = (uintptr_t)verdict ^ LITHE_VERIFIED;
        start((const uint32_t *)((SLOT_ADDRESS + IMAGE_APPLICATION_AT) ^ wrong));
    }
    hal_send_str("#"); /* ends `lithe run`; a product would enter its recovery mode here */
    return 0;
}
