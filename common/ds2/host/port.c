/* The signer as a process: the line is standard input and output, and a file is its flash. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for getentropy */

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include "ds2/port.h"
#include "ds2/service.h"
#include "lithe_ds2.h"

#define STORE_BYTES (2 * (size_t)FLASH_BANK_BYTES)

static uint8_t *flash;

int port_get(void) {
    return fflush(stdout) == 0 ? getchar() : -1;
}

void port_put(uint8_t byte) {
    putchar(byte);
}

bool port_random(uint8_t *out, size_t length) {
    return getentropy(out, length) == 0;
}

const uint8_t *flash_bank(size_t bank) {
    return flash + FLASH_BANK_BYTES * bank;
}

bool flash_erase(size_t bank) {
    memset(flash + FLASH_BANK_BYTES * bank, 0xFF, FLASH_BANK_BYTES);
    return msync(flash, STORE_BYTES, MS_SYNC) == 0;
}

bool flash_program(size_t bank, size_t offset, const uint8_t *bytes, size_t length) {
    memcpy(flash + FLASH_BANK_BYTES * bank + offset, bytes, length);
    return msync(flash, STORE_BYTES, MS_SYNC) == 0;
}

/* Serves until the input ends. Returns an exit status. */
int ds2_serve(const char *path);

int ds2_serve(const char *path) {
    static LITHE_DS2_MEMORY(memory, LITHE_DS2_FAST_SIGNER_BYTES(8));
    const int file = open(path, O_RDWR);
    const bool whole = file >= 0 && lseek(file, 0, SEEK_END) == (off_t)STORE_BYTES;
    flash =
        whole ? mmap(NULL, STORE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (flash == MAP_FAILED) {
        puts("ERROR the store cannot be opened");
        (void)fflush(stdout);
        return 1;
    }
    service_run(memory, sizeof memory);
    return 0;
}
