/* Stands in for MCUboot's headers where MCUBOOT_DIR is not set. It has what the port names. */
#ifndef STAND_IN_IMAGE_H
#define STAND_IN_IMAGE_H

#include <stdbool.h>

#include "flash_map_backend/flash_map_backend.h"

#define IMAGE_MAGIC 0x96F3B83D
#define IMAGE_TLV_ECDSA224 0x21
#define EXPECTED_HASH_TLV 0x10
#define IMAGE_HASH_SIZE 32
#define BOOT_HOOK_REGULAR 1

typedef int fih_ret;
extern fih_ret FIH_FAILURE, FIH_BOOT_HOOK_REGULAR;
#define FIH_DECLARE(name, value) fih_ret name = (value)
#define FIH_RET(value) return (value)

struct boot_swap_state;

struct image_header {
    uint32_t ih_magic, address;
    uint16_t ih_hdr_size, ih_protect_tlv_size;
    uint32_t ih_img_size, others[4];
};

struct image_tlv_iter {
    const struct flash_area *fap;
    uint16_t type;
    uint32_t tlv_off, tlv_end;
};

int bootutil_tlv_iter_begin(struct image_tlv_iter *it, const struct image_header *hdr,
                            const struct flash_area *fap, uint16_t type, bool prot);
int bootutil_tlv_iter_next(struct image_tlv_iter *it, uint32_t *off, uint16_t *len, uint16_t *type);

#endif
