/* The challenge product seam, for schedules that cannot keep transforms of the key.
 * Its two halves are chosen apart, and each choice is a file in product/ or research/. */
#ifndef LITHE_CORE_PRODUCT_H
#define LITHE_CORE_PRODUCT_H

#include "arch/storage.h"
#include "core/challenge.h"

/* Small products: c * s, for a polynomial of s1 or s2. At most beta in size. */

typedef union {
    struct {
        uint32_t table[(512 + LITHE_CHUNK) / 4];
        uint32_t sums[LITHE_CHUNK / 4];
        uint16_t offsets[LITHE_MAX_TAU + 2]; /* the kernel may read one more */
    } sparse;
    struct {
        int16_t product[LITHE_N];
        int16_t half_c[LITHE_N / 2];
    } ntt;
    struct {
        /* A digit has at most 9 bits. A word of zeros comes before the product. */
        uint32_t product[1 + 2 * LITHE_CHUNKS * 9];
        uint32_t s[LITHE_CHUNKS * 9];
    } kronecker;
} lithe_small_state;

/* The memory of one polynomial, in each of its uses: whole, while a product is accumulated a
 * quarter at a time, and while c * s is computed. */
typedef union {
    lithe_poly poly;
    struct {
        lithe_w sum;                    /* a transform */
        int32_t quarter[LITHE_QUARTER]; /* the next factor of that sum */
    } folded;
    struct {
        lithe_small_state state;
        int32_t chunk[LITHE_CHUNK];
    } small;
} lithe_row;

LITHE_STATIC_ASSERT(row_size, sizeof(lithe_row) == sizeof(lithe_poly));

/* Prepares row->small.state for c * s. The polynomial s is packed, and within eta. It may read the
 * byte after s. */
void lithe_small_start(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                       const uint8_t *s, lithe_trail *trail);

/* Adds factor * c * s, from coefficient `first` on, to row->small.chunk. |factor| <= 44. */
void lithe_small_add(const lithe_scheme *scheme, lithe_row *row, size_t first, int32_t factor,
                     lithe_trail *trail);

/* Wide products, of c and a packed polynomial of t0 or t1. */

/* row->poly = c * t0, exactly. */
void lithe_wide_ct0(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                    const uint8_t *t0, int32_t spare[LITHE_QUARTER], lithe_trail *trail);

/* row->poly = lithe_intt(row->folded.sum) - c * t1 * 2^13, under q in size. */
void lithe_wide_ct1(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                    const uint8_t *t1, int32_t spare[LITHE_QUARTER], lithe_trail *trail);

/* row->poly = lithe_intt(w). `w` may be row->folded.sum. */
void lithe_w_intt(lithe_row *row, const lithe_w w, lithe_trail *trail);

#endif
