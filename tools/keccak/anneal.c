/* Orders a data-flow graph for the Cortex-M4 and chooses its spills, by simulated annealing.
 *
 *     anneal SEED MILLIONS_OF_MOVES SLOTS < graph > schedule
 *
 * anneal.py writes the graph and reads the schedule. Instructions sit on a sparse, circular grid
 * of times, so that one can move without disturbing the rest; a loop is a graph whose operands
 * reach a lap back. Too many live registers or memory slots are allowed on the way, at a price
 * that rises as the search cools. */
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAP = 2048, MAX_VALUES = 512, MAX_USES = 8, MAX_DRAGGED = 24, REGISTERS = 13 };
enum { ABSENT = INT_MIN, EMPTY = -1 };

/* A value owns PARTS instructions, numbered value * PARTS + part: the one that computes it, a
 * store, and reloads. */
enum { COMPUTE, SPILL, RELOAD, PARTS = 8 };
enum kind { ALU, LOAD, STORE, FLASH_LOAD, INPUT };
enum { ENTERS_IN_REGISTER = 1, ENTERS_IN_MEMORY = 2, LEAVES_IN_REGISTER = 4, LEAVES_IN_MEMORY = 8 };
enum { NEVER_SPILLED = 16 };

/* A run of loads takes one more cycle in a slow bank. So does a lone load with a store after it, by
 * Arm's manual though not by measurement. Each is charged a part of that cycle. */
enum { CYCLE = 8, RUN = 1, LONE_LOAD = 3 };

enum { CELLS = 16 };
typedef int8_t cells __attribute__((vector_size(CELLS), aligned(1), may_alias));
typedef uint64_t eight_cells __attribute__((aligned(1), may_alias)); /* little-endian */
typedef uint64_t cell_words __attribute__((vector_size(CELLS)));

struct edge {
    int value, laps;
};
struct span {
    int from, to;
};
/* Where a value is: span[0] in memory, and the others in a register. */
struct life {
    int spans;
    struct span span[PARTS];
};
/* How much of a resource is held after each time, and the sum of what exceeds the limit. */
struct pressure {
    int8_t held[LAP], limit;
    int excess;
};

static struct value {
    int kind, flags, operands, uses;
    struct edge operand[2], use[MAX_USES];
    int substitute; /* would do as well as operand[1], or EMPTY */
    struct life life;
    bool touched;
} values[MAX_VALUES];
static int value_count;
static bool is_loop;

static int when[MAX_VALUES * PARTS];
static int grid[LAP];
static int8_t busy[LAP];
static struct pressure registers, memory;
static int cost; /* in parts of a cycle */

/* The move being tried. */
static struct change {
    int instruction, time;
} changes[256];
static int change_count;
static int substituted = EMPTY;
static int touched[MAX_VALUES];
static int touched_count;

static uint64_t random_state;

static int below(int bound) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 32) * (uint64_t)bound >> 32);
}

/* Mostly short, sometimes a dozen instructions or more. */
static int distance(void) {
    return 1 + below(12 << below(4));
}

static int cell(int time) {
    return (int)((unsigned)time % LAP);
}

/* ---- Cost ---- */

static int kind_of(int instruction) {
    const int part = instruction % PARTS;
    if (part == COMPUTE) {
        return values[instruction / PARTS].kind;
    }
    return part == SPILL ? STORE : LOAD;
}

static bool reads(int instruction, int value) {
    const struct value *v = &values[instruction / PARTS];
    if (instruction % PARTS != COMPUTE) {
        return instruction / PARTS == value;
    }
    return (v->operands > 0 && v->operand[0].value == value) ||
           (v->operands > 1 && v->operand[1].value == value);
}

/* A load's second cycle hides under a load from RAM or a store that follows. No load can start in
 * the cycle after a store. */
static int stall(int first, int second) {
    const int kind = kind_of(first);
    const int next = kind_of(second);
    return (kind == LOAD && next != LOAD && next != STORE) ||
           (kind == STORE && (next == LOAD || next == FLASH_LOAD));
}

