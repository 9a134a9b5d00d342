/* Makes the calls that host.py sends, under the sanitizers. Each buffer is a heap block that ends
 * where the buffer does. Numbers are native 32-bit words.
 *
 * Request: command, scheme (0 for NULL), then
 *   for a function: the number of buffers, and for each: is NULL, lead, length, lead + length bytes
 *   for a query:    its argument
 * Reply: the return value, then each block or the text. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lithe.h"
#include "macro_sizes.h"
#include "programs/streams.h"

enum { QUERY_SIZE = 100, QUERY_MACRO_SIZE, QUERY_ERROR_TEXT };
enum { MAX_BUFFERS = 7, MAX_BYTES = 1 << 20, SECONDS_PER_CALL = 120 };

typedef struct {
    uint8_t *block, *pointer;
    size_t lead, length;
} buffer;

static void receive(void *data, size_t length) {
    if (fread(data, 1, length, stdin) != length) {
        _Exit(EXIT_SUCCESS);
    }
}

static void reply(const void *data, size_t length) {
    if (fwrite(data, 1, length, stdout) != length) {
        abort();
    }
}

static int32_t receive_word(void) {
    int32_t word = 0;
    receive(&word, sizeof word);
    return word;
}

static size_t receive_below(int32_t limit) {
    const int32_t word = receive_word();
    if (word < 0 || word >= limit) {
        abort();
    }
    return (size_t)word;
}

static void reply_word(int32_t word) {
    reply(&word, sizeof word);
}

static buffer receive_buffer(void) {
    buffer b;
    const int32_t is_null = receive_word();
    b.lead = receive_below(MAX_BYTES);
    b.length = receive_below(MAX_BYTES);
    b.block = malloc(b.lead + b.length);
    if (b.block == NULL) {
        abort();
    }
    receive(b.block, b.lead + b.length);
    b.pointer = is_null ? NULL : b.block + b.lead;
    return b;
}

#define ARG(i) b[i].pointer, b[i].length
#define STREAM(type, callback, i)                                                                  \
    (b[i].pointer == NULL ? NULL : &(type){callback, &(struct stream){ARG(i)}})
#define SINK(i) STREAM(lithe_sink, stream_write, i)
#define SOURCE(i) STREAM(lithe_source, stream_read, i)
#define STATE ((lithe_mu_state *)b[0].pointer)

static int as_int(const buffer *b) {
    int32_t value = 0;
    if (b->pointer == NULL || b->length != sizeof value) {
        abort();
    }
    memcpy(&value, b->pointer, sizeof value);
    return value;
}

static int dispatch(int32_t function, const lithe_scheme *s, const buffer *b) {
    switch (function) {
    case 0:
        return lithe_keygen(s, ARG(0), ARG(1), ARG(2), ARG(3));
    case 1:
        return lithe_sign(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4), ARG(5));
    case 2:
        return lithe_verify(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4));
    case 3:
        return lithe_sign_mu(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4));
    case 4:
        return lithe_verify_mu(s, ARG(0), ARG(1), ARG(2), ARG(3));
    case 5:
        return lithe_prepare_public_key(s, ARG(0), ARG(1), ARG(2));
    case 6:
        return lithe_prepare_secret_key(s, ARG(0), ARG(1), ARG(2));
    case 7:
        return lithe_check_prepared_key(s, ARG(0), ARG(1));
    case 8:
        return lithe_sign_prepared(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4), ARG(5));
    case 9:
        return lithe_verify_prepared(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4));
    case 10:
        return lithe_sign_prepared_mu(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4));
    case 11:
        return lithe_verify_prepared_mu(s, ARG(0), ARG(1), ARG(2), ARG(3));
    case 12:
        return lithe_sign_seed(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4), ARG(5));
    case 13:
        return lithe_sign_seed_mu(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4));
    case 14:
        return lithe_check_secret_key(s, ARG(0), ARG(1));
    case 15:
        return lithe_public_from_secret(s, ARG(0), ARG(1), ARG(2));
    case 16:
        return lithe_public_from_seed(s, ARG(0), ARG(1), ARG(2));
    case 17:
        return lithe_sign_checked(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4), ARG(5), ARG(6));
    case 18:
        return lithe_test_key_pair(s, ARG(0), ARG(1), ARG(2));
    case 19:
        return lithe_self_test(s, ARG(0));
    case 20:
        return lithe_sign_hardened(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4));
    case 21:
        return lithe_verify_hardened(s, ARG(0), ARG(1), ARG(2), ARG(3));
    case 22:
        return lithe_tr_of_key(s, ARG(0), ARG(1), ARG(2));
    case 23:
        return lithe_sign_start(s, ARG(0), ARG(1), ARG(2), ARG(3));
    case 24:
        return lithe_sign_step(s, ARG(0), ARG(1), ARG(2));
    case 25:
        return lithe_sign_abort(ARG(0));
    case 26:
        return lithe_mu_init(STATE, s, ARG(1), ARG(2));
    case 27:
        return lithe_mu_update(STATE, ARG(1));
    case 28:
        return lithe_mu_finish(STATE, ARG(1));
    case 29:
        return lithe_mu_of_digest(STATE, s, ARG(1), as_int(&b[2]), ARG(3), ARG(4), ARG(5));
    case 30:
        return lithe_check_public_key(s, ARG(0));
    case 31:
        return lithe_sign_unhashed_for_test_vectors(s, ARG(0), ARG(1), ARG(2), ARG(3), ARG(4),
                                                    ARG(5));
    case 32:
        return lithe_sign_to(s, SINK(0), ARG(1), ARG(2), ARG(3), ARG(4));
    case 33:
        return lithe_sign_in_place(s, ARG(0), ARG(1), ARG(2), ARG(3));
    case 34:
        return lithe_keygen_to(s, SINK(0), SINK(1), ARG(2), ARG(3));
    case 35:
        return lithe_verify_from(s, SOURCE(0), ARG(1), SOURCE(2), ARG(3), ARG(4));
    case 36:
        return lithe_verify_from_hardened(s, SOURCE(0), ARG(1), SOURCE(2), ARG(3), ARG(4));
    default:
        abort();
    }
}

static void serve_call(int32_t function, const lithe_scheme *scheme) {
    buffer buffers[MAX_BUFFERS] = {{0}};
    const size_t count = receive_below(MAX_BUFFERS + 1);
    for (size_t i = 0; i < count; i++) {
        buffers[i] = receive_buffer();
    }
    alarm(SECONDS_PER_CALL);
    reply_word(dispatch(function, scheme, buffers));
    alarm(0);
    for (size_t i = 0; i < count; i++) {
        reply(buffers[i].block, buffers[i].lead + buffers[i].length);
        free(buffers[i].block);
    }
}

int main(void) {
    const lithe_scheme *schemes[] = {NULL, &lithe_ml_dsa_44, &lithe_ml_dsa_65, &lithe_ml_dsa_87};
    while (fflush(stdout) == 0) {
        const int32_t command = receive_word();
        const int32_t id = receive_word() & 3;
        if (command == QUERY_SIZE) {
            reply_word((int32_t)lithe_size(schemes[id], receive_word()));
        } else if (command == QUERY_MACRO_SIZE && id != 0) {
            reply_word((int32_t)macro_sizes[id - 1][receive_below(SIZE_ITEMS)]);
        } else if (command == QUERY_ERROR_TEXT) {
            const char *text = lithe_error_text(receive_word());
            reply_word((int32_t)strlen(text));
            reply(text, strlen(text));
        } else {
            serve_call(command, schemes[id]);
        }
    }
    return EXIT_FAILURE;
}
