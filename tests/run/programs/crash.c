/* Counts, and then writes through a bad pointer two calls down. */
#include "programs/session.h"
#include "runtime/output.h"
#include "sendfn.h"

volatile uint32_t total;
uint32_t *volatile place = (uint32_t *)0x30000000;

static void store(uint32_t value) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.FixedAddressDereference) */
    *place = value; /* crashes */
}

__attribute__((noinline)) uint32_t add(uint32_t amount) {
    total += amount;
    return total;
}

__attribute__((noinline)) void inner(void) {
    store(add(2)); /* is inlined */
    total++;
}

int main(void) {
    const uint64_t started = (hal_setup(CLOCK_BENCHMARK), hal_get_time());
    send_unsigned("total:", add(40));
    send_unsignedll("cycles:", hal_get_time() - started);
    inner(); /* is called */
    output_finish();
}
