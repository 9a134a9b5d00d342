/* Lithe DS2: n-of-n lattice signatures in two rounds. SPDX-License-Identifier: Apache-2.0 OR MIT
 *
 * RESEARCH CODE WITH NO PUBLISHED PROOF. This is DS2 with a DualMS-style commitment and parameters
 * of our own. It is designed so that a malicious coordinator and n - 1 corrupt signers cannot sign
 * a message that the last signer never approved; any of them can block signing. It claims no NIST
 * category, strong unforgeability, or resistance to power analysis or faults. It works neither with
 * ML-DSA nor with Shapoval's thesis, whose parameters and 69-column commitment key it replaces.
 * Obtain an independent review before you protect anything of value. See docs/ds2.md.
 *
 * The coordinator gives a request for each signer, and each signer gives one reply. Carrying them
 * is the caller's job. Functions return LITHE_DS2_OK or an error, unless they say otherwise. Byte
 * buffers may have any alignment; `memory` is aligned to 8 bytes. There is no global state.
 */
#ifndef LITHE_DS2_H
#define LITHE_DS2_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "lithe_ds2_names.h"

#if INT_MAX < 0x7FFFFFFF || SIZE_MAX < 0xFFFFFFFF
#error "DS2 needs an int and a size_t of at least 32 bits; ML-DSA does not"
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LITHE_DS2_OK = 0,
    LITHE_DS2_ERR_SIGNATURE = -1,  /* the signature is not valid, or has the wrong length */
    LITHE_DS2_ERR_ARGUMENT = -2,   /* a NULL pointer, a bad index, or a short output buffer */
    LITHE_DS2_ERR_KEY = -3,        /* a damaged public key, group or record */
    LITHE_DS2_ERR_VERSION = -4,    /* a group or record in a format of a later release */
    LITHE_DS2_ERR_MEMORY = -5,     /* too short for this parameter set, or misaligned */
    LITHE_DS2_ERR_PARAMETERS = -6, /* no such parameter set, or n is outside its range */
    LITHE_DS2_ERR_ORDER = -7,      /* not the request, reply or call that is due */
    LITHE_DS2_ERR_FORMAT = -8,     /* a request or reply of the wrong length, or a number >= q */
    LITHE_DS2_ERR_CHANGED = -9,    /* a key-generation message does not match its commitment */
    LITHE_DS2_ERR_NO_PASS = -10,   /* a challenge without a commitment, or a second one */
    LITHE_DS2_ERR_NO_KEY = -11,
    LITHE_DS2_ERR_HAS_KEY = -12,   /* key generation never replaces a share */
    LITHE_DS2_ERR_OTHER_KEY = -13, /* the signer holds another key, or another share of it */
    LITHE_DS2_ERR_RANDOM = -14,    /* the generator failed, or is plainly stuck */
    LITHE_DS2_ERR_SAVE = -15,      /* the record could not be saved */
    LITHE_DS2_ERR_EXHAUSTED = -16, /* the key has made its 2^32 passes */
    LITHE_DS2_ERR_SHARE = -17,     /* a share is too long, or does not open its commitment */
    LITHE_DS2_ERR_PASSES = -18,    /* LITHE_DS2_MAX_PASSES passes in a row gave no signature */
    LITHE_DS2_ERR_STATE = -19      /* `memory` was changed, reused or moved between two calls */
};

/* A short English description of a return value. */
const char *lithe_ds2_error_text(int error);

/* A parameter set is named by k: 4, 6 or 8, for (k, l) = (4, 4), (6, 5) and (8, 7). */

#define LITHE_DS2_MIN_SIGNERS 2
#define LITHE_DS2_MAX_SIGNERS(k) ((k) == 4 ? 10 : 16)
#define LITHE_DS2_MAX_PASSES 256 /* honest signers need more with a chance under 2^-37 */

/* Sizes in bytes. */

