// Boot images, as `isolane image sign` writes them. docs/secure-boot.md has the format.
#ifndef ISOLANE_BOOT_H
#define ISOLANE_BOOT_H

#include "isolane.h"

#ifdef __cplusplus
extern "C" {
#endif

struct isolane_image {
    const uint8_t *payload;
    uint32_t length, version;
};

// Verifies the image at the start of `slot`, which may be longer. `image` is all zeros unless the result is ISOLANE_VALID.
ISOLANE_MUST_CHECK
enum isolane_status isolane_verify_image(struct isolane_device *device, const uint8_t *public_key,
                                         size_t public_key_length, const uint8_t *slot, size_t slot_length,
                                         uint32_t least_version, struct isolane_image *image);

#ifdef __cplusplus
}
#endif
#endif
