/* Cycles of each operation. With PROFILE_HASHING, also those spent hashing. */
#include "cpu/cpu.h"
#include "hal.h"
#include "operations.h"
#include "sendfn.h"

#ifdef PROFILE_HASHING
#define HASHING 1
#else
#define HASHING 0
#endif

unsigned long long hash_cycles;

MEASURED uint64_t start(void) {
    hash_cycles = 0;
    core_restart_time();
    return hal_get_time();
}

MEASURED void stop(uint64_t started, const char *label, const char *hash_label) {
    send_unsignedll(label, hal_get_time() - started);
    if (HASHING) {
        send_unsignedll(hash_label, hash_cycles);
    }
}

#define TIME(operation)                                                                            \
    prepare_##operation(input);                                                                    \
    started = start();                                                                             \
    status = operation();                                                                          \
    stop(started, #operation " cycles:", #operation " hash cycles:");                              \
    check_##operation(status, input);

int main(void) {
    for (uint32_t left = session_start(CLOCK_BENCHMARK, 0); left > 0; left--) {
        const struct session_input *input = session_next_input();
        uint64_t started;
        int status;
        EACH_OPERATION(TIME)
        output_next();
    }
    output_finish();
}