#define LITHE_DS2_PUBLIC_KEY_BYTES(k) (35 + 320 * (k))
#define LITHE_DS2_SIGNATURE_BYTES(k, n) (64 + 32 * (n) + LITHE_DS2_VECTOR_(k, n, 5))
#define LITHE_DS2_GROUP_BYTES(k, n) (13 + LITHE_DS2_PUBLIC_KEY_BYTES(k) + 736L * (k) * (n))
#define LITHE_DS2_MAX_REPLY_BYTES(k) (32 + LITHE_DS2_VECTOR_(k, 16, 4))
#define LITHE_DS2_RECORD_BYTES 192

/* Memory. A signer's does not depend on n. It keeps as much of its mask as there is room for, and
 * samples the rest again, so any size between the small and the fast one is of use. */

#define LITHE_DS2_SMALL_SIGNER_BYTES(k) (2112 + 4 * sizeof(void *) + 768 * (k))
#define LITHE_DS2_FAST_SIGNER_BYTES(k)                                                             \
    (LITHE_DS2_SMALL_SIGNER_BYTES(k) + LITHE_DS2_VECTOR_(k, 16, 4))
#define LITHE_DS2_VERIFIER_BYTES(k) (1944 + 768 * (k))
#define LITHE_DS2_COORDINATOR_BYTES(k, n) (45056 + 736L * (k) * (n))

/* Declares aligned memory: static LITHE_DS2_MEMORY(memory, LITHE_DS2_SMALL_SIGNER_BYTES(4)); */
#define LITHE_DS2_MEMORY(variable, bytes) uint64_t variable[((bytes) + 7) / 8]

/* The same sizes at run time. 0 for an unknown item, or unless k and n are supported. */

enum {
    LITHE_DS2_SIZE_PUBLIC_KEY = 0,
    LITHE_DS2_SIZE_SIGNATURE = 1,
    LITHE_DS2_SIZE_GROUP = 2,
    LITHE_DS2_SIZE_MAX_REPLY = 3,
    LITHE_DS2_SIZE_SMALL_SIGNER = 4,
    LITHE_DS2_SIZE_FAST_SIGNER = 5,
    LITHE_DS2_SIZE_VERIFIER = 6,
    LITHE_DS2_SIZE_COORDINATOR = 7
};

size_t lithe_ds2_size(size_t k, size_t n, int item);

/* Returns LITHE_DS2_OK only for a valid signature. A public key opens with the bytes k, l, n. */
int lithe_ds2_verify(const uint8_t *sig, size_t sig_len, const uint8_t *msg, size_t msg_len,
                     const uint8_t *pk, size_t pk_len, void *memory, size_t memory_len);

/* The kinds of request. Those marked "all" list the last reply of every signer, in order. */
enum {
    LITHE_DS2_DONE = 0,        /* no request: the result is ready */
    LITHE_DS2_STATUS = 1,      /* empty -> k, l, n, index, passes (8), tr (64); empty if no key */
    LITHE_DS2_KEYGEN = 2,      /* k, l, n, index -> the hash of a seed */
    LITHE_DS2_SEED_HASHES = 3, /* all -> that seed */
    LITHE_DS2_SEEDS = 4,       /* all -> the hash of t_i */
    LITHE_DS2_PART_HASHES = 5, /* all -> t_i, this signer's part of the public key */
    LITHE_DS2_PARTS = 6,       /* all -> tr, the hash of the public key */
    LITHE_DS2_KEY_HASHES = 7,  /* all -> empty, once the share is saved */
    LITHE_DS2_MESSAGE = 8,     /* the message -> a commitment */
    LITHE_DS2_CHALLENGE = 9    /* the hash of the commitments' sum -> a share; empty to restart */
};

/* The signer. For each request call begin, put for each piece, end, get until it gives 0, then
 * check. After an error, or a request out of turn, the pending pass or key generation is wiped; the
 * key is kept. Its memory holds the key share: clear it when you are done.
 *
 * LITHE_DS2_ERR_STATE wipes the key too, and every later call returns it: start again from the
 * saved record. No check can notice that the whole memory went back to an earlier copy of itself,
 * so never restore one: a pass that answers twice gives away the share. */