/* What an instruction costs between these two. */
static int price_of(int before, int instruction, int after) {
    const int kind = kind_of(instruction);
    const bool starts_run = kind == LOAD && kind_of(before) != LOAD;
    return CYCLE * (1 + (kind == FLASH_LOAD) + stall(instruction, after)) +
           starts_run * (RUN + LONE_LOAD * (kind_of(after) == STORE));
}

/* The nearest instruction in the direction of `step`, or EMPTY. Looks at eight times at once. */
static int neighbour(int at, int step) {
    int word = at / 8;
    uint64_t mask = step > 0 ? ~(uint64_t)0xff << at % 8 * 8 : ~(~(uint64_t)0 << at % 8 * 8);
    for (int left = LAP / 8; left >= 0; left--, word += step, mask = ~(uint64_t)0) {
        const int base = cell(8 * word);
        const uint64_t found = *(const eight_cells *)&busy[base] & mask;
        if (found != 0) {
            return grid[base +
                        (step > 0 ? __builtin_ctzll(found) : 63 - __builtin_clzll(found)) / 8];
        }
    }
    return EMPTY;
}

static int excess_at(const struct pressure *p, int at) {
    return p->held[at] > p->limit ? p->held[at] - p->limit : 0;
}

/* Puts an instruction on the grid (sign 1) or takes it off (-1). */
static void occupy(int instruction, int sign) {
    const int at = cell(when[instruction]);
    const int before = neighbour(at, -1);
    const int after = neighbour(at, 1);
    if (before != EMPTY) {
        const int first = neighbour(cell(when[before]), -1);
        const int last = neighbour(cell(when[after]), 1);
        cost += sign * (price_of(first, before, instruction) - price_of(first, before, after) +
                        price_of(before, instruction, after) + price_of(instruction, after, last) -
                        price_of(before, after, last));
    }
    registers.excess += sign * excess_at(&registers, at);
    memory.excess += sign * excess_at(&memory, at);
    busy[at] = (int8_t)(sign > 0);
    grid[at] = instruction;
}

/* Holds one more from `from` until `to`, or one less if they are the other way round. This is the
 * hot spot, so it works on whole vectors. */
static inline void hold(struct pressure *p, int from, int to) {
    static const cells index = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (from == to) {
        return;
    }
    const int8_t sign = from < to ? 1 : -1;
    const int8_t full = (int8_t)(p->limit + (sign < 0));
    const int start = cell(from < to ? from : to);
    const int end = start + abs(to - from);
    int8_t skip = (int8_t)(start % CELLS);
    for (int at = start - skip; at < end; at += CELLS, skip = 0) {
        const int8_t left = (int8_t)(end - at < CELLS ? end - at : CELLS);
        const cells inside = (index >= skip) & (index < left);
        cells *held = (cells *)&p->held[cell(at)];
        const cell_words over = (cell_words)(inside & (*held >= full) & *(cells *)&busy[cell(at)]);
        p->excess += sign * (int)((over[0] + over[1]) * 0x0101010101010101U >> 56);
        *held += inside & sign;
    }
}

/* Gives the value the life in `other`, which receives the old one. */
static void exchange_life(struct value *v, struct life *other) {
    const struct life old = v->life;
    for (int i = 0; i < old.spans || i < other->spans; i++) {
        struct pressure *p = i == 0 ? &memory : &registers;
        const struct span was = i < old.spans ? old.span[i] : (struct span){0, 0};
        const struct span is = i < other->spans ? other->span[i] : (struct span){0, 0};
        if (was.to > is.from && is.to > was.from) {
            hold(p, is.from, was.from);
            hold(p, was.to, is.to);
        } else {
            hold(p, was.to, was.from);
            hold(p, is.from, is.to);
        }
    }
    v->life = *other;
    *other = old;
}

