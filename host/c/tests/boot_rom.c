// The least that a boot ROM does. The test gives it the buffers and the block's address, and counts its instructions.
#include <isolane.h>

enum isolane_status _start(volatile void *block, const uint8_t *key, const uint8_t *signature, const uint8_t *message,
                           size_t length) {
    struct isolane_device device;
    const enum isolane_status status = isolane_open_mapped(&device, block, 1000000, "sqisign3-1");
    if (status) return status;
    return isolane_verify(&device, key, ISOLANE_SQISIGN3_1_PUBLIC_KEY_BYTES, message, length, signature,
                          ISOLANE_SQISIGN3_1_SIGNATURE_BYTES);
}
