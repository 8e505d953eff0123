// The requests: SIKE's three, and SIDH's two for each side. The key pair is side A's.
#include "compressed.h"
#include "lib/sidh/hashes.h"
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/scheme.h"

#define RANDOM_BYTES (SIKE_SECRET_BYTES + BYTES_OF(SIDH_A_BITS)) // the fallback secret, then the scalar
#define HIDDEN_AT (SIKE_CIPHERTEXT_BYTES - SIKE_SECRET_BYTES)
#define KERNEL_AT (RANDOM_BYTES + SIDH_PUBLIC_KEY_BYTES)

// Rounded down to a multiple of the degree.
static void read_secret(residue_t *scalar, enum side side, const uint8_t *bytes) {
    residue_read(scalar, bytes, scalar_bytes(side));
    residue_keep_bits(scalar, side == SIDE_A ? SIDH_A_BITS : SIDH_B_BITS);
    residue_t excess = {{residue_remainder(side, scalar)}};
    residue_negate(side, &excess);
    residue_add(side, scalar, &excess);
}

static void derive_scalar(residue_t *scalar, const uint8_t *message, const uint8_t *public_key) {
    *scalar = (residue_t){0};
    hash_with_message(scalar->words, scalar_bytes(SIDE_B), message, public_key, SIDH_PUBLIC_KEY_BYTES);
    residue_keep_bits(scalar, SIKE_MULTIPLIER_BITS);
    residue_scale(scalar, 3, 0);
}

static unsigned keygen(void) {
    const uint8_t *random = request_field(0, RANDOM_BYTES);
    if (!random) return WRONG_REQUEST;
    ALIGNED uint8_t secret_key[SIKE_SECRET_KEY_BYTES];
    residue_t scalar;
    read_secret(&scalar, SIDE_A, random + SIKE_SECRET_BYTES);
    memcpy(secret_key, random, SIKE_SECRET_BYTES);
    memcpy(secret_key + SIKE_SECRET_BYTES, scalar.words, scalar_bytes(SIDE_A));
    const unsigned objection = write_public_key(SIDE_A, &scalar, secret_key + RANDOM_BYTES, secret_key + KERNEL_AT);
    if (!objection) response_write(secret_key, sizeof secret_key);
    return objection;
}

static unsigned encaps(void) {
    const uint8_t *public_key = request_field(0, SIDH_PUBLIC_KEY_BYTES), *message = request_field(1, SIKE_SECRET_BYTES);
    if (!public_key || !message) return WRONG_REQUEST;
    ALIGNED uint8_t output[SIKE_CIPHERTEXT_BYTES + SIKE_SECRET_BYTES], j_invariant[SIDH_ELEMENT_BYTES];
    residue_t scalar;
    derive_scalar(&scalar, message, public_key);
    unsigned objection = agree(SIDE_B, &scalar, public_key, j_invariant);
    if (objection || (objection = write_ciphertext_key(&scalar, output))) return objection;
    apply_pad(output + HIDDEN_AT, message, j_invariant);
    hash_with_message(output + SIKE_CIPHERTEXT_BYTES, SIKE_SECRET_BYTES, message, output, SIKE_CIPHERTEXT_BYTES);
    response_write(output, sizeof output);
    return NO_OBJECTION;
}

// Recovers the message, and returns a mask: whether its isogeny maps our kernel to the one that the ciphertext gave.
static uint32_t open_ciphertext(uint8_t *message, const struct key *key, const uint8_t *hidden, const uint8_t *secret_key) {
    ALIGNED uint8_t j_invariant[SIDH_ELEMENT_BYTES];
    residue_t scalar, factor;
    read_secret(&scalar, SIDE_A, secret_key + SIKE_SECRET_BYTES);
    shared_secret(SIDE_A, &scalar, key, &factor, j_invariant);
    apply_pad(message, hidden, j_invariant);

    derive_scalar(&scalar, message, secret_key + RANDOM_BYTES);
    make_secret_kernel(SIDE_B, &scalar);
    receive_element(AT_CARRIED, secret_key + KERNEL_AT); // `generate_b` has made its Z 1
    walk_chain(SIDE_B, CHECK_CHAIN);
    engine_run(ROUTINE(check_curve), 0);
    engine_run(ROUTINE(use_coefficient), 0);
    engine_run(ROUTINE(ladder_from_carried), 0);
    run_ladder(&factor, SIDH_A_BITS);
    engine_run(ROUTINE(check_kernel), 0);
    return ~mask_if_flagged(FLAG_DIFFERENT);
}

static unsigned decaps(void) {
    const uint8_t *secret_key = request_field(0, SIKE_SECRET_KEY_BYTES);
    const uint8_t *ciphertext = request_field(1, SIKE_CIPHERTEXT_BYTES);
    if (!secret_key || !ciphertext) return WRONG_REQUEST;
    ALIGNED uint8_t message[SIKE_SECRET_BYTES] = {0}, secret[SIKE_SECRET_BYTES];
    struct key key;
    const uint32_t accept = read_ciphertext_key(&key, ciphertext) ? open_ciphertext(message, &key, ciphertext + HIDDEN_AT, secret_key) : 0;
    for (unsigned k = 0; k < SIKE_SECRET_BYTES; k++) message[k] ^= (message[k] ^ secret_key[k]) & ~accept;
    hash_with_message(secret, sizeof secret, message, ciphertext, SIKE_CIPHERTEXT_BYTES);
    response_write(secret, sizeof secret);
    return NO_OBJECTION;
}

static unsigned sidh_keygen(enum side side) {
    const uint8_t *secret_key = request_field(0, scalar_bytes(side));
    if (!secret_key) return WRONG_REQUEST;
    ALIGNED uint8_t public_key[SIDH_PUBLIC_KEY_BYTES];
    residue_t scalar;
    read_secret(&scalar, side, secret_key);
    const unsigned objection = write_public_key(side, &scalar, public_key, NULL);
    if (!objection) response_write(public_key, sizeof public_key);
    return objection;
}

static unsigned sidh_agree(enum side side) {
    const uint8_t *secret_key = request_field(0, scalar_bytes(side));
    const uint8_t *public_key = request_field(1, SIDH_PUBLIC_KEY_BYTES);
    if (!secret_key || !public_key) return WRONG_REQUEST;
    ALIGNED uint8_t j_invariant[SIDH_ELEMENT_BYTES];
    residue_t scalar;
    read_secret(&scalar, side, secret_key);
    const unsigned objection = agree(side, &scalar, public_key, j_invariant);
    if (!objection) response_write(j_invariant, sizeof j_invariant);
    return objection;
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
