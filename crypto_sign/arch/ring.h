/* The ring seam: the kernels on polynomials of Z_q[X] / (X^256 + 1). R is 2^32.
 *
 * A polynomial is held in one of three ways:
 *   coefficients  int32_t, any representative within the stated bound
 *   residues      little-endian 32-bit numbers in [0, q), at any alignment, as in prepared keys.
 *                 Other numbers there give wrong results, but nothing worse.
 *   packed        bit fields as in keys and signatures, at any alignment
 *
 * A kernel with no `count` takes whole polynomials. Transforms are in the order of FIPS 204. Each
 * product carries a factor 1/R, which lithe_intt removes. Two kernel sets may return different
 * representatives. A `count` is a positive multiple of 32. All but lithe_sample_uniform run in
 * constant time. */
#ifndef LITHE_ARCH_RING_H
#define LITHE_ARCH_RING_H

#include "arch/names.h"

/* The multiplier of the checksum. LITHE_SUM_FACTOR * 2^32 - 1 is a safe prime, and modulo that
 * prime its powers repeat only after 2^47 steps. */
#define LITHE_SUM_FACTOR 65274

#define LITHE_PAIR_SHIFT 11

#ifndef __ASSEMBLER__

#include "arch/field.h"
#include "arch/sample.h"

#define LITHE_N 256
#define LITHE_CHUNK 32
#define LITHE_QUARTER 64
#define LITHE_RESIDUE_BYTES 1024

/* A parameter that is one whole polynomial is a plain pointer. Under LTO, GCC would check an
 * array's size against the wrong member of a union, and warn. */
typedef int32_t lithe_poly[LITHE_N];

typedef struct {
    int32_t low, high;
} lithe_range;

/* A field of `bits` bits holds offset - a (BitPack), or a itself if offset is 0 (SimpleBitPack).
 * Kernels support these (bits, offset): (3, 2), (4, 4), (10, 0), (13, 2^12), (18, 2^17),
 * (20, 2^19). lithe_pack also supports (4, 0) and (6, 0). */
#define LITHE_FORMAT(bits, offset) ((uint32_t)(offset) << 8 | (bits))
#define LITHE_FORMAT_BITS(format) ((format) & 0xFF)
#define LITHE_FORMAT_OFFSET(format) ((int32_t)((format) >> 8))

/* The NTT (Algorithm 41). In: |a| <= 4q. Out: |a| <= 12q. */
void lithe_ntt(int32_t *a, lithe_trail *trail);

/* The last six layers of the NTT, on one of the four quarters that its first two layers leave. It
 * has the bounds of lithe_ntt. */
void lithe_ntt_quarter(int32_t a[LITHE_QUARTER], size_t quarter, lithe_trail *trail);

/* The first two layers of the NTT, for one quarter, from a packed polynomial of t1 or z.
 * out[i] is the sum over j of a[i + 64j] * lithe_fold_factors[quarter][j] / R.
 * Out: |out| <= 4q. It may read the 3 bytes before `in`. */
void lithe_fold(int32_t out[LITHE_QUARTER], const uint8_t *in, uint32_t format, size_t quarter,
                lithe_trail *trail);
extern const int32_t lithe_fold_factors[4][4];

/* R times the inverse NTT (Algorithm 42). In: |a| <= 2^23 - 1. Out: |a| <= 3q/4, so a result under
 * q/4 in size comes out as itself. Even for input out of bounds, |a| < q. */
void lithe_intt(int32_t *a, lithe_trail *trail);

/* lithe_intt in less code and more time, for schedules that seldom run it. */
void lithe_intt_compact(int32_t *a, lithe_trail *trail);

/* out = the sum of a[j] * b[j] / R over `terms` consecutive polynomials: 1, 4, 5 or 7.
 * `a` is residues. In: |b| <= 12q. Out: |out| < q. `out` overlaps neither. */
void lithe_dot(int32_t *out, const void *a, const int32_t *b, size_t terms, lithe_trail *trail);

/* out = a * b / R. `out` may be either factor. In: |a|, |b| <= 12q. Out: |out| < q. */
void lithe_pointwise(int32_t *out, const int32_t *a, const int32_t *b, size_t count,
                     lithe_trail *trail);

/* sum += a * b / R. `a` is residues. In: |b| <= 12q. In and out: |sum| < q. */
void lithe_mac(int32_t *sum, const void *a, const int32_t *b, lithe_trail *trail);

/* Turns coefficients into residues, in place. In: |a| <= 12q. */
void lithe_to_residues(int32_t *a, size_t count, lithe_trail *trail);

/* Turns packed fields into coefficients. It may read the 3 bytes before `in`. `in` may overlap
 * `out` if both end at the same address. */
void lithe_unpack(int32_t *out, const uint8_t *in, size_t count, uint32_t format,
                  lithe_trail *trail);

/* Turns coefficients into packed fields. Every coefficient must fit the format. */
void lithe_pack(uint8_t *out, const int32_t *in, size_t count, uint32_t format, lithe_trail *trail);

/* 1 if a coefficient is outside [low, high], else 0. low <= 0 <= high, and all are under 2^30 in
 * size. */
int lithe_outside(const int32_t *a, size_t count, int32_t low, int32_t high, lithe_trail *trail);

/* Each coefficient of `pair` is first + 2^LITHE_PAIR_SHIFT * second, both under 2^10 in size. Adds
 * factor times the firsts to out[0..255], and times the seconds to out[256..511]. Returns
 * lithe_outside of those 512 sums. |factor| < 2^8. Any |pair| < q is safe. */
int lithe_add_pair(int32_t *out, const int32_t *pair, int32_t factor, const lithe_range *range,
                   lithe_trail *trail);

/* Decompose (Algorithm 36) and w1Encode (Algorithm 28). Packs the high parts, of `bits` bits
 * (6 or 4, which names gamma2), into w1. Replaces each coefficient by its scaled low part, as
 * rounding.h defines it, which is under q/2 in size. In: |a| < q. */
void lithe_split(uint8_t *w1, int32_t *a, size_t count, size_t bits, lithe_trail *trail);

/* sums[i] is the sum of table[(offsets[j] + first) % 512 + i] over j < terms, 1 <= terms.
 * It may read offsets[terms], and ignores that.
 * No sum may pass 255. `sums` and `table` are aligned to 4. The offsets are public. */
void lithe_sparse_sum(uint8_t sums[LITHE_CHUNK], const uint8_t table[512 + LITHE_CHUNK],
                      const uint16_t *offsets, size_t terms, size_t first, lithe_trail *trail);

/* For each of `count` little-endian words, any number at any alignment: sum = LITHE_SUM_FACTOR
 * times the low word of sum, plus its high word, plus that word. Modulo the prime, this is a step
 * of Horner's rule. In and out: sum < 2^48. */
uint64_t lithe_sum_words(uint64_t sum, const void *words, size_t count, lithe_trail *trail);

#endif
#endif
