// Frames through the block's registers, wherever those are mapped.
#include "internal.h"

#define ALL_ONES 0xffffffffu

enum isolane_status isolane_bus_await(const struct isolane_bus *bus, uint32_t wanted, uint32_t *flags) {
    for (uint32_t polls = 0; polls < bus->poll_limit; polls++) {
        *flags = bus->read(bus->context, HOST_STATUS);
        if (*flags == ALL_ONES) return ISOLANE_ALL_ONES;
        if (*flags & wanted) return ISOLANE_OK;
        if (bus->pause) bus->pause(bus->context);
    }
    return ISOLANE_TIMEOUT;
}

enum isolane_status isolane_bus_send(struct isolane_device *device, size_t length) {
    const struct isolane_bus *bus = &device->bus;
    for (size_t at = 0; at < length; at += 4) bus->write(bus->context, HOST_REQUEST_DATA, load32(device->frame + at));
    bus->write(bus->context, HOST_REQUEST_END, 0);
    return ISOLANE_OK;
}

enum isolane_status isolane_bus_receive(struct isolane_device *device, size_t *length) {
    const struct isolane_bus *bus = &device->bus;
    uint32_t flags;
    const enum isolane_status status = isolane_bus_await(bus, HOST_FLAG_RESPONSE | HOST_FLAG_IDLE, &flags);
    *length = 0;
    if (status || !(flags & HOST_FLAG_RESPONSE)) return status;
    do {
        store32(device->frame + *length, bus->read(bus->context, HOST_RESPONSE_DATA));
        *length += 4;
    } while (*length < FRAME_BYTES && *length < reply_bytes(load32(device->frame)));
    return ISOLANE_OK;
}

// Nothing is written until the registers have shown that they are ours.
enum isolane_status isolane_bus_abort(struct isolane_device *device) {
    const struct isolane_bus *bus = &device->bus;
    const uint32_t identity = bus->read(bus->context, HOST_IDENTITY);
    if (identity != IDENTITY) return identity == ALL_ONES ? ISOLANE_ALL_ONES : ISOLANE_FOREIGN;
    if (bus->read(bus->context, HOST_VERSION) != PROTOCOL_VERSION) return ISOLANE_OTHER_VERSION;
    bus->write(bus->context, HOST_ABORT, 1);
    uint32_t flags;
    return isolane_bus_await(bus, HOST_FLAG_IDLE, &flags);
}

enum isolane_status isolane_open_bus(struct isolane_device *device, const struct isolane_bus *bus, const char *scheme) {
    static const struct isolane_transport transport = {
        .send = isolane_bus_send, .receive = isolane_bus_receive, .abort = isolane_bus_abort};
    device->bus = *bus;
    device->platform = NULL;
    return isolane_start(device, &transport, 0, scheme); // the abort empties the mailbox, so any tag is new
}

uint32_t isolane_mapped_read(void *registers, uint32_t offset) { return ((volatile uint32_t *)registers)[offset / 4]; }

void isolane_mapped_write(void *registers, uint32_t offset, uint32_t word) {
    ((volatile uint32_t *)registers)[offset / 4] = word;
}

enum isolane_status isolane_open_mapped(struct isolane_device *device, volatile void *registers, uint32_t poll_limit,
                                        const char *scheme) {
    const struct isolane_bus bus = {isolane_mapped_read, isolane_mapped_write, NULL, (void *)registers, poll_limit};
    return isolane_open_bus(device, &bus, scheme);
}
