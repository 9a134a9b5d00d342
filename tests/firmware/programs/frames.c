/* Paints the stack round frames of known size, while a timer interrupt falls due. */
#include "cpu/cpu.h"
#include "programs/session.h"
#include "runtime/output.h"
#include "sendfn.h"

static volatile uint32_t in_data = 0x600DDA7A, in_bss[64];

__attribute__((naked, noinline)) static void use_stack(__attribute__((unused)) uint32_t bytes) {
    __asm__ volatile("sub sp, sp, r0\n str r0, [sp]\n"
                     "movw r1, #5000\n1: subs r1, #1\n bne 1b\n"
                     "add sp, sp, r0\n bx lr");
}

int main(void) {
    static const uint32_t sizes[] = {8, 24, 1000, 114000};
    session_start(CLOCK_BENCHMARK, 1);

    for (int i = 0; i < 4; i++) {
        hal_spraystack();
        SYST_RVR = 1000;
        SYST_CVR = 0;
        use_stack(sizes[i]);
        send_unsigned("used:", hal_checkstack());
    }
    hal_spraystack();
    send_unsigned("used:", hal_checkstack());

    uint32_t bits = 0;
    for (int i = 0; i < 64; i++) {
        bits |= in_bss[i];
    }
    uint32_t mask;
    __asm__ volatile("mrs %0, primask" : "=r"(mask));
    send_unsigned("bss:", bits);
    send_unsigned("data:", in_data);
    send_unsigned("primask:", mask);
    output_finish();
}