typedef struct lithe_ds2_signer lithe_ds2_signer;

/* Both return 0 on success. */
typedef struct {
    int (*random)(void *context, uint8_t *out, size_t length);
    /* Replaces the secret record, durably, before it returns. Never run two signers from one record
     * or go back to an old one: its counter is what protects the share from a bad generator. */
    int (*save)(void *context, const uint8_t record[LITHE_DS2_RECORD_BYTES]);
    void *context;
} lithe_ds2_hooks;

/* Starts from the record that was saved last, or with record_len = 0 if there is none. */
int lithe_ds2_signer_start(lithe_ds2_signer **signer, const lithe_ds2_hooks *hooks,
                           const uint8_t *record, size_t record_len, void *memory,
                           size_t memory_len);

int lithe_ds2_signer_begin(lithe_ds2_signer *signer, int kind);
int lithe_ds2_signer_put(lithe_ds2_signer *signer, const uint8_t *in, size_t length);

/* Does the step. Ending a LITHE_DS2_MESSAGE approves it: apply your signing policy first. */
int lithe_ds2_signer_end(lithe_ds2_signer *signer);

/* Writes the next bytes of the reply and returns their number, under `capacity` only at its end. */
size_t lithe_ds2_signer_get(lithe_ds2_signer *signer, uint8_t *out, size_t capacity);

/* LITHE_DS2_OK, or LITHE_DS2_ERR_STATE if the memory is damaged. Then get may have ended early. */
int lithe_ds2_signer_check(lithe_ds2_signer *signer);

/* Wipes what is pending: for a message that is not approved, or a broken link. */
void lithe_ds2_signer_abort(lithe_ds2_signer *signer);

/* After LITHE_DS2_ERR_CHANGED, the index of the signer whose message it was. Otherwise -1. */
int lithe_ds2_signer_culprit(const lithe_ds2_signer *signer);

/* Checks a record and gives its count of passes, by which a store can tell the latest. */
int lithe_ds2_record_passes(uint64_t *passes, const uint8_t *record, size_t record_len);

/* The coordinator holds no secret. In each round take the request for every signer, then give it
 * every reply, in any order. Its first error is final. Whoever relays key generation can
 * impersonate signers: authenticate the links, or compare tr among them by another way. */

typedef struct lithe_ds2_coordinator lithe_ds2_coordinator;

typedef struct {
    int kind;
    const uint8_t *bytes; /* valid until the round's last reply */
    size_t length;
} lithe_ds2_request;

/* Its result is the group: the public key with every signer's part, which signing needs. It is
 * ready once LITHE_DS2_KEY_HASHES is due: save it before the signers save their shares. */
int lithe_ds2_coordinator_keygen(lithe_ds2_coordinator **coordinator, size_t k, size_t n,
                                 void *memory, size_t memory_len);

/* Its result is a signature that it has verified. `group` and `msg` must stay until then. */
int lithe_ds2_coordinator_sign(lithe_ds2_coordinator **coordinator, const uint8_t *group,
                               size_t group_len, const uint8_t *msg, size_t msg_len, void *memory,
                               size_t memory_len);

int lithe_ds2_coordinator_request(const lithe_ds2_coordinator *coordinator, size_t signer,
                                  lithe_ds2_request *request);

int lithe_ds2_coordinator_reply(lithe_ds2_coordinator *coordinator, size_t signer,
                                const uint8_t *reply, size_t reply_len);

int lithe_ds2_coordinator_result(lithe_ds2_coordinator *coordinator, uint8_t *out, size_t capacity);

/* The index of the signer whose reply caused the error, or -1. */
int lithe_ds2_coordinator_culprit(const lithe_ds2_coordinator *coordinator);

/* Checks a group, and points at the public key within it. */
int lithe_ds2_group_key(const uint8_t **pk, size_t *pk_len, const uint8_t *group, size_t group_len);

#ifdef __cplusplus
}
#endif

#endif
