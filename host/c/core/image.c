#include "internal.h"
#include "isolane_boot.h"

enum isolane_status isolane_verify_image(struct isolane_device *device, const uint8_t *public_key,
                                         size_t public_key_length, const uint8_t *slot, size_t slot_length,
                                         uint32_t least_version, struct isolane_image *image) {
    *image = (struct isolane_image){0};
    if (!device->scheme) return refuse(device, ISOLANE_CLOSED);
    const size_t signature_length = device->scheme->signature, header_at = padded(signature_length);
    if (slot_length < header_at + IMAGE_HEADER_BYTES) return refuse(device, ISOLANE_NO_IMAGE);
    const uint8_t *header = slot + header_at;
    const struct isolane_image found = {header + IMAGE_HEADER_BYTES, load32(header + 8), load32(header + 12)};
    if (load32(header) != IMAGE_MAGIC || load32(header + 4) != IMAGE_FORMAT ||
        found.length > slot_length - header_at - IMAGE_HEADER_BYTES) {
        return refuse(device, ISOLANE_NO_IMAGE);
    }
    const enum isolane_status status = isolane_verify(device, public_key, public_key_length, header,
                                                      IMAGE_HEADER_BYTES + (size_t)found.length, slot, signature_length);
    if (status != ISOLANE_VALID) return status;
    if (found.version < least_version) return refuse(device, ISOLANE_OLD_IMAGE);
    *image = found;
    return ISOLANE_VALID;
}