/* The times at which a value must be in a register, not counting its store. */
static int use_times(const struct value *v, int times[MAX_USES + 2]) {
    int count = 0;
    for (; count < v->uses; count++) {
        times[count] = when[v->use[count].value * PARTS] + v->use[count].laps * LAP;
        /* The pointer's store must follow the load that advances it, but does not read that. */
        if (v->kind == FLASH_LOAD && values[v->use[count].value].kind == STORE) {
            const int loaded = when[(v - values) * PARTS];
            times[count] = times[count] > loaded ? loaded + 1 : loaded;
        } else if (v->kind == FLASH_LOAD) {
            times[count] +=
                times[count] >
                when[(v - values) * PARTS]; /* the loop's test reads the constant once more */
        }
    }
    if (v->flags & LEAVES_IN_REGISTER) {
        times[count++] = LAP;
    }
    return count;
}

/* Fails if the value is read where it does not exist, or is stored or reloaded in vain. */
static bool find_life(int value, struct life *life) {
    const struct value *v = &values[value];
    const int *time = &when[value * PARTS];
    struct span *span = life->span;
    int last = 1;
    span[1] = (struct span){time[COMPUTE], time[COMPUTE]};
    for (int part = RELOAD; part < PARTS; part++) {
        if (time[part] != ABSENT) {
            int i = ++last;
            for (; i > 2 && span[i - 1].from > time[part]; i--) {
                span[i] = span[i - 1];
            }
            span[i] = (struct span){time[part], time[part]};
        }
    }
    life->spans = last + 1;

    int times[MAX_USES + 2];
    int count = use_times(v, times);
    const int stored = v->flags & ENTERS_IN_MEMORY ? 0 : time[SPILL];
    const bool needs_memory = last > 1 || v->flags & LEAVES_IN_MEMORY;
    if (needs_memory ? stored == ABSENT || (last > 1 && stored >= span[2].from)
                     : time[SPILL] != ABSENT) {
        return false;
    }
    span[0] = (struct span){0, 0};
    if (needs_memory) {
        span[0] = (struct span){stored, v->flags & LEAVES_IN_MEMORY ? LAP : span[last].from};
    }
    if (time[SPILL] != ABSENT) {
        times[count++] = time[SPILL];
    }
    const int first = v->kind == INPUT && !(v->flags & ENTERS_IN_REGISTER) ? 2 : 1;
    while (count-- > 0) {
        int i = last;
        while (i >= first && span[i].from >= times[count]) {
            i--;
        }
        if (i < first) {
            return false;
        }
        span[i].to = times[count] > span[i].to ? times[count] : span[i].to;
    }
    for (int i = 2; i <= last; i++) {
        if (span[i].to == span[i].from) {
            return false;
        }
    }
    return true;
}

/* ---- Moves ---- */

static void touch(int value) {
    if (!values[value].touched) {
        values[value].touched = true;
        touched[touched_count++] = value;
    }
}

static void set_time(int instruction, int time) {
    if (when[instruction] != ABSENT) {
        occupy(instruction, -1);
    }
    when[instruction] = time;
    if (time != ABSENT) {
        occupy(instruction, 1);
    }
}

static void change(int instruction, int time) {
    const struct value *v = &values[instruction / PARTS];
    changes[change_count++] = (struct change){instruction, when[instruction]};
    set_time(instruction, time);
    touch(instruction / PARTS);
    for (int i = 0; instruction % PARTS == COMPUTE && i < v->operands; i++) {
        touch(v->operand[i].value);
    }
}

static bool in_range(int time) {
    return is_loop || (time > 0 && time < LAP);
}

/* Uses the first free time from `time` on, in the direction of `step`. */
static bool place(int instruction, int time, int step) {
    while (busy[cell(time)]) {
        time += step;
    }
    if (in_range(time)) {
        change(instruction, time);
    }
    return in_range(time);
}

static int busy_time(int time) {
    while (!busy[cell(time)]) {
        time++;
    }
    return time;
}

