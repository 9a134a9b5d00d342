/* The seed expander that NIST gave its competitors, with pqm4's names: AES-256 on a counter. */
#ifndef PQM4_NISTSEEDEXPANDER_H
#define PQM4_NISTSEEDEXPANDER_H

#include <stddef.h>
#include <stdint.h>

#define NISTSEEDEXPANDER_SEED_LEN 32

#define RNG_SUCCESS 0
#define RNG_BAD_MAXLEN (-1)
#define RNG_BAD_OUTBUF (-2)
#define RNG_BAD_REQ_LEN (-3)

typedef struct {
    uint8_t block[16], key[NISTSEEDEXPANDER_SEED_LEN];
    uint8_t counter[16]; /* the diversifier, the limit and a count, the last two high byte first */
    size_t used, left;   /* of the block, and of the limit */
} AES_XOF_struct;

/* `diversifier` has 8 bytes. The stream gives fewer than `limit` bytes in all. */
int seedexpander_init(AES_XOF_struct *state, const uint8_t *seed, const uint8_t *diversifier,
                      size_t limit);
int seedexpander(AES_XOF_struct *state, uint8_t *out, size_t length);

#endif
