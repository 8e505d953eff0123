// Check a signed firmware image: a SQIsign signature followed by the firmware.
//
//     check_image sim vendor.pk firmware.signed
//
// Exit status: 0 valid, 1 invalid, 2 could not tell.
#include <isolane_linux.h>
#include <stdio.h>

enum {
    KEY_BYTES = ISOLANE_SQISIGN3_1_PUBLIC_KEY_BYTES,
    SIGNATURE_BYTES = ISOLANE_SQISIGN3_1_SIGNATURE_BYTES,
    SLOT_BYTES = 16 << 20,
};

// A boot ROM takes this function as it is, with a device from isolane_open_mapped. The image is checked
// in the memory from which it will run: one that is read again from flash may have changed in between.
ISOLANE_MUST_CHECK
static enum isolane_status check_image(struct isolane_device *device, const uint8_t key[KEY_BYTES],
                                       const uint8_t *image, size_t length) {
    if (length < SIGNATURE_BYTES) return ISOLANE_BAD_LENGTH;
    return isolane_verify(device, key, KEY_BYTES, image + SIGNATURE_BYTES, length - SIGNATURE_BYTES, image,
                          SIGNATURE_BYTES);
}

static bool load(const char *path, uint8_t *buffer, size_t least, size_t most, size_t *length) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return false;
    }
    *length = fread(buffer, 1, most, file);
    const bool fits = *length >= least && fgetc(file) == EOF, failed = ferror(file);
    if (failed) perror(path);
    else if (!fits) fprintf(stderr, "%s: wrong length: it must have from %zu to %zu bytes\n", path, least, most);
    fclose(file);
    return fits && !failed;
}

int main(int argc, char **argv) {
    static uint8_t key[KEY_BYTES], image[SLOT_BYTES];
    size_t length;
    if (argc != 4) {
        fprintf(stderr, "usage: %s DEVICE PUBLIC_KEY SIGNED_IMAGE\n", argv[0]);
        return 2;
    }
    if (!load(argv[2], key, KEY_BYTES, KEY_BYTES, &length)) return 2;
    if (!load(argv[3], image, SIGNATURE_BYTES, SLOT_BYTES, &length)) return 2;

    struct isolane_device device;
    enum isolane_status status = isolane_open(&device, argv[1], 0, "sqisign3-1");
    if (status == ISOLANE_OK) status = check_image(&device, key, image, length);
    const bool has_verdict = status == ISOLANE_VALID || status == ISOLANE_INVALID;
    const unsigned long long cycles = device.cycles;
    if (status == ISOLANE_VALID) printf("valid (%llu cycles)\n", cycles);
    else if (has_verdict) printf("invalid (%llu cycles): %s\n", cycles, isolane_reason(&device));
    else fprintf(stderr, "%s: %s\n", argv[1], isolane_describe(status));
    isolane_close(&device);
    return status == ISOLANE_VALID ? 0 : has_verdict ? 1 : 2;
}
