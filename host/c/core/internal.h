// What the library's files share. The protocol is in docs/protocol.md.
#ifndef ISOLANE_INTERNAL_H
#define ISOLANE_INTERNAL_H

#include "isolane.h"
#include "isolane_registers.h"
#include "numbers.h"

enum { ATTEMPTS = 8 };

#if defined(__GNUC__) || defined(__clang__)
#define ALIGNED(pointer) __builtin_assume_aligned(pointer, 4) // so that load32 is one load
#else
#define ALIGNED(pointer) (pointer)
#endif

struct request;

// Moves the frame in device->frame, and may lose or damage it. No call waits without a bound.
struct isolane_transport {
    enum isolane_status (*send)(struct isolane_device *device, size_t length);
    // A length of 0 says that the device is idle, and so has dealt with all that was sent.
    enum isolane_status (*receive)(struct isolane_device *device, size_t *length);
    enum isolane_status (*abort)(struct isolane_device *device);
    // For a device without checks: isolane_exchange. With NULL, a boot ROM that only verifies carries no frames' code.
    enum isolane_status (*exchange)(struct isolane_device *device, const struct request *request);
    // For a bus: how much longer than poll_limit a wait may last. `deadline` is 0 at its first call. May be NULL.
    bool (*has_patience)(uint64_t *deadline);
    // Around each request; both NULL where there are no threads.
    enum isolane_status (*enter)(struct isolane_device *device);
    void (*leave)(struct isolane_device *device);
};

struct part {
    const uint8_t *data;
    size_t length;
};

struct output {
    uint8_t *data;
    size_t offset, length; // within the reply's output
};

enum { MOST_OUTPUTS = 2 };

// Its body is the lengths of its fields, its parts, each padded to a word, and what `read` gives.
struct request {
    uint8_t opcode;
    uint32_t lengths; // of field 0, and in the upper half of field 1
    const struct part *parts;
    size_t part_count;
    isolane_reader *read;
    void *context;
    size_t read_length;
    size_t output_length; // exact, except that HELLO may give more
    struct output outputs[MOST_OUTPUTS];
    const struct request *next; // the caller's next request, whose first frames may go out behind this one's last
};

// Every call that reaches the device lies between these two.
enum isolane_status isolane_enter(struct isolane_device *device);
enum isolane_status isolane_leave(struct isolane_device *device, enum isolane_status status);
enum isolane_status isolane_reset(struct isolane_device *device);

// The first is the second between those two. The second takes any frames that went ahead for this request's.
enum isolane_status isolane_request(struct isolane_device *device, const struct request *request);
enum isolane_status isolane_exchange(struct isolane_device *device, const struct request *request);
enum isolane_status isolane_conclude(struct isolane_device *device, uint32_t word);
uint32_t isolane_crc32(const uint8_t *data, size_t length);

// A verification by the registers of a check. Without `read`, `context` is the message.
enum isolane_status isolane_check(struct isolane_device *device, struct part key, struct part signature,
                                  isolane_reader *read, const void *context, size_t length);
enum isolane_status isolane_verifiable(const struct isolane_device *device, struct part key, struct part signature);

// The handshake. The caller has cleared the device, and set its bus, registers or platform as the transport needs.
enum isolane_status isolane_start(struct isolane_device *device, const struct isolane_transport *transport,
                                  uint32_t first_tag, const char *scheme);

const struct isolane_scheme *isolane_scheme_named(const char *name);

// The transport over device->bus.
enum isolane_status isolane_bus_send(struct isolane_device *device, size_t length);
enum isolane_status isolane_bus_receive(struct isolane_device *device, size_t *length);
enum isolane_status isolane_bus_abort(struct isolane_device *device);
enum isolane_status isolane_bus_await(const struct isolane_device *device, uint32_t offset, uint32_t wanted, uint32_t *flags);

static inline uint32_t bus_read(const struct isolane_device *device, uint32_t offset) {
    return device->registers ? device->registers[offset / 4] : device->bus.read(device->bus.context, offset);
}

static inline void bus_write(const struct isolane_device *device, uint32_t offset, uint32_t word) {
    if (device->registers) device->registers[offset / 4] = word;
    else device->bus.write(device->bus.context, offset, word);
}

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

// An isolane_reader.
static inline bool read_memory(void *message, size_t offset, uint8_t *buffer, size_t length) {
    copy(buffer, (const uint8_t *)message + offset, length);
    return true;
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
