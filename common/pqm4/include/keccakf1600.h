/* Keccak-f[1600] on 25 lanes, with pqm4's names. All zeros is the initial state.
 *
 * On the Cortex-M4, and with the portable Keccak, a lane is bit-interleaved: its first word has the
 * even bits, and its second the odd ones. */
#ifndef PQM4_KECCAKF1600_H
#define PQM4_KECCAKF1600_H

#include <stdint.h>

void KeccakF1600_StatePermute(uint64_t *state);

/* In both, offset + length <= 200. */
void KeccakF1600_StateXORBytes(uint64_t *state, const unsigned char *data, unsigned offset,
                               unsigned length);
void KeccakF1600_StateExtractBytes(const uint64_t *state, unsigned char *data, unsigned offset,
                                   unsigned length);

#endif
