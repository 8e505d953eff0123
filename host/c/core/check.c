// A verification by the registers of a check: no frames, no checksum and no copy.
#include "internal.h"

#define FLAG(name) ISOLANE_HOST_CHECK_STATUS_##name

enum { ROOM_BYTES = 248 * 4 };

// Up to four bytes.
static uint32_t word_at(const uint8_t *bytes, size_t length) {
    if (length >= 4) return load32(bytes);
    uint32_t word = 0;
    for (; length--;) word = word << 8 | bytes[length];
    return word;
}

// Writes are ignored while a key is locked or in use, so the key is read back once the check has made it steady.
static void write_key(const struct isolane_device *device, struct part key) {
    for (uint32_t at = 0; at < key.length; at += 4) {
        bus_write(device, ISOLANE_HOST_KEY + at, word_at(key.data + at, key.length - at));
    }
}

static enum isolane_status compare_key(const struct isolane_device *device, struct part key) {
    const bool locked = bus_read(device, ISOLANE_HOST_KEY_LOCK) == ISOLANE_HOST_KEY_LOCK_LOCKED;
    for (uint32_t at = 0; at < key.length; at += 4) {
        if (bus_read(device, ISOLANE_HOST_KEY + at) != word_at(key.data + at, key.length - at)) {
            return locked ? ISOLANE_KEY_LOCKED : ISOLANE_LOST;
        }
    }
    return key.length || locked ? ISOLANE_OK : ISOLANE_BAD_LENGTH;
}

static enum isolane_status await(const struct isolane_device *device, uint32_t wanted) {
    uint32_t flags;
    const enum isolane_status status = isolane_bus_await(device, ISOLANE_HOST_CHECK_STATUS, wanted | FLAG(STREAMED), &flags);
    return status ? status : flags & FLAG(STREAMED) ? ISOLANE_BUSY : ISOLANE_OK;
}

// Sends what ROOM allows of the rest, and the message's end if that is all.
static void send_some(struct isolane_device *device) {
    const size_t length = device->check.rest_length < ROOM_BYTES ? device->check.rest_length : ROOM_BYTES;
    const uint8_t *next = device->check.rest;
    size_t left = length;
    if (device->registers && (uintptr_t)next % 4 == 0 && !device->check.tail_length) {
        volatile uint32_t *data = device->registers + ISOLANE_HOST_CHECK_DATA / 4;
        for (; left >= 32; left -= 32, next += 32) {
            const uint8_t *words = ALIGNED(next);
            const uint32_t a = load32(words), b = load32(words + 4), c = load32(words + 8), d = load32(words + 12);
            const uint32_t e = load32(words + 16), f = load32(words + 20), g = load32(words + 24), h = load32(words + 28);
            *data = a, *data = b, *data = c, *data = d, *data = e, *data = f, *data = g, *data = h;
        }
    }
    uint32_t tail = device->check.tail, count = device->check.tail_length;
    while (left) {
        if (!count && left >= 4) {
            tail = load32(next), next += 4, left -= 4;
        } else {
            tail |= (uint32_t)*next++ << 8 * count, left--;
            if (++count < 4) continue;
        }
        bus_write(device, ISOLANE_HOST_CHECK_DATA, tail);
        tail = count = 0;
    }
    device->check.rest = next, device->check.rest_length -= length;
    device->check.tail = tail, device->check.tail_length = count;
    if (device->check.ends_with_rest && !device->check.rest_length) {
        bus_write(device, ISOLANE_HOST_CHECK_END, tail | count << ISOLANE_HOST_CHECK_END_COUNT_SHIFT);
        device->check.has_ended = true;
    }
}

static bool has_more(const struct isolane_device *device) {
    return device->check.rest_length || device->check.ends_with_rest != device->check.has_ended;
}

static enum isolane_status send_rest(struct isolane_device *device) {
    while (!device->check.status && has_more(device) && !(device->check.status = await(device, FLAG(ROOM)))) {
        send_some(device);
    }
    return device->check.status;
}

static enum isolane_status send(struct isolane_device *device, const uint8_t *data, size_t length) {
    device->check.rest = data, device->check.rest_length = length;
    return send_rest(device);
}

static enum isolane_status begin(struct isolane_device *device, struct part key, struct part signature) {
    static const uint8_t padding[3];
    device->accept = 0;
    device->check.tail = device->check.tail_length = 0;
    device->check.ends_with_rest = device->check.has_ended = false;
    if ((device->needs_abort || device->frames_ahead) && (device->check.status = isolane_reset(device))) return device->check.status;
    write_key(device, key);
    bus_write(device, ISOLANE_HOST_CHECK_START, 0);
    if ((device->check.status = await(device, FLAG(ROOM))) == ISOLANE_BUSY) return ISOLANE_BUSY;
    device->needs_abort = true; // until it has its result
    if (!device->check.status) device->check.status = compare_key(device, key);
    send(device, signature.data, signature.length);
    return send(device, padding, padded(signature.length) - signature.length);
}

