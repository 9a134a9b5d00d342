/* The hook that Unicorn calls before every instruction: it keeps the clock, checks what Unicorn
 * lets pass, and stops the run when Python has something to do.
 * The build names the core's timing model in TIMING_MODEL, so that it is inlined here. */
#include "engine.h"

#include <stddef.h>
#include <string.h>

#ifndef TIMING_MODEL
#define TIMING_MODEL "cortex_m4.h"
#endif
#include TIMING_MODEL

#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define OUT_OF_LINE __attribute__((noinline))

enum { SRAM = 0x20000000, LAP_BRANCHES = 64 };
enum { NOWHERE = 1 }; /* no instruction has an odd address */

static const struct insn nothing = {.kind = UNDECODED};

static uint32_t read_register(const struct engine *e, unsigned number) {
    uint32_t value = 0;
    e->reg_read(e->uc, e->register_ids[number], &value);
    return value;
}

static void stop(struct engine *e, enum stop reason) {
    e->stop = reason;
    e->emu_stop(e->uc);
}

static INLINE const struct insn *insn_at(struct engine *e, uint32_t pc) {
    const struct insn *in = &e->insns[(pc - e->flash) / 2];
    if (RARELY(in->kind == UNDECODED)) {
        e->decode(pc);
    }
    return in;
}

/* Each step is a bijection, so one different address always changes the digest. */
static void trace(struct profile *p, uint32_t address) {
    p->trace = (p->trace ^ p->trace >> 32 ^ address) * 0x9E3779B97F4A7C15U;
}

static INLINE void spend(struct engine *e, uint32_t pc, uint32_t cycles, bool executed) {
    e->cycles += cycles;
    if (RARELY(e->spent)) {
        e->spent[(pc - e->flash) / 2][0] += cycles;
        e->spent[(pc - e->flash) / 2][1] += executed;
        trace(e->profile, pc);
    }
}

/* The cycles for which flash holds up an instruction that could start now. */
static INLINE uint32_t fetch_wait(const struct engine *e, const struct insn *in, uint32_t pc) {
    struct flash *f = e->waits;
    const uint32_t first = (pc - e->flash) >> f->line_shift;
    const uint32_t last = (pc - e->flash + in->size - 1) >> f->line_shift;
    const uint32_t wait = RARELY(first != f->code_line) ? flash_fetch(f, first, e->cycles) : 0;
    return wait + (RARELY(last != first) ? flash_fetch(f, last, e->cycles + wait) : 0);
}

static OUT_OF_LINE uint32_t load_wait(const struct engine *e, const struct insn *in,
                                      uint32_t address, uint64_t now) {
    const uint32_t bytes = in->width * (in->kind == LOAD_MANY && in->width == 4 ? in->count : 1U);
    const uint32_t first = address - e->flash, end = first + bytes, shift = e->waits->line_shift;
    return end <= e->flash_size && first < end
               ? flash_load(e->waits, first >> shift, (end - 1) >> shift, now)
               : 0;
}

static INLINE uint32_t cycles_of(struct engine *e, const struct insn *in, uint32_t pc,
                                 const struct operands *operands) {
    uint32_t wait = 0;
    if (e->waits) {
        wait = fetch_wait(e, in, pc);
        if (RARELY(operands->bank == FLASH_BANK)) {
            wait += load_wait(e, in, operands->address, e->cycles + wait);
        }
    }
    return wait + issue_cycles(&e->pipeline, in, pc, operands);
}

/* A loop that stores nothing and comes round to the same registers repeats until the next event,
 * so whole laps can be skipped with no effect on any count. FP instructions count as stores. */
