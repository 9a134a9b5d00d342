/* Damages the memory of a signer or of the coordinator between two calls, at random.
 *
 *   damage SEED TRIALS KEPT   with room to keep KEPT bytes of the mask
 *
 * One key generation and one signature are recorded: each call, its result, and the memory before
 * it. A trial puts one such memory back, damages it, and goes on with the recorded calls. Each must
 * give the recorded result, until one gives LITHE_DS2_ERR_STATE. Every block has its exact size,
 * for the sanitizers. It prints how many trials ended in that error. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lithe_ds2.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition))
#define K 4
#define N 2
#define MAX_CALLS 4096
#define MAX_BYTES LITHE_DS2_GROUP_BYTES(K, N)
#define LEAST_SIGNER LITHE_DS2_SMALL_SIGNER_BYTES(K)

enum { BEGIN, PUT, END, GET, REQUEST, REPLY, RESULT };
enum { FLIP, ZEROS, ONES, NOISE, STALE, VERIFY, OTHER_SIGNER, MOVE, KINDS_OF_DAMAGE };

typedef struct {
    int what;
    size_t argument; /* a kind of request, a capacity, or a signer's index */
    uint8_t *in, *out, *memory;
    size_t in_len, out_len;
    uint32_t generator;
} call;

typedef struct {
    uint8_t *memory;
    size_t bytes, count;
    uint32_t generator;
    call calls[MAX_CALLS];
} party;

static party signers[N], coordinator;
static uint8_t group[MAX_BYTES], signature[LITHE_DS2_SIGNATURE_BYTES(K, N)];
static uint32_t dice;
static size_t trial;

static void fail(const char *what) {
    (void)fprintf(stderr, "trial %zu failed: %s\n", trial, what);
    abort();
}

static uint32_t advance(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return *state >> 8;
}

static size_t below(size_t limit) {
    return (size_t)((uint64_t)advance(&dice) * limit >> 24);
}

static int draw(void *context, uint8_t *out, size_t length) {
    for (size_t i = 0; i < length; i++) {
        out[i] = (uint8_t)(advance(context) >> 16);
    }
    return 0;
}

static int save(void *context, const uint8_t record[LITHE_DS2_RECORD_BYTES]) {
    (void)context;
    (void)record;
    return 0;
}

static uint8_t *copy_of(const uint8_t *bytes, size_t length) {
    uint8_t *block = calloc(length + (length == 0), 1);
    CHECK(block != NULL);
    return bytes == NULL ? block : memcpy(block, bytes, length);
}

static int request(const void *memory, size_t signer, uint8_t *out, size_t *length) {
    lithe_ds2_request got;
    const int error = lithe_ds2_coordinator_request(memory, signer, &got);
    out[0] = (uint8_t)got.kind;
    if (got.length != 0) {
        memcpy(out + 1, got.bytes, got.length);
    }
    *length = error == LITHE_DS2_OK ? 1 + got.length : 0;
    return error;
}

static int perform(void *memory, const call *c, uint8_t out[MAX_BYTES], size_t *length) {
    *length = 0;
    switch (c->what) {
    case BEGIN:
        return lithe_ds2_signer_begin(memory, (int)c->argument);
    case PUT:
        return lithe_ds2_signer_put(memory, c->in, c->in_len);
    case END:
        return lithe_ds2_signer_end(memory);
    case GET:
        *length = lithe_ds2_signer_get(memory, out, c->argument);
        return *length < c->argument ? lithe_ds2_signer_check(memory) : LITHE_DS2_OK;
    case REQUEST:
        return request(memory, c->argument, out, length);
    case REPLY:
        return lithe_ds2_coordinator_reply(memory, c->argument, c->in, c->in_len);
    default: {
        const int error = lithe_ds2_coordinator_result(memory, out, c->argument);
        *length = error == LITHE_DS2_OK ? c->argument : 0;
        return error;
    }
    }
}

static const call *record(party *p, int what, size_t argument, const uint8_t *in, size_t in_len) {
    static uint8_t out[MAX_BYTES];
    CHECK(p->count < MAX_CALLS);
    call *c = &p->calls[p->count++];
    *c = (call){.what = what, .argument = argument, .in_len = in_len, .generator = p->generator};
    c->in = copy_of(in, in_len);
    c->memory = copy_of(p->memory, p->bytes);
    CHECK(perform(p->memory, c, out, &c->out_len) == LITHE_DS2_OK);
    c->out = copy_of(out, c->out_len);
    return c;
}

static size_t piece(void) {
    return below(2) ? 1 : 1 + below(below(4) ? 200 : 1500);
}

static size_t exchange(party *signer, const call *asked, uint8_t *reply) {
    record(signer, BEGIN, asked->out[0], NULL, 0);
    for (size_t at = 1, length; at < asked->out_len; at += length) {
        length = piece();
        length = length < asked->out_len - at ? length : asked->out_len - at;
        record(signer, PUT, 0, asked->out + at, length);
    }
    record(signer, END, 0, NULL, 0);
    for (size_t length = 0;;) {
        const call *got = record(signer, GET, piece(), NULL, 0);
        memcpy(reply + length, got->out, got->out_len);
        length += got->out_len;
        if (got->out_len < got->argument) {
            return length;
        }
    }
}

static void coordinate(uint8_t *result, size_t length) {
    static uint8_t reply[MAX_BYTES];
    for (size_t i = 0;; i = (i + 1) % N) {
        const call *asked = record(&coordinator, REQUEST, i, NULL, 0);
        if (asked->out[0] == LITHE_DS2_DONE) {
            break;
        }
        record(&coordinator, REPLY, i, reply, exchange(&signers[i], asked, reply));
    }
    memcpy(result, record(&coordinator, RESULT, length, NULL, 0)->out, length);
}

