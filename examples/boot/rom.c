// A boot ROM. It starts the image in main memory only if that is signed, whole and recent enough.
#include <isolane_boot.h>

#include "console.h"
#include "key.h"

enum { POLL_LIMIT = 10000000 };

int main(void) {
    struct isolane_device device;
    struct isolane_image image = {0};
    enum isolane_status status = isolane_open_mapped(&device, (volatile void *)ISOLANE_BASE, POLL_LIMIT, SCHEME);
    if (status == ISOLANE_OK) {
        status = isolane_verify_image(&device, isolane_public_key, sizeof isolane_public_key,
                                      (const uint8_t *)MAIN_RAM_BASE, MAIN_RAM_SIZE, LEAST_VERSION, &image);
    }
    if (status != ISOLANE_VALID || device.accept != ISOLANE_ACCEPT) {
        print("rom: refused: ");
        print(status == ISOLANE_INVALID ? isolane_reason(&device) : isolane_describe(status));
        print("\n" END_OF_RUN);
        return 1;
    }
    print("rom: valid, booting\n");
    ((void (*)(void))(uintptr_t)image.payload)();
    return 0;
}

// All that the driver needs of a C library.
void *memset(void *to, int byte, size_t length) {
    for (volatile char *next = to; length--;) *next++ = (char)byte;
    return to;
}

void *memcpy(void *to, const void *from, size_t length) {
    for (size_t i = 0; i < length; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}