static bool feeds(int first, int second) {
    if (first % PARTS == SPILL) {
        return second / PARTS == first / PARTS && second % PARTS >= RELOAD;
    }
    return second % PARTS < RELOAD && reads(second, first / PARTS);
}

/* Slides a few neighbours along, with whatever they would otherwise overtake wrongly. */
static bool slide(int time) {
    const int step = below(2) ? 1 : -1;
    int seeds = below(3) ? 1 : 2 + below(4);
    int wait = distance();
    int dragged[MAX_DRAGGED];
    int offset[MAX_DRAGGED];
    int lifted = 0;
    int dropped = 0;
    for (; in_range(time); time += step) {
        if (busy[cell(time)]) {
            const int here = grid[cell(time)];
            bool follows = seeds-- > 0;
            for (int i = dropped; i < lifted && !follows; i++) {
                follows = step > 0 ? feeds(dragged[i], here) : feeds(here, dragged[i]);
            }
            if (follows) {
                if (lifted == MAX_DRAGGED) {
                    return false;
                }
                offset[lifted] = when[here] - time;
                dragged[lifted++] = here;
                change(here, ABSENT);
            }
        }
        if (dropped < lifted && seeds <= 0 && wait-- <= 0 && !busy[cell(time)]) {
            change(dragged[dropped], time + offset[dropped]);
            if (++dropped == lifted) {
                return true;
            }
        }
    }
    return false;
}

static bool add_spill(int value) {
    const int spill = value * PARTS + SPILL;
    return when[spill] != ABSENT || values[value].flags & ENTERS_IN_MEMORY ||
           place(spill, when[value * PARTS] + 1 + below(12), 1);
}

/* Reloads a value for its use at `time`; with `join`, as part of the run of loads before it. */
static bool add_reload(int value, int time, bool join) {
    int reload = value * PARTS + RELOAD;
    while (reload % PARTS != 0 && when[reload] != ABSENT) {
        reload++;
    }
    if (reload % PARTS == 0 || values[value].flags & NEVER_SPILLED) {
        return false;
    }
    time--;
    for (int left = join ? 80 : 0; left > 0; left--, time--) {
        if (busy[cell(time)] && kind_of(grid[cell(time)]) == LOAD) {
            break;
        }
    }
    return add_spill(value) && place(reload, time, -1);
}

static bool reload_operand(int time) {
    const int instruction = grid[cell(busy_time(time))];
    const struct value *v = &values[instruction / PARTS];
    if (instruction % PARTS != COMPUTE || v->operands == 0) {
        return false;
    }
    const struct edge operand = v->operand[below(v->operands)];
    return add_reload(operand.value, when[instruction] + operand.laps * LAP, below(4) != 0);
}

static void drop_reload(int instruction) {
    const int value = instruction / PARTS;
    bool needed = values[value].flags & LEAVES_IN_MEMORY;
    change(instruction, ABSENT);
    for (int part = RELOAD; part < PARTS; part++) {
        needed |= when[value * PARTS + part] != ABSENT;
    }
    if (!needed) {
        change(value * PARTS + SPILL, ABSENT);
    }
}

