/* The parts of a campaign that see every instruction. hooks.py mirrors the structures. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REGISTERS = 64, MAX_SPANS = 8, MAX_DEPTH = 256, GROUPS = 1 << 20 };
enum reason { NONE, LIMIT, TRAPPED, CONVERGED };

/* What is known of each halfword of flash. */
enum mark { TRAP = 1, LANDMARK = 2, WIDE = 4, CALLS = 8, UNROLLED = 16, WANTED = 32 };

/* A state of the clean run, as stretches of the host's memory and what they held. */
struct checkpoint {
    uint32_t pc, span_count;
    struct span {
        const void *now, *then;
        size_t size;
    } spans[MAX_SPANS];
};

struct watch {
    void *uc;
    int (*reg_read)(void *uc, int id, void *value);
    int (*reg_write)(void *uc, int id, const void *value);
    int (*emu_stop)(void *uc);
    const uint8_t *marks;
    uint32_t *trace;
    const struct checkpoint *checkpoints;
    uint64_t done, limit; /* instructions for on_instruction, and their bytes for on_block */
    uint32_t flash, flash_size, reason, checkpoint_count, register_count;
    uint32_t hold_after, hold_before; /* an IT block, in which Unicorn cannot stop */
    int32_t read_ids[MAX_REGISTERS], write_ids[MAX_REGISTERS];
    uint32_t registers[MAX_REGISTERS];
};

struct site {
    uint32_t step, execution; /* of the whole run from 0, and of this address from 1 */
};

static void stop(struct watch *w, enum reason reason) {
    w->reason = reason;
    w->emu_stop(w->uc);
}

static uint8_t mark_at(const struct watch *w, uint64_t pc) {
    return pc - w->flash < w->flash_size ? w->marks[(pc - w->flash) / 2] : 0;
}

void read_registers(struct watch *w) {
    for (uint32_t i = 0; i < w->register_count; i++) {
        w->reg_read(w->uc, w->read_ids[i], &w->registers[i]);
    }
}

void write_registers(const struct watch *w, const uint32_t *values) {
    for (uint32_t i = 0; i < w->register_count; i++) {
        w->reg_write(w->uc, w->write_ids[i], &values[i]);
    }
}

static bool matches(const struct checkpoint *point) {
    for (const struct span *s = point->spans; s < point->spans + point->span_count; s++) {
        if (memcmp(s->now, s->then, s->size) != 0) {
            return false;
        }
    }
    return true;
}

static bool converged(struct watch *w, uint64_t pc) {
    read_registers(w);
    for (uint32_t i = 0; i < w->checkpoint_count; i++) {
        if (w->checkpoints[i].pc == pc && matches(&w->checkpoints[i])) {
            return true;
        }
    }
    return false;
}

/* For the clean run. Unicorn does not call it for an instruction whose condition fails. */
void on_instruction(void *uc, uint64_t pc, uint32_t size, struct watch *w) {
    (void)uc;
    (void)size;
    if (mark_at(w, pc) & TRAP) {
        stop(w, TRAPPED);
    } else if (w->done >= w->limit && !(w->hold_after < pc && pc < w->hold_before)) {
        stop(w, LIMIT);
    } else {
        if (w->trace) {
            w->trace[w->done] = (uint32_t)pc;
        }
        w->done++;
    }
}

/* For the rest of a run after its skip. A hook on blocks alone is several times faster. */
void on_block(void *uc, uint64_t pc, uint32_t size, struct watch *w) {
    const uint8_t mark = mark_at(w, pc);
    (void)uc;
    w->done += size;
    if (mark & TRAP) {
        stop(w, TRAPPED);
    } else if (w->done > w->limit) {
        stop(w, LIMIT);
    } else if ((mark & LANDMARK) && converged(w, pc)) {
        stop(w, CONVERGED);
    }
}

/* Adds up how often each halfword of flash ran. */
void count_executions(const struct watch *w, const uint32_t *trace, uint32_t steps,
                      uint32_t *counts) {
    for (uint32_t step = 0; step < steps; step++) {
        counts[(trace[step] - w->flash) / 2]++;
    }
}

/* The executions of one address that have the same callers and go on to the same address. */
struct group {
    uint64_t key;
    uint32_t total, seen;
};

static uint64_t mix(uint64_t digest, uint32_t value) {
    return (digest ^ digest >> 32 ^ value) * 0x9E3779B97F4A7C15U;
}

/* NULL if the table is too full. */
static struct group *find_group(struct group *groups, uint64_t key) {
    for (uint64_t probe = 0; probe < 1024; probe++) {
        struct group *group = &groups[((key >> 32) + probe) % GROUPS];
        if (group->total == 0 || group->key == key) {
            group->key = key;
            return group;
        }
    }
    return NULL;
}

/* Whether the group's next execution is one of `wanted` that lie evenly from first to last. */
static bool is_chosen(struct group *group, uint64_t wanted) {
    const uint64_t n = group->seen++;
    return n == 0 ||
           n * (wanted - 1) / (group->total - 1) != (n - 1) * (wanted - 1) / (group->total - 1);
}

struct shadow_stack {
    uint32_t depth, returns[MAX_DEPTH];
    uint64_t context; /* a digest of the innermost return addresses */
};

static void follow(struct shadow_stack *s, uint8_t mark, uint32_t pc, uint32_t next,
                   uint32_t callers) {
    const uint32_t after = pc + (mark & WIDE ? 4 : 2);
    if ((mark & CALLS) && next != after && s->depth < MAX_DEPTH) {
        s->returns[s->depth++] = after;
    } else if (s->depth > 0 && next == s->returns[s->depth - 1]) {
        s->depth--;
    } else {
        return;
    }
    s->context = 0;
    for (uint32_t i = 0; i < callers && i < s->depth; i++) {
        s->context = mix(s->context, s->returns[s->depth - 1 - i]);
    }
}

/* Lists the steps to skip, in order. Returns their number, or -1 if there is no room. `trace` has
 * one more entry than `steps`, and `counts` starts out zero. */
int64_t choose_sites(const struct watch *w, const uint32_t *trace, uint32_t steps, uint32_t callers,
                     uint32_t executions, uint32_t *counts, struct site *sites) {
    struct group *groups = calloc(GROUPS, sizeof *groups);
    int64_t chosen = groups ? 0 : -1;
    for (int pass = 0; pass < 2; pass++) {
        struct shadow_stack stack = {0};
        for (uint32_t step = 0; step < steps && chosen >= 0; step++) {
            const uint32_t pc = trace[step];
            const uint8_t mark = mark_at(w, pc);
            const uint64_t context = mark & UNROLLED ? 0 : stack.context;
            follow(&stack, mark, pc, trace[step + 1], callers);
            if (!(mark & WANTED)) {
                continue;
            }
            struct group *group = find_group(groups, mix(mix(context, pc), trace[step + 1]));
            if (group == NULL) {
                chosen = -1;
            } else if (pass == 0) {
                group->total++;
            } else {
                const uint32_t execution = ++counts[(pc - w->flash) / 2];
                if (is_chosen(group, executions)) {
                    sites[chosen++] = (struct site){step, execution};
                }
            }
        }
    }
    free(groups);
    return chosen;
}

const size_t hook_sizes[] = {sizeof(struct checkpoint), sizeof(struct watch)};
