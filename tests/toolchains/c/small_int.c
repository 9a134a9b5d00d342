/* Runs one operation of ML-DSA-44 on an ATmega2560, over its first UART, or on the host, over the
 * standard streams. -DOPERATION names it, so that the others take none of the 8 KiB of RAM.
 * Each prints the library's result as one byte, then its outputs. */
#include "core/checksum.h"
#include "core/scheme.h"
#include "core/stream/aes/aes.h"
#include "macro_sizes.h"

#ifdef __AVR__
#include <avr/io.h>

static void start(void) {
    UCSR0B = 1 << RXEN0 | 1 << TXEN0;
}

void receive(void *out, size_t length) {
    for (uint8_t *next = out; length > 0; length--) {
        loop_until_bit_is_set(UCSR0A, RXC0);
        *next++ = UDR0;
    }
}

static void send(const void *in, size_t length) {
    for (const uint8_t *next = in; length > 0; length--) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = *next++;
    }
}
#else
#include <stdio.h>

static void start(void) {}

void receive(void *out, size_t length) {
    (void)!fread(out, 1, length, stdin);
}

static void send(const void *in, size_t length) {
    (void)fwrite(in, 1, length, stdout);
}
#endif

#ifndef OPERATION
#define OPERATION sizes
#endif

/* The macros, then the same sizes at run time. */
void sizes(void) {
    const lithe_scheme *const schemes[] = {&lithe_ml_dsa_44, &lithe_ml_dsa_65, &lithe_ml_dsa_87};
    send(macro_sizes, sizeof macro_sizes);
    for (size_t level = 0; level < 3; level++) {
        for (int item = 0; item < SIZE_ITEMS; item++) {
            const uint32_t size = (uint32_t)lithe_size(schemes[level], item);
            send(&size, sizeof size);
        }
    }
}

/* Only the streamed and tiny rows have workspaces that fit. */
#ifdef LITHE_W_BYTES_
#include "core/product.h"

static const uint8_t message[] = {'a', 'b', 'c'};
static uint8_t pk[LITHE_PUBLIC_KEY_BYTES(ML_DSA_44)], sig[LITHE_SIGNATURE_BYTES(ML_DSA_44)];
static uint8_t seed[LITHE_SEED_BYTES];

static void report(int result) {
    const int8_t byte = (int8_t)result;
    send(&byte, 1);
}

/* The two workspaces are a byte apart, so one of them lies at an odd address. */
void verify(void) {
    static union {
        LITHE_WORKSPACE(work, LITHE_VERIFY_WORK_BYTES(ML_DSA_44));
        struct {
            uint8_t before;
            LITHE_WORKSPACE(work, LITHE_VERIFY_WORK_BYTES(ML_DSA_44));
        } shifted;
    } memory;
    receive(pk, sizeof pk);
    for (size_t i = 0; i < 3; i++) {
        receive(sig, sizeof sig);
        report(lithe_verify(&lithe_ml_dsa_44, sig, sizeof sig, message, sizeof message, NULL, 0, pk,
                            sizeof pk, i == 0 ? memory.work : memory.shifted.work,
                            sizeof memory.work));
    }
}

void verify_hardened(void) {
    static LITHE_WORKSPACE(work, LITHE_VERIFY_WORK_BYTES(ML_DSA_44));
    static uint8_t mu[LITHE_MU_BYTES];
    receive(pk, sizeof pk);
    receive(mu, sizeof mu);
    for (size_t i = 0; i < 2; i++) {
        receive(sig, sizeof sig);
        const int result = lithe_verify_hardened(&lithe_ml_dsa_44, sig, sizeof sig, mu, sizeof mu,
                                                 pk, sizeof pk, work, sizeof work);
        report(result == LITHE_VERIFIED ? 1 : result);
    }
}

void keygen(void) {
    static LITHE_WORKSPACE(work, LITHE_KEYGEN_WORK_BYTES(ML_DSA_44));
    static uint8_t sk[LITHE_SECRET_KEY_BYTES(ML_DSA_44)];
    receive(seed, sizeof seed);
    report(lithe_keygen(&lithe_ml_dsa_44, pk, sizeof pk, sk, sizeof sk, seed, sizeof seed, work,
                        sizeof work));
    send(pk, sizeof pk);
    send(sk, sizeof sk);
}

/* From the seed, as an expanded key does not fit beside the signature. */
void sign(void) {
    static LITHE_WORKSPACE(work, LITHE_SIGN_SEED_WORK_BYTES(ML_DSA_44));
    receive(seed, sizeof seed);
    report(lithe_sign_seed(&lithe_ml_dsa_44, sig, sizeof sig, message, sizeof message, NULL, 0,
                           seed, sizeof seed, NULL, 0, work, sizeof work));
    send(sig, sizeof sig);
}

/* What no whole operation that fits can reach: c * s at eta = 4, AES, and the checksum. */
void pieces(void) {
    static lithe_row row;
    static lithe_stream stream;
    static lithe_challenge c;
    lithe_trail trail = LITHE_NEW_TRAIL;
    receive(pk, 256);
    lithe_sample_challenge(&lithe_ml_dsa_65, &stream.shake, &c, pk, &trail);
    lithe_small_start(&lithe_ml_dsa_65, &row, &c, pk, &trail);
    for (size_t first = 0; first < LITHE_N; first += LITHE_CHUNK) {
        memset(row.small.chunk, 0, sizeof row.small.chunk);
        lithe_small_add(&lithe_ml_dsa_65, &row, first, 1, &trail);
        send(row.small.chunk, sizeof row.small.chunk);
    }
    lithe_aes_stream_start(&stream, pk, LITHE_PUBLIC_SEED_BYTES, 0x8001);
    lithe_aes_stream_read(&stream, (uint32_t *)row.poly, 16);
    send(row.poly, 128);
    const uint64_t sum = lithe_checksum(LITHE_CHECKSUM_START, row.poly, 127, &trail);
    send(&sum, sizeof sum);
}
#endif

int main(void) {
    start();
    OPERATION();
    return 0;
}