// The stream port may start a check of its own at any time, so the flags are read again after the result.
static enum isolane_status end(struct isolane_device *device) {
    device->check.ends_with_rest = true;
    enum isolane_status status = send_rest(device);
    device->check.status = ISOLANE_NOT_STARTED;
    if (status || (status = await(device, FLAG(DONE)))) return status;
    const uint32_t word = bus_read(device, ISOLANE_HOST_CHECK_RESULT);
    device->detail = bus_read(device, ISOLANE_HOST_CHECK_DETAIL);
    device->cycles = bus_read(device, ISOLANE_HOST_CHECK_CYCLES_LOW);
    device->cycles |= (uint64_t)bus_read(device, ISOLANE_HOST_CHECK_CYCLES_HIGH) << 32;
    if ((status = await(device, FLAG(DONE)))) return status;
    status = isolane_conclude(device, word);
    device->needs_abort = status < ISOLANE_INVALID;
    return status;
}

enum isolane_status isolane_check(struct isolane_device *device, struct part key, struct part signature,
                                  isolane_reader *read, const void *context, size_t length) {
    enum isolane_status status = ISOLANE_LOST;
    for (unsigned attempt = 0; status == ISOLANE_LOST && attempt < ATTEMPTS; attempt++) {
        begin(device, key, signature);
        if (!read) send(device, context, length);
        for (size_t at = 0, count; read && at < length && !device->check.status; at += count) {
            count = length - at < ROOM_BYTES ? length - at : ROOM_BYTES;
            if (read((void *)context, at, device->frame, count)) send(device, device->frame, count);
            else device->check.status = ISOLANE_UNREADABLE;
        }
        status = end(device);
    }
    if (read) erase(device->frame, ROOM_BYTES);
    return status;
}

enum isolane_status isolane_verify_init(struct isolane_device *device, const uint8_t *public_key,
                                        size_t public_key_length, const uint8_t *signature, size_t signature_length) {
    const struct part key = {public_key, public_key_length}, given = {signature, signature_length};
    enum isolane_status status = isolane_enter(device);
    if (status) return refuse(device, status);
    device->accept = 0;
    device->check.ends_with_rest = false;
    if (!(status = device->has_checks ? isolane_verifiable(device, key, given) : ISOLANE_NO_CHECKS)) {
        status = begin(device, key, given);
    }
    return isolane_leave(device, device->check.status = status);
}

enum isolane_status isolane_verify_update(struct isolane_device *device, const uint8_t *piece, size_t length) {
    const enum isolane_status status = isolane_enter(device);
    if (status) return refuse(device, status);
    if (device->check.ends_with_rest) device->check.status = ISOLANE_NOT_STARTED; // its message has been given whole
    return isolane_leave(device, send(device, piece, length));
}

enum isolane_status isolane_verify_final(struct isolane_device *device) {
    const enum isolane_status status = isolane_enter(device);
    device->accept = 0;
    return status ? status : isolane_leave(device, end(device));
}

enum isolane_status isolane_verify_start(struct isolane_device *device, const uint8_t *public_key,
                                         size_t public_key_length, const uint8_t *message, size_t message_length,
                                         const uint8_t *signature, size_t signature_length) {
    const enum isolane_status status = isolane_verify_init(device, public_key, public_key_length, signature, signature_length);
    if (status) return status;
    device->check.rest = message, device->check.rest_length = message_length, device->check.ends_with_rest = true;
    isolane_verify_poll(device);
    return ISOLANE_OK;
}

bool isolane_verify_poll(struct isolane_device *device) {
    if (isolane_enter(device)) return true;
    bool is_over = device->check.status != ISOLANE_OK;
    while (!is_over) {
        const uint32_t flags = bus_read(device, ISOLANE_HOST_CHECK_STATUS);
        is_over = (flags & (FLAG(BUSY) | FLAG(DONE) | FLAG(STREAMED))) != FLAG(BUSY);
        if (is_over || !(flags & FLAG(ROOM)) || !has_more(device)) break;
        send_some(device);
    }
    if (is_over && device->has_checks) bus_write(device, ISOLANE_HOST_IRQ_ENABLE, 0);
    isolane_leave(device, ISOLANE_OK);
    return is_over;
}

enum isolane_status isolane_verify_finish(struct isolane_device *device) {
    const enum isolane_status status = isolane_verify_final(device);
    isolane_verify_poll(device); // lowers the interrupt line
    return status;
}

enum isolane_status isolane_verify_interrupt(struct isolane_device *device) {
    enum isolane_status status = isolane_enter(device);
    if (status) return status;
    if (!(status = device->check.status)) {
        bus_write(device, ISOLANE_HOST_IRQ_ENABLE, ISOLANE_HOST_IRQ_ENABLE_ROOM | ISOLANE_HOST_IRQ_ENABLE_DONE);
    }
    return isolane_leave(device, status);
}

enum isolane_status isolane_lock_key(struct isolane_device *device, const uint8_t *public_key, size_t public_key_length) {
    const struct part key = {public_key, public_key_length};
    enum isolane_status status = isolane_enter(device);
    if (status) return status;
    if (!device->has_checks) return isolane_leave(device, ISOLANE_NO_CHECKS);
    if (!device->scheme->signature || key.length != device->scheme->public_key) return isolane_leave(device, ISOLANE_BAD_LENGTH);
    if (device->needs_abort && (status = isolane_reset(device))) return isolane_leave(device, status);
    write_key(device, key);
    if (!(status = compare_key(device, key))) { // or a key that did not arrive would be locked in
        bus_write(device, ISOLANE_HOST_KEY_LOCK, ISOLANE_HOST_KEY_LOCK_LOCKED);
        status = compare_key(device, (struct part){0}) ? ISOLANE_LOST : compare_key(device, key);
    }
    return isolane_leave(device, status);
}
