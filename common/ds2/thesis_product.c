/* The commitment product of Shapoval's thesis on our kernels, to be timed: a uniform k x 69 matrix
 * times a Gaussian 69 x k matrix. No signer uses it. Both ways give the same k * k packed
 * polynomials, column by column, from a seed for the first matrix and k for the second. */
#include "ds2/matrix.h"

#define INNER 69
#define PACKED_BYTES ds2_bytes(LITHE_N, DS2_RESIDUE_BITS)

typedef struct {
    ds2_scratch scratch;
    lithe_w sums[]; /* k */
} streamed_memory;

typedef struct {
    ds2_scratch scratch;
    lithe_poly matrices[]; /* 2 * 69 * k; the first overruns by a few words while it is sampled */
} stored_memory;

size_t thesis_memory_bytes(size_t k, int stored);
void thesis_streamed(uint8_t *out, size_t k, const uint8_t *seeds, streamed_memory *memory);
void thesis_stored(uint8_t *out, size_t k, const uint8_t *seeds, stored_memory *memory);

size_t thesis_memory_bytes(size_t k, int stored) {
    return sizeof(ds2_scratch) + k * (stored ? sizeof(lithe_poly) * 2 * INNER : sizeof(lithe_w));
}

static void sample(const ds2_params *params, ds2_scratch *scratch, const uint8_t *seeds,
                   size_t inner, size_t column, lithe_trail *trail) {
    ds2_clear(scratch);
    lithe_ds2_add_r(params, scratch, seeds + DS2_SEED_BYTES * (1 + column), inner, trail);
}

/* Samples the Gaussian matrix once, and the uniform one again for each of its columns. */
void thesis_streamed(uint8_t *out, size_t k, const uint8_t *seeds, streamed_memory *memory) {
    lithe_trail trail = LITHE_NEW_TRAIL;
    const ds2_params params = {.k = (uint8_t)k, .g = 14};
    ds2_scratch *scratch = &memory->scratch;
    for (size_t column = 0; column < k; column++) {
        memset(memory->sums, 0, sizeof(lithe_w) * k);
        for (size_t inner = 0; inner < INNER; inner++) {
            sample(&params, scratch, seeds, inner, column, &trail);
            lithe_ds2_multiply_column(&params, scratch, memory->sums, seeds, inner, &trail);
        }
        for (size_t row = 0; row < k; row++) {
            lithe_w_intt(&scratch->row, memory->sums[row], &trail);
            lithe_ds2_pack_row((lithe_w *)(out + PACKED_BYTES * k * column), row, scratch->row.poly,
                               &trail);
        }
    }
}

void thesis_stored(uint8_t *out, size_t k, const uint8_t *seeds, stored_memory *memory) {
    lithe_trail trail = LITHE_NEW_TRAIL;
    const ds2_params params = {.k = (uint8_t)k, .g = 14};
    ds2_scratch *scratch = &memory->scratch;
    lithe_poly *uniform = memory->matrices;
    lithe_poly *gaussian = uniform + INNER * k;
    for (size_t i = 0; i < INNER * k; i++) {
        lithe_matrix_entry(ds2_mldsa(&params), &scratch->sampler.stream, (uint32_t *)uniform[i],
                           seeds, i / INNER, i % INNER, &trail);
    }
    for (size_t i = 0; i < INNER * k; i++) {
        sample(&params, scratch, seeds, i % INNER, i / INNER, &trail);
        memcpy(gaussian[i], scratch->row.poly, sizeof(lithe_poly));
        lithe_ntt(gaussian[i], &trail);
    }
    for (size_t column = 0; column < k; column++) {
        for (size_t row = 0; row < k; row++) {
            ds2_clear(scratch);
            for (size_t inner = 0; inner < INNER; inner++) {
                lithe_mac(scratch->row.poly, uniform[INNER * row + inner],
                          gaussian[INNER * column + inner], &trail);
            }
            lithe_intt(scratch->row.poly, &trail);
            lithe_ds2_pack_row((lithe_w *)(out + PACKED_BYTES * k * column), row, scratch->row.poly,
                               &trail);
        }
    }
}
