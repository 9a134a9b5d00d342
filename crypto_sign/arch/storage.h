/* The storage seam: a polynomial of w in fewer than 32 bits a coefficient, by chunks of 32.
 * The layout within a chunk is private to each choice. All zeros is the zero chunk. */
#ifndef LITHE_ARCH_STORAGE_H
#define LITHE_ARCH_STORAGE_H

#include "arch/names.h"
#include "lithe_storage.h"

#ifndef __ASSEMBLER__

#include "arch/ring.h"

typedef struct {
    uint32_t words[LITHE_W_BYTES_ / 32];
} lithe_w_chunk;

#define LITHE_W_BITS (LITHE_W_BYTES_ / 32) /* 23 or 24 */
#define LITHE_CHUNKS (LITHE_N / LITHE_CHUNK)
typedef lithe_w_chunk lithe_w[LITHE_CHUNKS];

/* w += a * b / R for one chunk. `a` is residues. In: |b| <= 12q. Out: |w| < q. */
void lithe_w_mac(lithe_w_chunk *w, const void *a, const int32_t b[LITHE_CHUNK], lithe_trail *trail);

/* Widens chunks to 32 bits a coefficient. `out` may start where `w` does. */
void lithe_w_load(int32_t *out, const lithe_w_chunk *w, size_t chunks, lithe_trail *trail);

/* Narrows coefficients into chunks, from which lithe_w_load returns the same numbers.
 * In: |in| < 2^(LITHE_W_BITS - 1). `w` may start where `in` does. */
void lithe_w_store(lithe_w_chunk *w, const int32_t *in, size_t chunks, lithe_trail *trail);

#endif
#endif
