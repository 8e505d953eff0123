// The requests: SIKE's three, and SIDH's two for each side.
#include "lib/sidh/hashes.h"
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/scheme.h"
#include "sike.h"

#define RANDOM_BYTES (SIKE_SECRET_BYTES + BYTES_OF(SIDH_B_BITS)) // the fallback secret, then the scalar

static void derive_scalar(scalar_t *scalar, const uint8_t *message, const uint8_t *public_key) {
    *scalar = (scalar_t){0};
    hash_with_message(scalar->words, scalar_bytes(SIDE_A), message, public_key, SIDH_PUBLIC_KEY_BYTES);
}

static unsigned keygen(void) {
    const uint8_t *random = request_field(0, RANDOM_BYTES);
    if (!random) return WRONG_REQUEST;
    ALIGNED uint8_t secret_key[SIKE_SECRET_KEY_BYTES];
    scalar_t scalar;

    read_scalar(&scalar, SIDE_B, random + SIKE_SECRET_BYTES);
    walk_side_b(FOR_KEY, &scalar);
    memcpy(secret_key, random, RANDOM_BYTES);
    secret_key[RANDOM_BYTES - 1] &= 0xff >> -SIDH_B_BITS % 8;
    export_results(secret_key + RANDOM_BYTES, NULL);
    response_write(secret_key, sizeof secret_key);
    return NO_OBJECTION;
}

static unsigned encaps(void) {
    const uint8_t *public_key = request_field(0, SIDH_PUBLIC_KEY_BYTES), *message = request_field(1, SIKE_SECRET_BYTES);
    if (!public_key || !message) return WRONG_REQUEST;
    ALIGNED uint8_t output[SIKE_CIPHERTEXT_BYTES + SIKE_SECRET_BYTES], j_invariant[SIDH_ELEMENT_BYTES];
    scalar_t scalar;

    derive_scalar(&scalar, message, public_key);
    walk_side_a(FOR_KEY, &scalar);
    key_receive(public_key);
    walk_side_a(FOR_SECRET, &scalar);
    export_results(output, j_invariant);
    apply_pad(output + SIDH_PUBLIC_KEY_BYTES, message, j_invariant);
    hash_with_message(output + SIKE_CIPHERTEXT_BYTES, SIKE_SECRET_BYTES, message, output, SIKE_CIPHERTEXT_BYTES);
    response_write(output, sizeof output);
    return NO_OBJECTION;
}

static unsigned decaps(void) {
    const uint8_t *secret_key = request_field(0, SIKE_SECRET_KEY_BYTES);
    const uint8_t *ciphertext = request_field(1, SIKE_CIPHERTEXT_BYTES);
    if (!secret_key || !ciphertext) return WRONG_REQUEST;
    ALIGNED uint8_t j_invariant[SIDH_ELEMENT_BYTES], message[SIKE_SECRET_BYTES], secret[SIKE_SECRET_BYTES];
    scalar_t scalar;

    key_receive(ciphertext);
    uint32_t reject = key_replace_if_malformed();
    read_scalar(&scalar, SIDE_B, secret_key + SIKE_SECRET_BYTES);
    walk_side_b(FOR_SECRET, &scalar);
    export_results(NULL, j_invariant);
    apply_pad(message, ciphertext + SIDH_PUBLIC_KEY_BYTES, j_invariant);

    derive_scalar(&scalar, message, secret_key + RANDOM_BYTES);
    walk_side_a(FOR_KEY, &scalar);
    reject |= key_differs(ciphertext);
    for (unsigned k = 0; k < SIKE_SECRET_BYTES; k++) message[k] ^= (message[k] ^ secret_key[k]) & reject;
    hash_with_message(secret, sizeof secret, message, ciphertext, SIKE_CIPHERTEXT_BYTES);
    response_write(secret, sizeof secret);
    return NO_OBJECTION;
}

static unsigned sidh_keygen_a(void) { return sidh_keygen(SIDE_A); }
static unsigned sidh_keygen_b(void) { return sidh_keygen(SIDE_B); }
static unsigned sidh_agree_a(void) { return sidh_agree(SIDE_A); }
static unsigned sidh_agree_b(void) { return sidh_agree(SIDE_B); }

const struct handler scheme_handlers[] = {
    {OP_KEYGEN, OUTPUT, SECRET, keygen},
    {OP_ENCAPS, OUTPUT, SECRET, encaps},
    {OP_DECAPS, OUTPUT, SECRET, decaps},
    {OP_SIDH_KEYGEN_A, OUTPUT, SECRET, sidh_keygen_a},
    {OP_SIDH_KEYGEN_B, OUTPUT, SECRET, sidh_keygen_b},
    {OP_SIDH_AGREE_A, OUTPUT, SECRET, sidh_agree_a},
    {OP_SIDH_AGREE_B, OUTPUT, SECRET, sidh_agree_b},
    {0},
};
