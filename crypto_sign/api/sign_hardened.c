/* Signing that releases nothing faulty after one skipped instruction.
 *
 * It finds the accepted attempt, derives the seed of y again, repeats that attempt alone, and
 * compares the two signatures by their checksums. One glitch can spoil only one of them. Verifying
 * would not do: a signature with a faulty y is valid, and gives the key away. */
#include "api/signing.h"
#include "core/checksum.h"

typedef lithe_signing_inputs inputs;

/* A skipped instruction can send a store to the wrong address, even onto a saved register. This
 * holds a value three times, so that it survives one such store. */
typedef struct {
    volatile uintptr_t copy[3];
} voted;

LITHE_INLINE uintptr_t vote(const voted *v) {
    const uintptr_t first = v->copy[0];
    return first == v->copy[1] ? first : v->copy[2];
}

typedef struct {
    voted sig, sig_len;
} output;

LITHE_INLINE uint8_t *signature_of(const output *out) {
    return (uint8_t *)vote(&out->sig);
}

/* A checksum of the inputs, because a stray store could change one that both attempts then share.
 * It skips an input of the wrong length, and a prepared key, which has a checksum of its own. */
LITHE_NOINLINE static uint64_t input_sum(lithe_job *job, const inputs *in) {
    const lithe_scheme *scheme = job->scheme;
    uint64_t sum = LITHE_CHECKSUM_START;
    if (lithe_check_mu(in->mu, in->mu_len) == LITHE_OK) {
        sum = lithe_checksum(sum, in->mu, in->mu_len, &job->trail);
    }
    if (in->rnd != NULL && in->rnd_len == scheme->rnd_bytes) {
        sum = lithe_checksum(sum, in->rnd, in->rnd_len, &job->trail);
    }
    if (in->key != NULL &&
        lithe_signing_item(scheme, in->key_len) != LITHE_SIZE_SIGN_PREPARED_WORK) {
        sum = lithe_checksum(sum, in->key, in->key_len, &job->trail);
    }
    return sum;
}

LITHE_INLINE uint64_t with_signature(uint64_t sum, lithe_job *job, const uint8_t *sig) {
    return lithe_checksum(sum, sig, job->scheme->sizes[LITHE_SIZE_SIGNATURE], &job->trail);
}

LITHE_NOINLINE static int repeat(lithe_seed_job *seeded, const inputs *in, uint8_t *sig,
                                 size_t attempt) {
    /* Past the limit, the nonces of y would wrap and repeat those of other attempts. The compiler
     * would drop this test if it could see where the number comes from. */
    const volatile size_t number = attempt;
    return lithe_take_signing_inputs(seeded, in, 1) == LITHE_OK && number < LITHE_MAX_ATTEMPTS &&
                   lithe_schedule_confirm_begin(&seeded->job) &&
                   lithe_attempt(&seeded->job, sig, lithe_hints_at(seeded->job.scheme), attempt)
               ? LITHE_OK
               : LITHE_ERR_FAULT;
}

/* Returns `error`, but LITHE_ERR_FAULT in place of LITHE_OK. It guards the paths that handle
 * errors, which a skipped branch may enter with LITHE_OK. */
LITHE_INLINE int never_ok(int error) {
    const volatile int hidden = error;
    const int seen = hidden;
    return seen != LITHE_OK ? seen : LITHE_ERR_FAULT;
}

/* Its frame holds checksums of the key. It is not inlined, so that the frame lies where the stack
 * is wiped. */
LITHE_NOINLINE static int sign_twice(lithe_seed_job *seeded, const inputs in[2],
                                     const output *out) {
    lithe_job *job = &seeded->job;
    uint8_t *sig = signature_of(out);
    uint64_t sum = input_sum(job, &in[0]);
    size_t attempt = 0;
    int error = lithe_check_output(job, sig, vote(&out->sig_len), LITHE_SIZE_SIGNATURE);
    if (error == LITHE_OK) {
        error = lithe_take_signing_inputs(seeded, &in[0], 0);
    }
    if (error == LITHE_OK) {
        lithe_schedule_sign_begin(job, 0);
        error = lithe_find_attempt(job, sig, lithe_hints_at(job->scheme), &attempt);
    }
    if (error == LITHE_OK) {
        sum = with_signature(sum, job, sig);
        error = repeat(seeded, &in[1], sig, attempt);
    }
    /* A skipped instruction could make the wipe overwrite the signature, so the signatures are
     * compared after it. */
    lithe_wipe(job->work, job->work_bytes);
    if (error != LITHE_OK) {
        return never_ok(error);
    }
    const uint64_t again = with_signature(input_sum(job, &in[1]), job, signature_of(out));
    return lithe_checksums_differ(sum, again) ? LITHE_ERR_FAULT : LITHE_OK;
}

LITHE_NOINLINE static int refuse(int error, uint8_t *sig, size_t sig_len) {
    lithe_wipe(sig, sig_len);
    return never_ok(error);
}

/* The result and the buffer must agree, whatever is skipped. So on success this only returns, and
 * the one path that zeroes the buffer can never return LITHE_OK. */
LITHE_NOINLINE static int release(int result, uint8_t *sig, size_t sig_len) {
    return result == LITHE_OK ? result : refuse(result, sig, sig_len);
}

/* The inputs are volatile, so that they are read once for each attempt. */
LITHE_PUBLIC int lithe_sign_hardened(const lithe_scheme *scheme, uint8_t *sig, size_t sig_len,
                                     const uint8_t *volatile mu, volatile size_t mu_len,
                                     const uint8_t *volatile key, volatile size_t key_len,
                                     const uint8_t *volatile rnd, volatile size_t rnd_len,
                                     void *work, size_t work_len) {
    const inputs in[2] = {{mu, key, rnd, mu_len, key_len, rnd_len},
                          {mu, key, rnd, mu_len, key_len, rnd_len}};
    const output out = {{{(uintptr_t)sig, (uintptr_t)sig, (uintptr_t)sig}},
                        {{sig_len, sig_len, sig_len}}};
    lithe_seed_job seeded;
    const int error =
        lithe_begin(&seeded.job, scheme, work, work_len, lithe_signing_item(scheme, key_len));
    const volatile int result = error == LITHE_OK ? sign_twice(&seeded, in, &out) : never_ok(error);
    lithe_burn_stack(&seeded.job.trail, LITHE_OK);
    return release(result, signature_of(&out), vote(&out.sig_len));
}
