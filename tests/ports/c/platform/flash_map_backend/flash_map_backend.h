/* The flash API that a platform gives MCUboot, over memory. */
#ifndef FLASH_MAP_BACKEND_H
#define FLASH_MAP_BACKEND_H

#include <stddef.h>
#include <stdint.h>

struct flash_area {
    const uint8_t *bytes;
    uint32_t size;
};

int flash_area_id_from_multi_image_slot(int image, int slot);
int flash_area_open(uint8_t id, const struct flash_area **area);
void flash_area_close(const struct flash_area *area);
int flash_area_read(const struct flash_area *area, uint32_t at, void *bytes, uint32_t length);

#endif
