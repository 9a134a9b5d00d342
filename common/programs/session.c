#include "programs/session.h"

#include "boards/board.h"
#include "randombytes.h"
#include "runtime/crc32.h"
#include "runtime/host.h"
#include "runtime/output.h"

#define PROTOCOL "1"
#define BUILD_ID_BYTES 20
#define NOT_YET UINT32_MAX /* in place of the rounds, while the flasher is still at work */

extern const uint8_t link_build_id[];

static uint32_t answers; /* stays 0 if the host is silent */
static struct session_input input;

static void send_hex(const char *name, const uint8_t *bytes, size_t length) {
    output_text(name);
    output_hex(bytes, length);
    output_text("\n");
}

uint32_t session_start(enum clock_mode clock, uint32_t rounds) {
    struct {
        uint32_t rounds;
        uint8_t token[4]; /* tells this run's output from an earlier one's */
    } order = {0};

    hal_setup(clock);
    do {
        answers = host_ask(0, (uint8_t *)&order, sizeof order);
    } while (answers > 0 && order.rounds == NOT_YET);
    if (answers > 0) {
        rounds = order.rounds;
    } else if (rounds == 0) {
        rounds = MUPQ_ITERATIONS;
    }

    output_start();
    hal_send_str("protocol " PROTOCOL);
    send_hex("image ", link_build_id, BUILD_ID_BYTES);
    if (answers > 0) {
        send_hex("token ", order.token, sizeof order.token);
    }
    if (board_random_note != NULL) {
        hal_send_str(board_random_note);
    }
    output_text("rounds ");
    output_decimal(rounds);
    output_text("\n");
    return rounds;
}

const struct session_input *session_next_input(void) {
    uint8_t *bytes = (uint8_t *)&input;
    if (answers == 0) {
        randombytes(bytes, sizeof input);
    } else if (!host_ask(answers++, bytes, sizeof input)) {
        output_fail("the host has stopped answering");
    }
    send_hex("input ", bytes, sizeof input);
    return &input;
}

void session_send_result(const char *name, const uint8_t *bytes, size_t length) {
    output_text(name);
    output_text(" ");
    output_word(crc32(0, bytes, length));
    output_text("\n");
}