static void skip_idle_laps(struct engine *e, uint32_t pc) {
    const bool start = e->quiet % LAP_BRANCHES == 0;
    if (!start && pc != e->lap.pc) {
        return;
    }
    uint32_t registers[PSR + 1];
    for (unsigned i = 0; i <= PSR; i++) {
        registers[i] = read_register(e, i);
    }
    if (start) {
        memcpy(e->lap.registers, registers, sizeof registers);
        e->lap.cycles = e->cycles;
        e->lap.pc = pc;
        return;
    }
    if (e->cycles < e->deadline && memcmp(e->lap.registers, registers, sizeof registers) == 0) {
        const uint64_t lap = e->cycles - e->lap.cycles;
        const uint64_t skipped = (e->deadline - e->cycles) / lap * lap;
        e->cycles += skipped;
        if (e->waits) {
            e->waits->free_at += skipped;
        }
        e->spinning = true;
    }
    e->lap.pc = 0;
}

static void note_sp(struct engine *e) {
    e->sp = read_register(e, SP);
    if (e->sp < e->lowest_sp) {
        e->lowest_sp = e->sp;
        if (e->profile) {
            profile_deepest(e);
        }
    }
}

/* A call that is never returned from, as with longjmp, is dropped once sp has risen past it. */
static OUT_OF_LINE void follow_calls(struct engine *e, uint32_t pc) {
    uint32_t open = e->open_calls;
    while (open > 0 && e->calls[open - 1].sp < e->sp) {
        open--;
    }
    if (!(e->last->flags & CALLS)) {
        open -= open > 0 && e->calls[open - 1].return_address == pc;
    } else {
        /* Only a function with a frame can call, so one that was called at this sp is over. */
        open -= open > 0 && e->calls[open - 1].sp == e->sp;
        if (open < MAX_DEPTH) {
            e->calls[open++] = (struct call){e->next, e->sp};
        }
    }
    e->open_calls = open;
}

/* Accounts for how control came from the last instruction to `in`. */
static INLINE void arrive(struct engine *e, const struct insn *in, uint32_t pc) {
    const struct insn *last = e->last;

    if (RARELY(last->flags & MOVES_SP)) {
        note_sp(e);
    }
    if ((last->flags & JUMPS) && (pc != e->next || !(last->flags & CONDITIONAL))) {
        spend(e, e->next - last->size, refill_cycles(&e->pipeline, last, in, pc), false);
        e->pipeline.before = &nothing;
        if (last->flags & (CALLS | INDIRECT)) {
            follow_calls(e, pc);
        }
        if (RARELY(e->profile)) {
            profile_enter(e, in, pc, last->flags & CALLS);
        }
        if (RARELY(++e->quiet >= LAP_BRANCHES)) {
            skip_idle_laps(e, pc);
        }
        return;
    }
    /* Unicorn calls no hook for the instructions that an IT block skips. */
    while (RARELY(e->next != pc) && e->it_left > 0) {
        const struct insn *skipped = insn_at(e, e->next);
        const uint32_t wait = e->waits ? fetch_wait(e, skipped, e->next) : 0;
        spend(e, e->next, wait + skip_cycles(&e->pipeline, skipped, e->next), true);
        e->pipeline.before = &nothing;
        e->next += skipped->size;
        e->it_left--;
    }
}

static INLINE uint32_t base_of(struct engine *e, const struct insn *in) {
    e->known |= 1U << in->base;
    return e->bases[in->base] = in->base == SP ? e->sp : read_register(e, in->base);
}

static INLINE uint32_t data_address(struct engine *e, const struct insn *in, uint32_t pc) {
    uint32_t address = (uint32_t)in->offset;
    if (in->base == PC) {
        address += in->index == NO_REGISTER ? (pc + 4) & ~3U : pc + 4;
    } else if (!e->strict) {
        return SRAM;
    } else {
        address += base_of(e, in);
    }
    if (in->index != NO_REGISTER) {
        address += read_register(e, in->index) << in->shift;
    }
    return address;
}

static INLINE struct operands access_of(struct engine *e, const struct insn *in, uint32_t pc) {
    const uint32_t address = data_address(e, in, pc);
    return (struct operands){.address = address, .bank = e->banks[address >> BANK_SHIFT]};
}

