// The hashes of SIKE, compressed or not.
#ifndef SIKE_HASHES_H
#define SIKE_HASHES_H

#include "runtime/shake.h"
#include "sidh.h"

// Of the message, then `rest`.
static void hash_with_message(void *digest, size_t length, const uint8_t *message, const uint8_t *rest,
                              size_t rest_bytes) {
    shake_init();
    shake_absorb(message, SIKE_SECRET_BYTES);
    shake_absorb(rest, rest_bytes);
    shake_finish();
    shake_squeeze(digest, length);
}

// Hides a message, or recovers it.
static void apply_pad(uint8_t *output, const uint8_t *input, const uint8_t *j_invariant) {
    shake_init();
    shake_absorb(j_invariant, SIDH_ELEMENT_BYTES);
    shake_finish();
    shake_squeeze(output, SIKE_SECRET_BYTES);
    for (unsigned k = 0; k < SIKE_SECRET_BYTES; k++) output[k] ^= input[k];
}

#endif
