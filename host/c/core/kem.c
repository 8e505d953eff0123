// SIKE, which was broken in 2022. Lengths are checked here, before any byte is read or sent.
#include "internal.h"

static enum isolane_status offered(const struct isolane_device *device) {
    return !device->scheme ? ISOLANE_CLOSED : device->scheme->ciphertext ? ISOLANE_OK : ISOLANE_WRONG_SCHEME;
}

enum isolane_status isolane_kem_keygen(struct isolane_device *device, uint8_t *public_key, size_t public_key_length,
                                       uint8_t *secret_key, size_t secret_key_length, const uint8_t *random,
                                       size_t random_length) {
    const enum isolane_status status = offered(device);
    if (status) return status;
    const struct isolane_scheme *size = device->scheme;
    if (public_key_length != size->public_key || secret_key_length != size->secret_key ||
        random_length != size->keygen_random) {
        return ISOLANE_BAD_LENGTH;
    }
    const struct request request = {
        .opcode = OP_KEYGEN,
        .lengths = (uint32_t)random_length,
        .parts = &(const struct part){random, random_length},
        .part_count = 1,
        .output_length = secret_key_length, // in the secret key, the public key follows the random bytes
        .outputs = {{secret_key, 0, secret_key_length},
                    {public_key, random_length, public_key_length}},
    };
    return isolane_request(device, &request);
}

enum isolane_status isolane_kem_encaps(struct isolane_device *device, uint8_t *ciphertext, size_t ciphertext_length,
                                       uint8_t *shared_secret, size_t shared_secret_length, const uint8_t *public_key,
                                       size_t public_key_length, const uint8_t *random, size_t random_length) {
    const enum isolane_status status = offered(device);
    if (status) return status;
    const struct isolane_scheme *size = device->scheme;
    if (ciphertext_length != size->ciphertext || shared_secret_length != size->shared_secret ||
        public_key_length != size->public_key || random_length != size->encaps_random) {
        return ISOLANE_BAD_LENGTH;
    }
    const struct request request = {
        .opcode = OP_ENCAPS,
        .lengths = (uint32_t)(public_key_length | random_length << 16),
        .parts = (const struct part[]){{public_key, public_key_length}, {random, random_length}},
        .part_count = 2,
        .output_length = ciphertext_length + shared_secret_length,
        .outputs = {{ciphertext, 0, ciphertext_length}, {shared_secret, ciphertext_length, shared_secret_length}},
    };
    return isolane_request(device, &request);
}

enum isolane_status isolane_kem_decaps(struct isolane_device *device, uint8_t *shared_secret,
                                       size_t shared_secret_length, const uint8_t *secret_key, size_t secret_key_length,
                                       const uint8_t *ciphertext, size_t ciphertext_length) {
    const enum isolane_status status = offered(device);
    if (status) return status;
    const struct isolane_scheme *size = device->scheme;
    if (shared_secret_length != size->shared_secret || secret_key_length != size->secret_key ||
        ciphertext_length != size->ciphertext) {
        return ISOLANE_BAD_LENGTH;
    }
    const struct request request = {
        .opcode = OP_DECAPS,
        .lengths = (uint32_t)(secret_key_length | ciphertext_length << 16),
        .parts = (const struct part[]){{secret_key, secret_key_length}, {ciphertext, ciphertext_length}},
        .part_count = 2,
        .output_length = shared_secret_length,
        .outputs = {{shared_secret, 0, shared_secret_length}},
    };
    return isolane_request(device, &request);
}
