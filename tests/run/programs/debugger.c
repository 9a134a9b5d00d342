/* Reads the time after doing what pyOCD does as it leaves. */
#include "cpu/cpu.h"
#include "programs/session.h"
#include "runtime/output.h"
#include "sendfn.h"

#define DCB_DEMCR REGISTER(0xE000EDFC)

int main(void) {
    (void)session_start(CLOCK_BENCHMARK, 1);
    DCB_DEMCR = 0;
    send_unsignedll("time:", hal_get_time());
    output_finish();
}