static void record_all(size_t kept) {
    static const uint8_t message[300];
    for (size_t i = 0; i < N; i++) {
        party *p = &signers[i];
        const lithe_ds2_hooks hooks = {draw, save, &p->generator};
        lithe_ds2_signer *signer;
        p->generator = advance(&dice);
        p->memory = copy_of(NULL, p->bytes = LEAST_SIGNER + kept);
        CHECK(lithe_ds2_signer_start(&signer, &hooks, NULL, 0, p->memory, p->bytes) == 0);
    }
    lithe_ds2_coordinator *started;
    party *p = &coordinator;
    p->memory = copy_of(NULL, p->bytes = LITHE_DS2_COORDINATOR_BYTES(K, N));
    CHECK(lithe_ds2_coordinator_keygen(&started, K, N, p->memory, p->bytes) == 0);
    coordinate(group, sizeof group);
    CHECK(lithe_ds2_coordinator_sign(&started, group, sizeof group, message, sizeof message,
                                     p->memory, p->bytes) == 0);
    coordinate(signature, sizeof signature);
}

/* Returns the memory that the next calls use. */
static uint8_t *damage(party *p, size_t next, int kind) {
    const size_t at = below(below(2) ? 512 : p->bytes); /* the first bytes steer all the rest */
    const size_t length = 1 + below(below(2) ? 8 : p->bytes - at);
    const size_t fitting = length < p->bytes - at ? length : p->bytes - at;
    const lithe_ds2_hooks hooks = {draw, save, &dice};
    const size_t shift = 8 + at / 32 * 8;
    lithe_ds2_signer *other;
    switch (kind) {
    case FLIP:
        p->memory[at] ^= (uint8_t)(1 << below(8));
        break;
    case ZEROS:
    case ONES:
        memset(p->memory + at, kind == ONES ? 0xFF : 0, fitting);
        break;
    case NOISE:
        draw(&dice, p->memory + at, fitting);
        break;
    case STALE: /* the start stays, as the whole of an earlier state cannot be told from a true one
                 */
        memcpy(p->memory + at, p->calls[below(next + 1)].memory + at, at < 8 ? 0 : fitting);
        break;
    case VERIFY:
        CHECK(lithe_ds2_verify(signature, sizeof signature, NULL, 0, group + 5,
                               LITHE_DS2_PUBLIC_KEY_BYTES(K), p->memory,
                               p->bytes) == LITHE_DS2_ERR_SIGNATURE);
        break;
    case OTHER_SIGNER: /* it overlaps this one, if it fits */
        (void)lithe_ds2_signer_start(&other, &hooks, NULL, 0, p->memory + shift, p->bytes - shift);
        break;
    default:
        return copy_of(p->memory, p->bytes);
    }
    return p->memory;
}

static int is_clear(const uint8_t *bytes, size_t length) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0;
}

static int run_trial(party *p) {
    static uint8_t out[MAX_BYTES];
    /* Calls that move bytes outnumber the rest, so half of the trials start at one of those. */
    size_t next = below(p->count);
    for (const size_t rare = below(2); rare && next > 0 && p->calls[next].what % 2 == 1;) {
        next--;
    }
    memcpy(p->memory, p->calls[next].memory, p->bytes);
    p->generator = p->calls[next].generator;
    /* A verification is slow, so it comes seldom. */
    int kind = (int)below(KINDS_OF_DAMAGE);
    kind = kind == VERIFY && below(16) ? FLIP : kind;
    uint8_t *memory = damage(p, next, kind);

    /* A whole check, which each of these calls makes, ends the trial. */
    int error = LITHE_DS2_OK;
    for (int last = 0; !last && error == LITHE_DS2_OK; next++) {
        const call *c = &p->calls[next];
        size_t length;
        error = perform(memory, c, out, &length);
        CHECK(error == LITHE_DS2_OK ? length == c->out_len : error == LITHE_DS2_ERR_STATE);
        CHECK(length <= c->out_len && memcmp(out, c->out, length) == 0);
        last = c->what != PUT && (c->what != GET || length < c->argument);
    }
    if (p == &coordinator) {
        CHECK(lithe_ds2_coordinator_culprit((void *)memory) == -1);
    } else if (error == LITHE_DS2_OK) {
        CHECK(next == p->count || memcmp(memory, p->calls[next].memory, p->bytes) == 0);
    } else {
        CHECK(is_clear(memory, kind == FLIP ? p->bytes : LEAST_SIGNER));
        CHECK(lithe_ds2_signer_begin((void *)memory, LITHE_DS2_STATUS) == LITHE_DS2_ERR_STATE);
        CHECK(lithe_ds2_signer_culprit((void *)memory) == -1);
        lithe_ds2_signer_abort((void *)memory);
    }
    if (memory != p->memory) {
        CHECK(error == LITHE_DS2_ERR_STATE);
        free(memory);
    }
    return error != LITHE_DS2_OK;
}

int main(int argc, char **argv) {
    CHECK(argc == 4);
    dice = (uint32_t)strtoul(argv[1], NULL, 10);
    record_all(strtoul(argv[3], NULL, 10));
    size_t refused = 0;
    for (const size_t trials = strtoul(argv[2], NULL, 10); trial < trials; trial++) {
        refused += (size_t)run_trial(trial % 8 == 0 ? &coordinator : &signers[below(N)]);
    }
    printf("%zu\n", refused);
    return 0;
}
