/* ML-DSA for MCUboot. README.md has the set-up and the format of an image's signature. */
#ifndef LITHE_MCUBOOT_H
#define LITHE_MCUBOOT_H

#include "lithe.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A trusted key. The image carries the key itself, so the bootloader holds only its hash. */
typedef struct {
    const lithe_scheme *scheme;
    uint8_t tr[LITHE_TR_BYTES];
} lithe_mcuboot_key;

/* `lithe mcuboot trust` writes the file that defines these. */
extern const lithe_mcuboot_key lithe_mcuboot_keys[];
extern const size_t lithe_mcuboot_key_count;

/* Returns LITHE_VERIFIED if the image in a slot has a trusted key's signature of its hash TLV.
 * MCUboot's own check must follow, since that is what holds the image to the hash. */
int lithe_mcuboot_verify(int image, int slot);

#ifdef __cplusplus
}
#endif

#endif
