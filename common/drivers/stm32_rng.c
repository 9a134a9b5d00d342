#include <stdbool.h>

#include "drivers/stm32.h"

#define RNG_CR REGISTER(stm32_rng + 0x0)
#define RNG_SR REGISTER(stm32_rng + 0x4)
#define RNG_DR REGISTER(stm32_rng + 0x8)

enum { CR_RNGEN = 1 << 2, SR_READY = 1, SR_CLOCK_ERROR = 1 << 1 };
enum { CR_CONDRST = 1 << 30, SR_SECS = 1 << 2, SR_SEIS = 1 << 6 };
enum { SR_SEED_ERROR = SR_SECS | SR_SEIS }; /* the present one, and the latched one */

#define PIPELINE_WORDS 12
#define MOST_SEED_ERRORS 4 /* for one word */

void stm32_rng_start(void) {
    RNG_CR |= CR_RNGEN;
    (void)board_random(); /* a dead generator shows now, not within a measurement */
}

#ifdef STM32U5
/* Only a reset of the conditioning ends a lasting error. That write also sets the configuration. */
static void recover(void) {
    RNG_CR |= CR_CONDRST;
    RNG_CR &= ~(uint32_t)CR_CONDRST;
    AWAIT(!(RNG_CR & CR_CONDRST), "the random generator did not reset");
    RNG_SR = 0;
    AWAIT(!(RNG_SR & SR_SECS), "the random generator keeps reporting seed errors");
}
#else
/* After clearing SEIS, ST's manuals restart the older generator and drain the newer one. */
static void recover(void) {
    RNG_SR = 0;
    for (int i = 0; i < PIPELINE_WORDS; i++) {
        (void)RNG_DR;
    }
    RNG_CR = 0;
    RNG_CR = CR_RNGEN;
}
#endif

static bool has_word_or_seed_error(void) {
    const uint32_t status = RNG_SR;
    return (status & SR_SEED_ERROR) || (status & (SR_READY | SR_CLOCK_ERROR)) == SR_READY;
}

uint32_t board_random(void) {
    static uint32_t last; /* 0 after each start */
    for (int errors = 0; errors < MOST_SEED_ERRORS;) {
        AWAIT(has_word_or_seed_error(), "the random generator has failed");
        /* An error can come between the poll and the read. The word is then zero, or weak. */
        const uint32_t word = RNG_DR;
        if (word == 0 || (RNG_SR & SR_SEED_ERROR)) {
            recover();
            last = 0;
            errors++;
        } else if (last == 0) {
            last = word; /* the first word serves only for comparison with the second */
        } else {
            return unless_stuck(word, &last);
        }
    }
    output_fail("the random generator keeps reporting seed errors");
}
