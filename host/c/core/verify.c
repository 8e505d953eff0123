// One verification, by a check where there is one and else by frames. Lengths are checked before any byte is read.
#include "internal.h"

enum isolane_status isolane_verifiable(const struct isolane_device *device, struct part key, struct part signature) {
    if (!device->scheme) return ISOLANE_CLOSED;
    if (!device->scheme->signature) return ISOLANE_WRONG_SCHEME;
    const bool key_fits = key.length == device->scheme->public_key || (device->has_checks && !key.data && !key.length);
    return key_fits && signature.length == device->scheme->signature ? ISOLANE_OK : ISOLANE_BAD_LENGTH;
}

static enum isolane_status verify_entered(struct isolane_device *device, struct part key, struct part signature,
                                          isolane_reader *read, const void *context, size_t length) {
    device->accept = 0;
    const enum isolane_status status = isolane_verifiable(device, key, signature);
    if (status) return status;
    if (length / PAYLOAD_BYTES >= LAST_FRAME - 1) return ISOLANE_BAD_LENGTH;
    device->needs_abort |= device->frames_ahead != 0;
    if (device->has_checks) return isolane_check(device, key, signature, read, context, length);
    const struct request request = {
        .opcode = OP_VERIFY,
        .lengths = (uint32_t)(key.length | signature.length << 16),
        .parts = (const struct part[]){key, signature},
        .part_count = 2,
        .read = read ? read : read_memory,
        .context = (void *)context,
        .read_length = length,
    };
    return device->transport->exchange(device, &request);
}

static enum isolane_status verify(struct isolane_device *device, struct part key, struct part signature,
                                  isolane_reader *read, const void *context, size_t length) {
    const enum isolane_status status = isolane_enter(device);
    if (status) return refuse(device, status);
    return isolane_leave(device, verify_entered(device, key, signature, read, context, length));
}

enum isolane_status isolane_verify_from(struct isolane_device *device, const uint8_t *public_key,
                                        size_t public_key_length, isolane_reader *read, void *context,
                                        size_t message_length, const uint8_t *signature, size_t signature_length) {
    if (!read && message_length) return refuse(device, ISOLANE_UNREADABLE);
    const struct part key = {public_key, public_key_length};
    return verify(device, key, (struct part){signature, signature_length}, read, context, message_length);
}

enum isolane_status isolane_verify(struct isolane_device *device, const uint8_t *public_key, size_t public_key_length,
                                   const uint8_t *message, size_t message_length, const uint8_t *signature,
                                   size_t signature_length) {
    const struct part key = {public_key, public_key_length};
    return verify(device, key, (struct part){signature, signature_length}, NULL, message, message_length);
}
