// The handshake.
#include "internal.h"

static const struct isolane_scheme schemes[] = {
#include "schemes.inc"
};

static enum isolane_status hello(struct isolane_device *device, const char *scheme) {
    uint8_t name[NAME_BYTES + 1] = {0}, limits[4];
    const struct request request = {
        .opcode = OP_HELLO,
        .output_length = 2 * NAME_BYTES + sizeof limits,
        .outputs = {{name, 0, NAME_BYTES}, {limits, 2 * NAME_BYTES, sizeof limits}},
    };
    const enum isolane_status status = device->transport->exchange(device, &request);
    if (status) return status;
    if ((load32(limits) & 0xffff) < FRAME_BYTES || load32(limits) >> 16 < WINDOW_FRAMES) return ISOLANE_NONSENSE;
    return same_text(scheme, (const char *)name) ? ISOLANE_OK : ISOLANE_WRONG_SCHEME;
}

static enum isolane_status identify(struct isolane_device *device, const char *scheme) {
    const enum isolane_status status = isolane_reset(device);
    if (status) return status;
    const uint32_t runs = device->bus.read || device->registers ? bus_read(device, ISOLANE_HOST_SCHEME) : 0;
    if (!(device->has_checks = runs != 0)) return device->transport->exchange ? hello(device, scheme) : ISOLANE_NO_CHECKS;
    size_t length = 0;
    while (scheme[length]) length++;
    return runs == isolane_crc32((const uint8_t *)scheme, length) ? ISOLANE_OK : ISOLANE_WRONG_SCHEME;
}

enum isolane_status isolane_start(struct isolane_device *device, const struct isolane_transport *transport,
                                  uint32_t first_tag, const char *scheme) {
    const struct isolane_scheme *wanted = isolane_scheme_named(scheme);
    if (!wanted) return ISOLANE_UNKNOWN_SCHEME;
    device->transport = transport;
    device->tag = first_tag;
    const enum isolane_status status = identify(device, scheme);
    if (status) device->transport = NULL;
    else device->scheme = wanted;
    return status;
}

const struct isolane_scheme *isolane_scheme_named(const char *name) {
    for (size_t i = 0; name && i < sizeof schemes / sizeof *schemes; i++) {
        if (same_text(schemes[i].name, name)) return &schemes[i];
    }
    return NULL;
}
