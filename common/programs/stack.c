/* The deepest stack of each operation. */
#include "cpu/cpu.h"
#include "hal.h"
#include "operations.h"
#include "sendfn.h"

MEASURED void stop(const char *label) {
    size_t used = hal_checkstack();
    if (used == hal_get_stack_size()) {
        output_fail("the stack is full, and may have overflowed");
    }
#ifdef ADAPTER_HAS_HEAP
    used += heap_take_peak();
#endif
    send_unsigned(label, used);
}

#define PAINT(operation)                                                                           \
    prepare_##operation(input);                                                                    \
    hal_spraystack();                                                                              \
    status = operation();                                                                          \
    stop(#operation " stack usage:");                                                              \
    check_##operation(status, input);

int main(void) {
    uint32_t rounds = session_start(CLOCK_FAST, 1);

    size_t whole = (uintptr_t)link_stack_top - (uintptr_t)link_stack_bottom;
    send_unsigned("harness stack usage:", whole - hal_get_stack_size());

    for (; rounds > 0; rounds--) {
        const struct session_input *input = session_next_input();
        int status;
        EACH_OPERATION(PAINT)
    }
    hal_send_str(ALL_WAS_WELL);
    output_finish();
}
