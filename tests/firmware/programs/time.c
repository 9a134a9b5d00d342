/* Reads the time in awkward places. */
#include "cpu/cpu.h"
#include "programs/session.h"
#include "runtime/output.h"
#include "sendfn.h"

/* Makes the next wrap come in about `cycles`. */
static void wrap_in(uint32_t cycles) {
    core_restart_time();
    SYST_RVR = cycles;
    SYST_CVR = 0;
    __asm__ volatile("nop\n nop");
    SYST_RVR = CORE_TICK_MASK;
}

static void read_round_wraps(const char *label) {
    for (uint32_t offset = 8; offset < 200; offset++) {
        uint64_t times[5];
        wrap_in(offset);
        for (int i = 0; i < 4; i++) {
            times[i] = hal_get_time();
        }
        core_pause();
        times[4] = hal_get_time();
        for (int i = 0; i < 4; i++) {
            send_unsignedll(label, times[i + 1] - times[i]);
        }
        send_unsignedll("wraps:", times[4] >> 24);
    }
}

__attribute__((noinline)) static void time_loop(const char *label, uint32_t turns) {
    core_restart_time();
    uint64_t started = hal_get_time();
    __asm__ volatile(".balign 4\n1: subs %0, #1\n bne 1b" : "+l"(turns) : : "cc");
    send_unsignedll(label, hal_get_time() - started);
}

int main(void) {
    session_start(CLOCK_BENCHMARK, 1);

    time_loop("short loop:", 1000);
    time_loop("long loop:", 101000);
    read_round_wraps("step:");

    __asm__ volatile("cpsid i");
    read_round_wraps("masked step:");
    core_restart_time();
    for (int i = 0; i < 60000; i++) {
        core_pause();
        if (i % 1000 == 0) {
            (void)hal_get_time();
        }
    }
    send_unsignedll("masked for long:", hal_get_time());
    __asm__ volatile("cpsie i");

    core_restart_time();
    for (int i = 0; i < 257; i++) {
        __asm__ volatile("wfi");
    }
    send_unsignedll("after 257 wraps:", hal_get_time());

    core_restart_time();
    SYST_CSR = 0;
    SYST_CVR = 0;
    send_unsignedll("at counter 0:", hal_get_time());
    output_finish();
}