static INLINE bool misaligned(const struct engine *e, const struct insn *in, uint32_t address) {
    return (address & (in->width - 1U)) && ((in->flags & ALIGNED) || e->trap_unaligned);
}

static uint32_t magnitude(const struct engine *e, const struct insn *in, unsigned number) {
    const uint32_t value = read_register(e, number);
    return (in->flags & SIGNED) && value >> 31 ? 0U - value : value;
}

/* Reads the operands that time depends on, and says whether the instruction may run. */
static INLINE enum stop inspect(struct engine *e, const struct insn *in, uint32_t pc,
                                struct operands *operands) {
    if (in->flags & FLOAT) {
        if (RARELY(!e->fpu_enabled && e->strict)) {
            return NO_FPU;
        }
        e->fpu_used = true;
        e->quiet = 0;
    }
    if (in->kind >= LOAD) {
        *operands = access_of(e, in, pc);
        if (RARELY(misaligned(e, in, operands->address))) {
            e->fault_address = operands->address;
            return UNALIGNED;
        }
        if (in->kind >= STORE) {
            e->quiet = 0;
        }
    } else if (RARELY(in->kind >= DIVIDE)) {
        if (in->kind == TRAP) {
            return TRAPPED;
        }
        if (in->kind == SLEEP) {
            return ASLEEP;
        }
        if (in->kind == DIVIDE) {
            operands->dividend = magnitude(e, in, in->base);
            operands->divisor = magnitude(e, in, in->index);
            if (operands->divisor == 0 && e->trap_divide) {
                return DIVIDE_BY_ZERO;
            }
        } else if (e->interrupt_waits) {
            e->deadline = 0;
        }
    }
    return RUNNING;
}

/* The general case. */
static OUT_OF_LINE void step(struct engine *e, uint32_t pc) {
    /* Unicorn forgets a stop that is asked for inside an IT block. Only faults come there. */
    if (RARELY(e->stop != RUNNING)) {
        e->emu_stop(e->uc);
        return;
    }
    const struct insn *in = insn_at(e, pc);
    arrive(e, in, pc);
    e->pc = pc;
    e->straight = NOWHERE;

    struct operands operands = {0};
    const bool due = e->cycles >= e->deadline && e->it_left == 0;
    const enum stop reason = RARELY(due) ? DEADLINE : inspect(e, in, pc, &operands);
    if (RARELY(reason != RUNNING)) {
        /* The arrival is paid for, so resuming here costs nothing more. */
        e->last = &nothing;
        e->next = pc;
        /* A debugger may now turn the instruction ahead into a trap. */
        e->ahead = *e->pipeline.before;
        e->pipeline.before = &e->ahead;
        stop(e, reason);
        return;
    }
    spend(e, pc, cycles_of(e, in, pc, &operands), true);
    if (RARELY(e->profile) && in->kind >= LOAD) {
        trace(e->profile, operands.address);
    }
    e->it_left = in->kind == IT ? in->count : e->it_left - (e->it_left > 0);
    e->last = in;
    e->next = pc + in->size;

    if (!(in->flags & (JUMPS | MOVES_SP)) && e->it_left == 0 && !e->spent) {
        const bool fp_is_routine = e->fpu_used && e->fpu_enabled && e->quiet < LAP_BRANCHES;
        e->slow_flags = JUMPS | MOVES_SP | (fp_is_routine ? 0 : FLOAT);
        e->straight = e->next;
        e->upcoming = in + in->size / 2;
        e->known = 0;
    }
}

/* Short cuts for straight-line code, which do just what `step` would. They leave `last` as it is:
 * like `in`, it neither jumps nor moves sp. A profiled run takes none, and the tests compare. */
static INLINE void go_straight(struct engine *e, const struct insn *in, uint32_t pc,
                               uint32_t cycles) {
    e->cycles += cycles;
    e->pc = pc;
    e->next = e->straight = pc + in->size;
    e->known &= ~(uint32_t)in->writes;
}

