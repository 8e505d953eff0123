// Frames through the block's registers, wherever those are mapped.
#include "internal.h"

#define ALL_ONES 0xffffffffu

enum isolane_status isolane_bus_await(const struct isolane_device *device, uint32_t offset, uint32_t wanted, uint32_t *flags) {
    bool (*const has_patience)(uint64_t *) = device->transport->has_patience;
    uint64_t deadline = 0;
    for (bool patient = true; patient;) {
        patient = has_patience && has_patience(&deadline); // asked first: a process may be suspended at any point
        for (uint32_t polls = 0; polls < device->bus.poll_limit; polls++) {
            *flags = bus_read(device, offset);
            if (*flags == ALL_ONES) return ISOLANE_ALL_ONES;
            if (*flags & wanted) return ISOLANE_OK;
            if (offset == ISOLANE_HOST_CHECK_STATUS && !(*flags & ISOLANE_HOST_CHECK_STATUS_BUSY)) return ISOLANE_LOST;
            if (device->bus.pause) device->bus.pause(device->bus.context);
        }
    }
    return ISOLANE_TIMEOUT;
}

enum isolane_status isolane_bus_send(struct isolane_device *device, size_t length) {
    for (size_t at = 0; at < length; at += 4) bus_write(device, ISOLANE_HOST_REQUEST_DATA, load32(device->frame + at));
    bus_write(device, ISOLANE_HOST_REQUEST_END, 0);
    return ISOLANE_OK;
}

enum isolane_status isolane_bus_receive(struct isolane_device *device, size_t *length) {
    uint32_t flags;
    const enum isolane_status status =
        isolane_bus_await(device, ISOLANE_HOST_STATUS, ISOLANE_HOST_STATUS_RESPONSE | ISOLANE_HOST_STATUS_IDLE, &flags);
    *length = 0;
    if (status || !(flags & ISOLANE_HOST_STATUS_RESPONSE)) return status;
    do {
        store32(device->frame + *length, bus_read(device, ISOLANE_HOST_RESPONSE_DATA));
        *length += 4;
    } while (*length < FRAME_BYTES && *length < reply_bytes(load32(device->frame)));
    return ISOLANE_OK;
}

// Nothing is written until the registers have shown that they are ours.
enum isolane_status isolane_bus_abort(struct isolane_device *device) {
    const uint32_t identity = bus_read(device, ISOLANE_HOST_IDENTITY);
    if (identity != ISOLANE_HOST_IDENTITY_VALUE) return identity == ALL_ONES ? ISOLANE_ALL_ONES : ISOLANE_FOREIGN;
    if (bus_read(device, ISOLANE_HOST_VERSION) != PROTOCOL_VERSION) return ISOLANE_OTHER_VERSION;
    bus_write(device, ISOLANE_HOST_ABORT, ISOLANE_HOST_ABORT_ABORT);
    uint32_t flags;
    return isolane_bus_await(device, ISOLANE_HOST_STATUS, ISOLANE_HOST_STATUS_IDLE, &flags);
}

// The abort empties the mailbox, so any tag is new.
enum isolane_status isolane_open_bus(struct isolane_device *device, const struct isolane_bus *bus, const char *scheme) {
    static const struct isolane_transport transport = {
        .send = isolane_bus_send, .receive = isolane_bus_receive, .abort = isolane_bus_abort, .exchange = isolane_exchange};
    const struct isolane_bus given = *bus; // it may be the device's own
    erase(device, offsetof(struct isolane_device, frame));
    device->bus = given;
    return isolane_start(device, &transport, 0, scheme);
}

enum isolane_status isolane_open_mapped(struct isolane_device *device, volatile void *registers, uint32_t poll_limit,
                                        const char *scheme) {
    static const struct isolane_transport transport = {
        .send = isolane_bus_send, .receive = isolane_bus_receive, .abort = isolane_bus_abort};
    erase(device, offsetof(struct isolane_device, frame));
    device->bus.poll_limit = poll_limit;
    device->registers = registers;
    return isolane_start(device, &transport, 0, scheme);
}
