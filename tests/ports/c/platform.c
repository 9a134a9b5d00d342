/* What the port finds in a bootloader: one slot, a walk over its unprotected TLVs, and a caller. */
#include <string.h>

#include "bootutil/bootutil.h"
#include "bootutil/image.h"

fih_ret FIH_FAILURE = -1, FIH_BOOT_HOOK_REGULAR = 1;
fih_ret boot_image_check_hook(int img_index, int slot);

static struct flash_area secondary;
static int open_areas;
static uint32_t reads_left;

int flash_area_id_from_multi_image_slot(int image, int slot) {
    return image == 0 && slot == 1 ? 2 : -1;
}

int flash_area_open(uint8_t id, const struct flash_area **area) {
    *area = &secondary;
    open_areas++;
    return id != 2;
}

void flash_area_close(const struct flash_area *area) {
    open_areas -= area == &secondary;
}

int flash_area_read(const struct flash_area *area, uint32_t at, void *bytes, uint32_t length) {
    if (at > area->size || length > area->size - at || --reads_left == 0) {
        return -1;
    }
    memcpy(bytes, area->bytes + at, length);
    return 0;
}

int bootutil_tlv_iter_begin(struct image_tlv_iter *it, const struct image_header *hdr,
                            const struct flash_area *fap, uint16_t type, bool prot) {
    const uint32_t start = hdr->ih_img_size + hdr->ih_hdr_size + hdr->ih_protect_tlv_size;
    uint16_t info[2] = {0};
    const int error = flash_area_read(fap, start, info, sizeof info);
    *it = (struct image_tlv_iter){
        .fap = fap, .type = type, .tlv_off = start + 4, .tlv_end = start + info[1]};
    return error || prot ? -1 : 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): MCUboot declares it so */
int bootutil_tlv_iter_next(struct image_tlv_iter *it, uint32_t *off, uint16_t *len,
                           uint16_t *type) {
    uint16_t tlv[2] = {0};
    while (type == NULL && it->tlv_off < it->tlv_end &&
           flash_area_read(it->fap, it->tlv_off, tlv, sizeof tlv) == 0) {
        *off = it->tlv_off + 4;
        *len = tlv[1];
        it->tlv_off = *off + *len;
        if (tlv[0] == it->type) {
            return 0;
        }
    }
    return 1;
}

/* 1 if the hook lets MCUboot go on, 0 if it refuses, and -1 if it leaves the slot open. The read
 * with the number `bad_read` fails, counting from 1. */
int check(const uint8_t *image, uint32_t size, uint32_t bad_read) {
    secondary = (struct flash_area){image, size};
    reads_left = bad_read;
    const fih_ret answer = boot_image_check_hook(0, 1);
    return open_areas != 0 ? -1 : answer == FIH_BOOT_HOOK_REGULAR;
}
