/* The cores of SHA-2 and AES. They are compiled apart from their callers, so that the linker can
 * send each call through a timer. */
#ifndef PQM4_PRIMITIVES_H
#define PQM4_PRIMITIVES_H

#include <stddef.h>
#include <stdint.h>

/* Each takes one block of 16 big-endian words, of any alignment. */
void pqm4_sha256_compress(uint32_t state[8], const uint8_t *block);
void pqm4_sha512_compress(uint64_t state[8], const uint8_t *block);

/* The fractions of the cube roots of the first 80 primes. SHA-256 takes their upper halves. */
extern const uint64_t pqm4_sha2_roots[80];

/* The first encrypts two blocks, and the second one. They may have any alignment, and be the same.
 */
typedef void pqm4_aes_cipher(uint8_t *out, const uint8_t *in, const uint32_t *keys, size_t rounds);
pqm4_aes_cipher pqm4_aes_sliced, pqm4_aes_tabled;
enum { pqm4_aes_sliced_bytes = 32, pqm4_aes_tabled_bytes = 16 };

/* Each writes the round keys for its cipher: 8 * (rounds + 1) words, or 4 * (rounds + 1). */
typedef void pqm4_aes_keys(uint32_t *keys, const uint8_t *key);
pqm4_aes_keys pqm4_aes_sliced_keys_10, pqm4_aes_sliced_keys_12, pqm4_aes_sliced_keys_14;
pqm4_aes_keys pqm4_aes_tabled_keys_10, pqm4_aes_tabled_keys_12, pqm4_aes_tabled_keys_14;

/* Entry x is the column (2s, s, s, 3s), where s is the S-box of x. */
extern const uint32_t pqm4_aes_table[256];

#endif
