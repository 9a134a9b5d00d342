/* c * s by a 16-bit NTT modulo p = 257 (eta = 2) or 769 (eta = 4), after Bos, Renes and Sprenkels.
 * The product is under p/2 in size, so it comes out exactly. Neither prime has a 512th root of
 * unity, so seven layers leave 128 polynomials of degree 1. */
#include "core/product.h"
#include "core/product/small_ntt_twiddles.h"

typedef struct {
    int32_t p;
    int32_t reciprocal; /* 2^20 / p, rounded */
    int32_t scale;      /* 1/128 mod p */
    const int16_t *twiddles;
} modulus;

static const modulus moduli[2] = {
    {257, 4080, -2, lithe_small_twiddles[0]},
    {769, 1364, -6, lithe_small_twiddles[1]},
};

/* In: |x| <= 2^31 / reciprocal - 2^9, which is over 2000p. Out: |x| <= p/2 + |x| / 3000. */
LITHE_INLINE int16_t reduce(const modulus *m, int32_t x) {
    return (int16_t)(x - ((x * m->reciprocal + (INT32_C(1) << 19)) >> 20) * m->p);
}

/* The layers from tree node `first` down, on `size` coefficients. For c and s, no layer's input
 * passes 4.5p, so products with twiddles are in range for reduce. */
static void forward(const modulus *m, int16_t *a, size_t size, size_t first, lithe_trail *trail) {
    lithe_reach(trail);
    for (size_t step = size / 2; step >= 2; step /= 2, first *= 2) {
        const int16_t *twiddle = &m->twiddles[first];
        for (int16_t *block = a; block != a + size; block += 2 * step, twiddle++) {
            for (int16_t *x = block; x != block + step; x++) {
                int16_t t = reduce(m, (int32_t)x[step] * *twiddle);
                x[step] = (int16_t)(x[0] - t);
                x[0] = (int16_t)(x[0] + t);
            }
        }
    }
}

/* 128 times the inverse. In and out: |a| < p. */
static void inverse(const modulus *m, int16_t a[LITHE_N], lithe_trail *trail) {
    lithe_reach(trail);
    const int16_t *twiddle = &m->twiddles[LITHE_N / 2];
    for (size_t step = 2; step < LITHE_N; step *= 2) {
        for (int16_t *block = a; block != a + LITHE_N; block += 2 * step) {
            twiddle--;
            for (int16_t *x = block; x != block + step; x++) {
                int32_t difference = x[step] - x[0];
                x[0] = reduce(m, x[0] + x[step]);
                x[step] = reduce(m, difference * *twiddle);
            }
        }
    }
}

/* a *= b modulo X^2 - root. After reduction each product is under p^2 / 3. */
static void multiply_pair(const modulus *m, int16_t *a, const int16_t *b, int32_t root,
                          lithe_trail *trail) {
    lithe_reach(trail);
    int32_t a0 = reduce(m, a[0]);
    int32_t a1 = reduce(m, a[1]);
    int32_t b0 = reduce(m, b[0]);
    int32_t b1 = reduce(m, b[1]);
    a[0] = reduce(m, a0 * b0 + reduce(m, a1 * b1) * root);
    a[1] = reduce(m, a0 * b1 + a1 * b0);
}

void lithe_small_start(const lithe_scheme *scheme, lithe_row *row, const lithe_challenge *c,
                       const uint8_t *s, lithe_trail *trail) {
    const modulus *m = &moduli[LITHE_FORMAT_OFFSET(scheme->secret_format) == 4];
    const size_t half = LITHE_N / 2;
    int16_t *product = row->small.state.ntt.product;
    int16_t *half_c = row->small.state.ntt.half_c;

    for (size_t i = 0; i < LITHE_N; i++) {
        if (i % LITHE_CHUNK == 0) {
            lithe_unpack(row->small.chunk, s + lithe_packed_bytes(scheme->secret_format, i),
                         LITHE_CHUNK, scheme->secret_format, trail);
        }
        product[i] = (int16_t)(row->small.chunk[i % LITHE_CHUNK] * m->scale);
    }
    forward(m, product, LITHE_N, 1, trail);

    /* There is room for half of c's transform at a time. Its first layer is done term by term. */
    for (size_t side = 0; side < 2; side++) {
        const int32_t root = side == 0 ? m->twiddles[1] : -m->twiddles[1];
        memset(half_c, 0, half * sizeof *half_c);
        for (size_t term = 0; term < scheme->tau; term++) {
            int16_t *x = &half_c[c->positions[term] % (LITHE_N / 2)];
            int32_t value = c->positions[term] < half ? 1 : root;
            *x = (int16_t)(*x + (lithe_is_negative(c, term) ? -value : value));
        }
        forward(m, half_c, half, 2 + side, trail);
        for (size_t i = 0; i < half; i += 2) {
            int32_t twiddle = m->twiddles[(LITHE_N + half * side + i) / 4];
            multiply_pair(m, product + half * side + i, half_c + i, i % 4 ? -twiddle : twiddle,
                          trail);
        }
    }
    inverse(m, product, trail);
    for (size_t i = 0; i < LITHE_N; i++) {
        product[i] = reduce(m, product[i]);
    }
}

void lithe_small_add(const lithe_scheme *scheme, lithe_row *row, size_t first, int32_t factor,
                     lithe_trail *trail) {
    lithe_reach(trail);
    (void)scheme;
    for (size_t i = 0; i < LITHE_CHUNK; i++) {
        row->small.chunk[i] += factor * row->small.state.ntt.product[first + i];
    }
}
