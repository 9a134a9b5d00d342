/* An answer is a line of lower-case hex: the bytes asked for, then, little-endian, their CRC-32
 * continued from the number of the request. */
#include "runtime/host.h"

#include "boards/board.h"
#include "cpu/cpu.h"
#include "hal.h"
#include "runtime/crc32.h"
#include "runtime/output.h"

#define REQUESTS 6
#define CRC_BYTES 4
#define PIECE_REQUESTS 100000000
#define RANDOM_REQUEST 999999999

/* In a tenth of a second. A byte takes over 4,000 cycles to arrive, so none is missed. */
static uint32_t polls;

void hal_setup(enum clock_mode clock) {
    polls = board_setup(clock) / 10 / CORE_PAUSE_CYCLES;
    core_restart_time();
}

static int hex_value(int character) {
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    return character >= 'a' && character <= 'f' ? character - 'a' + 10 : -1;
}

static bool intact(uint32_t number, const uint8_t *answer, size_t length, const uint8_t *tail) {
    uint32_t crc = crc32(number, answer, length);
    for (size_t i = 0; i < CRC_BYTES; i++) {
        if (tail[i] != (uint8_t)(crc >> 8 * i)) {
            return false;
        }
    }
    return true;
}

static bool listen(uint32_t number, uint8_t *answer, size_t length) {
    const size_t line_digits = 2 * (length + CRC_BYTES);
    uint8_t tail[CRC_BYTES] = {0};
    size_t digits = 0;

    /* A digit starts the wait again, since a slow line would never get through if it were cut off.
     * Only so many do, so noise cannot hold us for ever. */
    for (uint32_t left = polls, bonus = 4 * line_digits; left > 0; left--) {
        int character = board_get();
        if (character < 0) {
            core_pause();
            continue;
        }
        int value = hex_value(character);
        if (value < 0) {
            if (digits == line_digits && intact(number, answer, length, tail)) {
                return true;
            }
            digits = 0;
        } else if (digits < line_digits) {
            size_t at = digits++ / 2;
            uint8_t *byte = at < length ? &answer[at] : &tail[at - length];
            *byte = (uint8_t)(*byte << 4 | value);
            if (bonus > 0) {
                bonus--;
                left = polls;
            }
        }
    }
    return false;
}

bool host_ask(uint32_t number, uint8_t *answer, size_t length) {
    for (int i = 0; i < REQUESTS; i++) {
        output_request(number);
        if (listen(number, answer, length)) {
            return true;
        }
    }
    return false;
}

bool host_ask_piece(size_t offset, uint8_t *answer, size_t length) {
    return host_ask(PIECE_REQUESTS + 10000 * offset + length, answer, length);
}

uint32_t host_random(void) {
    uint32_t word = 0;
    if (!host_ask(RANDOM_REQUEST, (uint8_t *)&word, sizeof word)) {
        output_fail("this board has no random generator, and the host supplies no randomness");
    }
    return word;
}

void host_wait(void) {
    for (uint32_t left = REQUESTS * polls; left > 0; left--) {
        core_pause();
    }
}
