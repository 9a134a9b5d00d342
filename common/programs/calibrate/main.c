/* Times each probe and two kernels, in every bank of RAM. It sends the cycles of TURNS turns, or of
 * one call of a kernel, with the timer's own cycles taken off. */
#include <string.h>

#include "arch/keccak.h"
#include "arch/ring.h"
#include "cpu/cpu.h"
#include "programs/session.h"
#include "runtime/output.h"
#include "sendfn.h"

#define TURNS 1000

typedef void routine(uint32_t *memory, uint32_t turns);

extern const struct probe {
    routine *run;
    const char *name;
    uint32_t in_ram;
} probes[], probes_end[];

extern uint32_t link_ram_at[], link_data_at[];

#define BANK(name, kib) {#name, kib},
static const struct {
    const char *name;
    uint32_t kib;
} banks[] = {CALIBRATED_BANKS};

static void keccak(uint32_t *memory, uint32_t turns) {
    (void)turns;
    lithe_keccak_permute(memory);
}

static void ntt(uint32_t *memory, uint32_t turns) {
    lithe_trail trail = LITHE_NEW_TRAIL;
    (void)turns;
    lithe_ntt((int32_t *)memory, &trail);
}

static void nothing(uint32_t *memory, uint32_t turns) {
    (void)memory;
    (void)turns;
}

/* The second run finds the caches warm. No tick of SysTick falls within so short a time. */
__attribute__((noinline)) static uint32_t cycles_of(routine *volatile run, uint32_t *memory,
                                                    uint32_t turns) {
    uint64_t cycles = 0;
    for (int pass = 0; pass < 2; pass++) {
        memset(memory, 0, sizeof(lithe_poly));
        core_restart_time();
        const uint64_t started = hal_get_time();
        run(memory, turns);
        cycles = hal_get_time() - started;
    }
    return (uint32_t)cycles;
}

static void send(const char *what, const char *name, const char *bank, uint32_t cycles) {
    output_text(what);
    output_text(name);
    output_text(*bank ? " in " : "");
    output_text(bank);
    send_unsigned(":", cycles);
}

/* The difference of two runs leaves out the probe's own entry and exit. */
static void send_probes(uint32_t in_ram, uint32_t *memory, const char *bank) {
    for (const struct probe *p = probes; p < probes_end; p++) {
        if (p->in_ram == in_ram) {
            const uint32_t once = cycles_of(p->run, memory, TURNS);
            send("probe ", p->name, bank, cycles_of(p->run, memory, 2 * TURNS) - once);
        }
    }
}

static void send_bank(uint32_t *memory, const char *bank) {
    const uint32_t empty = cycles_of(nothing, memory, 0);
    send_probes(1, memory, bank);
    send("kernel ", "Keccak-f[1600]", bank, cycles_of(keccak, memory, 0) - empty);
    send("kernel ", "NTT", bank, cycles_of(ntt, memory, 0) - empty);
}

int main(void) {
    /* The start of each bank is free, since stack and data lie at the top of the fast ones. */
    uint32_t *memory = link_ram_at;

    (void)session_start(CLOCK_BENCHMARK, 1);
    send_unsigned("turns:", TURNS);
    send_probes(0, memory, "");
    for (size_t i = 0; i < sizeof banks / sizeof banks[0]; i++) {
        send_bank(memory, banks[i].name);
        memory += banks[i].kib * (1024 / sizeof *memory);
    }
    if ((uintptr_t)link_data_at != (uintptr_t)link_ram_at) {
        send_bank(link_data_at, "the data RAM");
    }
    output_next();
    output_finish();
}
