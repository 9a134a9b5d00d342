/* The hook through which MCUboot asks Lithe about each image. */
#include "lithe_mcuboot.h"

#include "bootutil/bootutil.h"
#include "bootutil/image.h"

#include "bootutil/boot_hooks.h"

/* It never answers FIH_SUCCESS, so MCUboot always goes on to its own checks: the hash, any
 * classical signature, and the security counter. */
fih_ret boot_image_check_hook(int img_index, int slot) {
    FIH_DECLARE(answer, FIH_FAILURE);
    const volatile int verdict = lithe_mcuboot_verify(img_index, slot);
    /* A glitch can pass one test, so there are two. Against a plain constant, a compiler may make
     * the second compare the verdict with itself. */
    const volatile int verified = LITHE_VERIFIED;
    if (verdict == LITHE_VERIFIED && verdict == verified) {
        answer = FIH_BOOT_HOOK_REGULAR;
    }
    FIH_RET(answer);
}