/* These are out of line, so that the hook itself needs no frame. */
static OUT_OF_LINE void step_waiting(struct engine *e, const struct insn *in, uint32_t pc) {
    go_straight(e, in, pc, cycles_of(e, in, pc, &(struct operands){0}));
}

static OUT_OF_LINE void step_access(struct engine *e, const struct insn *in, uint32_t pc) {
    const struct operands operands = access_of(e, in, pc);
    if (RARELY(misaligned(e, in, operands.address))) {
        step(e, pc);
        return;
    }
    e->quiet = in->kind >= STORE ? 0 : e->quiet;
    go_straight(e, in, pc, cycles_of(e, in, pc, &operands));
}

/* Most accesses are aligned, go to a fast bank, and share their base with an earlier one. */
static OUT_OF_LINE void step_known_access(struct engine *e, const struct insn *in, uint32_t pc) {
    const uint32_t address = e->bases[in->base] + (uint32_t)in->offset;
    const uint32_t bank = e->banks[address >> BANK_SHIFT];
    if (RARELY((address & (in->width - 1U)) || bank <= FLASH_BANK || bank >= SLOW_BANK)) {
        step_access(e, in, pc);
        return;
    }
    e->quiet = in->kind >= STORE ? 0 : e->quiet;
    go_straight(e, in, pc, issue_cycles(&e->pipeline, in, pc, &(struct operands){.bank = bank}));
}

void on_instruction(void *uc, uint64_t address, uint32_t size, struct engine *e) {
    const uint32_t pc = (uint32_t)address;
    const struct insn *in = e->upcoming;
    (void)uc;

    if (RARELY(pc != e->straight || e->cycles >= e->deadline || (in->flags & e->slow_flags))) {
        step(e, pc);
        return;
    }
    e->upcoming = in + size / 2;
    if (USUALLY(in->kind == ALU && !e->waits)) {
        go_straight(e, in, pc, issue_cycles(&e->pipeline, in, pc, &(struct operands){0}));
    } else if (in->kind == ALU) {
        step_waiting(e, in, pc);
    } else if (in->kind < LOAD) {
        step(e, pc);
    } else if ((e->known >> in->base & 1) && in->index == NO_REGISTER && !e->waits) {
        step_known_access(e, in, pc);
    } else {
        step_access(e, in, pc);
    }
}

/* Empties the pipeline after Python has set pc: at a call, an exception or a return from one. */
void engine_redirect(struct engine *e) {
    e->last = &nothing;
    e->pipeline = (struct pipeline){.before = &nothing};
    e->it_left = 0;
    e->straight = NOWHERE;
    e->quiet = 0;
    note_sp(e);
}

struct tlb_entry {
    uint64_t address;
    int permissions;
};

/* Unicorn takes a slow path for every store to a page that its TLB marks executable, which by
 * default is all of them. Only flash is executable here. */
bool on_tlb_fill(void *uc, uint64_t address, int access, struct tlb_entry *entry,
                 const struct engine *e) {
    enum { READ = 1, WRITE = 2, EXECUTE = 4, FETCH_ACCESS = 18 };
    if (access != FETCH_ACCESS) {
        /* To call this hook Unicorn has written the IT state out, and would leave it there to
         * make the next block conditional. Translated code expects it to be clear. */
        const uint32_t thumb = 1U << 24;
        e->reg_write(uc, e->register_ids[EPSR], &thumb);
    }
    const bool code = access == FETCH_ACCESS || address - e->flash < e->flash_size;
    entry->address = address;
    entry->permissions = READ | WRITE | (code ? EXECUTE : 0);
    return true;
}

const size_t engine_sizes[] = {sizeof(struct insn), sizeof(struct profile),
                               offsetof(struct engine, last), sizeof(struct engine),
                               sizeof(struct flash)};
