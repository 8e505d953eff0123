// What the library's files share. The protocol is in docs/protocol.md.
#ifndef ISOLANE_INTERNAL_H
#define ISOLANE_INTERNAL_H

#include "isolane.h"
#include "soc_map.h"

enum { ATTEMPTS = 8 };

// Moves the frame in device->frame, and may lose or damage it. No call waits without a bound.
struct isolane_transport {
    enum isolane_status (*send)(struct isolane_device *device, size_t length);
    // A length of 0 says that the device is idle, and so has dealt with all that was sent.
    enum isolane_status (*receive)(struct isolane_device *device, size_t *length);
    enum isolane_status (*abort)(struct isolane_device *device);
    // Around each request; both NULL where there are no threads.
    enum isolane_status (*enter)(struct isolane_device *device);
    void (*leave)(struct isolane_device *device);
};

struct field {
    const uint8_t *data;
    size_t length;
};

struct output {
    uint8_t *data;
    size_t offset, length; // within the reply's output
};

enum { MOST_FIELDS = 2, MOST_OUTPUTS = 2 };

struct request {
    uint8_t opcode;
    struct field fields[MOST_FIELDS];
    isolane_reader *read;
    void *context;
    size_t message_length;
    size_t output_length; // exact, except that HELLO may give more
    struct output outputs[MOST_OUTPUTS];
};

enum isolane_status isolane_request(struct isolane_device *device, const struct request *request);

// The handshake. The caller has set device->bus or device->platform, whichever the transport uses.
enum isolane_status isolane_start(struct isolane_device *device, const struct isolane_transport *transport,
                                  uint32_t first_tag, const char *scheme);

// The transport over device->bus.
enum isolane_status isolane_bus_send(struct isolane_device *device, size_t length);
enum isolane_status isolane_bus_receive(struct isolane_device *device, size_t *length);
enum isolane_status isolane_bus_abort(struct isolane_device *device);
enum isolane_status isolane_bus_await(const struct isolane_bus *bus, uint32_t wanted, uint32_t *flags);
uint32_t isolane_mapped_read(void *registers, uint32_t offset);
void isolane_mapped_write(void *registers, uint32_t offset, uint32_t word);

static inline uint32_t load32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void store32(uint8_t *bytes, uint32_t word) {
    for (unsigned i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> 8 * i);
}

static inline size_t padded(size_t length) { return (length + 3) & ~(size_t)3; }

static inline size_t reply_bytes(uint32_t first_word) {
    return REPLY_HEADER_BYTES + padded(first_word >> 16) + CRC_BYTES;
}

static inline void copy(uint8_t *to, const uint8_t *from, size_t length) {
    while (length--) *to++ = *from++;
}

static inline bool same_text(const char *first, const char *second) {
    for (; *first && *first == *second; first++) second++;
    return *first == *second;
}

// A call that ends before it reaches the device must not leave an earlier call's accept behind.
static inline enum isolane_status refuse(struct isolane_device *device, enum isolane_status status) {
    device->accept = 0;
    return status;
}

// Not optimised away.
static inline void erase(void *data, size_t length) {
    for (volatile uint8_t *next = data; length; length--) *next++ = 0;
}

#endif