static bool keep_in_register(int time) {
    for (int left = 40; left > 0; left--, time++) {
        if (busy[cell(time)] && grid[cell(time)] % PARTS >= RELOAD) {
            drop_reload(grid[cell(time)]);
            return true;
        }
    }
    return false;
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* Drops the reloads that serve no use, and adds one for each use that has waited over `patience`.
 */
static bool plan_spills(int value, int patience) {
    const struct value *v = &values[value];
    int times[MAX_USES + 2];
    const int count = use_times(v, times);
    qsort(times, (size_t)count, sizeof *times, ascending);
    bool serves[PARTS] = {false};
    bool served[MAX_USES + 2] = {false};
    for (int i = 0; i < count; i++) {
        for (int part = RELOAD; part < PARTS && !served[i]; part++) {
            const int time = when[value * PARTS + part];
            if (time < times[i] && time > times[i] - 2 * patience &&
                time > (i ? times[i - 1] : when[value * PARTS])) {
                serves[part] = served[i] = true;
            }
        }
    }
    for (int part = RELOAD; part < PARTS; part++) {
        if (!serves[part] && when[value * PARTS + part] != ABSENT) {
            drop_reload(value * PARTS + part);
        }
    }
    const bool absent = v->kind == INPUT && !(v->flags & ENTERS_IN_REGISTER);
    for (int i = 0; i < count && !(v->flags & NEVER_SPILLED); i++) {
        const int waited = times[i] - (i ? times[i - 1] : when[value * PARTS]);
        if (!served[i] && (waited > patience || (i == 0 && absent)) &&
            !add_reload(value, times[i], below(2) && times[i] > 80)) {
            return false;
        }
    }
    return !(v->flags & LEAVES_IN_MEMORY) || add_spill(value);
}

/* Moves an operation to just after its operands or just before its first use, however far. */
static bool leap(int time) {
    const int instruction = grid[cell(time)];
    const struct value *v = &values[instruction / PARTS];
    if (instruction % PARTS != COMPUTE || v->kind != ALU || v->operands == 0 || v->uses == 0) {
        return false;
    }
    const int step = below(2) ? 1 : -1;
    int bound = step > 0 ? INT_MIN : INT_MAX;
    int times[MAX_USES + 2];
    for (int i = step > 0 ? v->operands : use_times(v, times); i-- > 0;) {
        const int t =
            step > 0 ? when[v->operand[i].value * PARTS] - v->operand[i].laps * LAP : times[i];
        bound = (t > bound) == (step > 0) ? t : bound;
    }
    const int patience = 60 + below(200);
    bool valid = place(instruction, bound + step * distance(), step) &&
                 plan_spills(instruction / PARTS, patience);
    for (int i = 0; i < v->operands; i++) {
        valid = valid && plan_spills(v->operand[i].value, patience);
    }
    return valid;
}

static void substitute(int value) {
    struct value *v = &values[value];
    struct value *old = &values[v->operand[1].value];
    struct value *new = &values[v->substitute];
    int i = 0;
    while (old->use[i].value != value) {
        i++;
    }
    new->use[new->uses++] = old->use[i];
    old->use[i] = old->use[--old->uses];
    v->operand[1].value = v->substitute;
    v->substitute = (int)(old - values);
}

static bool try_substitute(int time) {
    const int value = grid[time] / PARTS;
    if (values[value].substitute == EMPTY) {
        return false;
    }
    touch(values[value].substitute);
    touch(values[value].operand[1].value);
    substitute(value);
    substituted = value;
    return true;
}

static bool propose(void) {
    const int time = cell(busy_time(below(LAP)));
    const int choice = below(100);
    if (choice < 6) {
        return try_substitute(time);
    }
    if (choice < 76) {
        return slide(time);
    }
    if (choice < 82) {
        return reload_operand(time);
    }
    if (choice < 88) {
        return keep_in_register(time);
    }
    if (choice < 97) {
        return keep_in_register(time) && reload_operand(time + below(400) - 200);
    }
    return leap(time);
}

/* ---- Search ---- */

static double energy(double price) {
    return (double)cost / CYCLE + price * (registers.excess + 0.25 * memory.excess);
}

/* Keeps the changes so far if they are valid and the energy stays within `ceiling`. */
static bool settle(bool valid, double price, double ceiling) {
    static struct life lives[MAX_VALUES];
    for (int i = 0; i < touched_count; i++) {
        values[touched[i]].touched = false;
        valid = valid && find_life(touched[i], &lives[i]);
    }
    for (int pass = 0; pass < 2 && valid; pass++) {
        for (int i = 0; i < touched_count; i++) {
            exchange_life(&values[touched[i]], &lives[i]);
        }
        if (pass == 0 && energy(price) <= ceiling) {
            change_count = touched_count = 0;
            substituted = EMPTY;
            return true;
        }
    }
    while (change_count > 0) {
        change_count--;
        set_time(changes[change_count].instruction, changes[change_count].time);
    }
    if (substituted != EMPTY) {
        substitute(substituted);
    }
    touched_count = 0;
    substituted = EMPTY;
    return false;
}

static void fail(const char *message) {
    (void)fprintf(stderr, "anneal: %s\n", message);
    exit(EXIT_FAILURE);
}

static int read_number(int low, int high) {
    char word[16];
    char *end = word;
    const long number = scanf("%15s", word) == 1 ? strtol(word, &end, 10) : 0;
    if (end == word || *end != '\0' || number < low || number > high) {
        fail("the graph has a missing or bad number");
    }
    return (int)number;
}

static void read_graph(void) {
    is_loop = read_number(0, 1);
    value_count = read_number(1, MAX_VALUES);
    for (int i = 0; i < MAX_VALUES * PARTS; i++) {
        when[i] = ABSENT;
    }
    for (int value = 0; value < value_count; value++) {
        struct value *v = &values[value];
        v->kind = read_number(ALU, INPUT);
        v->flags = read_number(0, 2 * NEVER_SPILLED - 1);
        v->substitute = read_number(EMPTY, value_count - 1);
        v->operands = read_number(0, 2);
        for (int i = 0; i < v->operands; i++) {
            v->operand[i].value = read_number(0, value_count - 1);
            v->operand[i].laps = read_number(0, 1);
            struct value *source = &values[v->operand[i].value];
            if (source->uses == MAX_USES - 1) {
                fail("a value has too many uses");
            }
            source->use[source->uses++] = (struct edge){value, v->operand[i].laps};
        }
        const int time = read_number(0, LAP - 1);
        if (v->kind == INPUT) {
            when[value * PARTS] = 0;
        } else if (busy[time]) {
            fail("two instructions share a time");
        } else {
            set_time(value * PARTS, time);
        }
    }
    for (int value = 0; value < value_count; value++) {
        int tries = 0;
        do {
            touch(value);
            if (tries++ == 100) {
                fail("the graph is not in a valid order");
            }
        } while (!settle(plan_spills(value, 250), 0, INFINITY));
    }
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fail("usage: anneal SEED MILLIONS_OF_MOVES SLOTS < graph > schedule");
    }
    random_state = strtoull(argv[1], NULL, 10);
    const long stages = 1000 * strtol(argv[2], NULL, 10);
    registers.limit = REGISTERS;
    memory.limit = (int8_t)strtol(argv[3], NULL, 10);
    read_graph();

    static int best[MAX_VALUES * PARTS];
    static int best_operand[MAX_VALUES];
    int best_cost = INT_MAX;
    for (long stage = 0; stage < stages; stage++) {
        const double progress = (double)stage / (double)stages;
        const double temperature = 0.18 * pow(0.5, progress);
        const double price = progress < 0.95 ? 0.1 * pow(10, progress) : 4;
        for (int move = 0; move < 1000; move++) {
            if (registers.excess + memory.excess == 0 && cost < best_cost) {
                best_cost = cost;
                memcpy(best, when, sizeof best);
                for (int i = 0; i < value_count; i++) {
                    best_operand[i] = values[i].operand[1].value;
                }
            }
            const double luck = -log((1.0 + below(1 << 30)) / (1 << 30));
            const double ceiling = energy(price) + temperature * luck;
            settle(propose(), price, ceiling);
        }
    }
    if (best_cost == INT_MAX) {
        fail("no schedule fits the registers and slots");
    }
    printf("%d\n", best_cost / CYCLE);
    for (int i = 0; i < value_count * PARTS; i++) {
        if (best[i] != ABSENT && kind_of(i) != INPUT) {
            printf("%d %d %d %d\n", i / PARTS, i % PARTS, best[i], best_operand[i / PARTS]);
        }
    }
    return EXIT_SUCCESS;
}
