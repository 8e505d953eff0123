// The handshake and the operations. Lengths are checked here, before any byte is read or sent.
#include "internal.h"

static const struct isolane_scheme schemes[] = {
#include "schemes.inc"
};

enum isolane_status isolane_start(struct isolane_device *device, const struct isolane_transport *transport,
                                  uint32_t first_tag, const char *scheme) {
    device->scheme = NULL;
    device->accept = 0;
    device->transport = NULL;
    const struct isolane_scheme *wanted = NULL;
    for (size_t i = 0; scheme && i < sizeof schemes / sizeof *schemes; i++) {
        if (same_text(schemes[i].name, scheme)) wanted = &schemes[i];
    }
    if (!wanted) return ISOLANE_UNKNOWN_SCHEME;

    device->transport = transport;
    device->cycles = device->detail = 0;
    device->tag = first_tag;
    device->needs_abort = true;
    uint8_t name[NAME_BYTES + 1] = {0}, limits[4];
    const struct request hello = {
        .opcode = OP_HELLO,
        .output_length = 2 * NAME_BYTES + sizeof limits,
        .outputs = {{name, 0, NAME_BYTES}, {limits, 2 * NAME_BYTES, sizeof limits}},
    };
    enum isolane_status status = isolane_request(device, &hello);
    if (!status && ((load32(limits) & 0xffff) < FRAME_BYTES || load32(limits) >> 16 < WINDOW_FRAMES)) {
        status = ISOLANE_NONSENSE;
    }
    if (!status && !same_text(wanted->name, (const char *)name)) status = ISOLANE_WRONG_SCHEME;
    if (status) device->transport = NULL;
    else device->scheme = wanted;
    return status;
}

static enum isolane_status offers(const struct isolane_device *device, bool signatures) {
    if (!device->scheme) return ISOLANE_CLOSED;
    return (device->scheme->signature != 0) == signatures ? ISOLANE_OK : ISOLANE_WRONG_SCHEME;
}

enum isolane_status isolane_verify_from(struct isolane_device *device, const uint8_t *public_key,
                                        size_t public_key_length, isolane_reader *read, void *context,
                                        size_t message_length, const uint8_t *signature, size_t signature_length) {
    enum isolane_status status = offers(device, true);
    if (!status && (public_key_length != device->scheme->public_key || signature_length != device->scheme->signature)) {
        status = ISOLANE_BAD_LENGTH;
    }
    if (status) return refuse(device, status);
    const struct request request = {
        .opcode = OP_VERIFY,
        .fields = {{public_key, public_key_length}, {signature, signature_length}},
        .read = read,
        .context = context,
        .message_length = message_length,
    };
    return isolane_request(device, &request);
}

static bool read_memory(void *message, size_t offset, uint8_t *buffer, size_t length) {
    copy(buffer, *(const uint8_t **)message + offset, length);
    return true;
}

enum isolane_status isolane_verify(struct isolane_device *device, const uint8_t *public_key, size_t public_key_length,
                                   const uint8_t *message, size_t message_length, const uint8_t *signature,
                                   size_t signature_length) {
    return isolane_verify_from(device, public_key, public_key_length, read_memory, &message, message_length, signature,
                               signature_length);
}

enum isolane_status isolane_kem_keygen(struct isolane_device *device, uint8_t *public_key, size_t public_key_length,
                                       uint8_t *secret_key, size_t secret_key_length, const uint8_t *random,
                                       size_t random_length) {
    const enum isolane_status status = offers(device, false);
    if (status) return status;
    const struct isolane_scheme *size = device->scheme;
    if (public_key_length != size->public_key || secret_key_length != size->secret_key ||
        random_length != size->keygen_random) {
        return ISOLANE_BAD_LENGTH;
    }
    const struct request request = {
        .opcode = OP_KEYGEN,
        .fields = {{random, random_length}},
        .output_length = secret_key_length, // the secret key ends with the public key
        .outputs = {{secret_key, 0, secret_key_length},
                    {public_key, secret_key_length - public_key_length, public_key_length}},
    };
    return isolane_request(device, &request);
}

enum isolane_status isolane_kem_encaps(struct isolane_device *device, uint8_t *ciphertext, size_t ciphertext_length,
                                       uint8_t *shared_secret, size_t shared_secret_length, const uint8_t *public_key,
                                       size_t public_key_length, const uint8_t *random, size_t random_length) {
    const enum isolane_status status = offers(device, false);
    if (status) return status;
    const struct isolane_scheme *size = device->scheme;
    if (ciphertext_length != size->ciphertext || shared_secret_length != size->shared_secret ||
        public_key_length != size->public_key || random_length != size->encaps_random) {
        return ISOLANE_BAD_LENGTH;
    }
    const struct request request = {
        .opcode = OP_ENCAPS,
        .fields = {{public_key, public_key_length}, {random, random_length}},
        .output_length = ciphertext_length + shared_secret_length,
        .outputs = {{ciphertext, 0, ciphertext_length}, {shared_secret, ciphertext_length, shared_secret_length}},
    };
    return isolane_request(device, &request);
}

enum isolane_status isolane_kem_decaps(struct isolane_device *device, uint8_t *shared_secret,
                                       size_t shared_secret_length, const uint8_t *secret_key, size_t secret_key_length,
                                       const uint8_t *ciphertext, size_t ciphertext_length) {
    const enum isolane_status status = offers(device, false);
    if (status) return status;
    const struct isolane_scheme *size = device->scheme;
    if (shared_secret_length != size->shared_secret || secret_key_length != size->secret_key ||
        ciphertext_length != size->ciphertext) {
        return ISOLANE_BAD_LENGTH;
    }
    const struct request request = {
        .opcode = OP_DECAPS,
        .fields = {{secret_key, secret_key_length}, {ciphertext, ciphertext_length}},
        .output_length = shared_secret_length,
        .outputs = {{shared_secret, 0, shared_secret_length}},
    };
    return isolane_request(device, &request);
}
