// A key as bytes: residues, the curve and hints. A ciphertext has all four residues, and a public key three quotients.
#include "compressed.h"
#include "runtime/memory.h"

enum { EXCHANGED = 128 }; // in the first hint: the matrix was divided by b0, since a0 is no unit

static unsigned residue_bytes(enum side order) { return order == SIDE_A ? RESIDUE_BYTES_2 : RESIDUE_BYTES_3; }
static unsigned hint_bytes(enum side order) { return order == SIDE_A ? 2 : 3; }

// The matrix's entries from `first` on, divided. The curve's bytes are in place.
static void write_key(enum side order, struct key *key, unsigned first, const residue_t *divisor, uint8_t *bytes) {
    residue_t reciprocal;
    residue_reciprocal(order, &reciprocal, divisor);
    for (unsigned k = first; k < MATRIX_ENTRIES; k++, bytes += residue_bytes(order)) {
        residue_multiply(order, &key->matrix[k], &key->matrix[k], &reciprocal);
        memcpy(bytes, key->matrix[k].words, residue_bytes(order));
    }
    memcpy(bytes + SIDH_ELEMENT_BYTES, key->hints.bytes, hint_bytes(order));
}

static void read_key(enum side order, struct key *key, unsigned first, const uint8_t *bytes) {
    for (unsigned k = first; k < MATRIX_ENTRIES; k++, bytes += residue_bytes(order)) {
        residue_read(&key->matrix[k], bytes, residue_bytes(order));
    }
    receive_element(AT_COEFFICIENT, bytes);
    key->hints = (hints_t){0};
    memcpy(key->hints.bytes, bytes + SIDH_ELEMENT_BYTES, hint_bytes(order));
}

unsigned write_public_key(enum side side, const residue_t *scalar, uint8_t bytes[SIDH_PUBLIC_KEY_BYTES], uint8_t *kernel) {
    const enum side order = other_side(side);
    struct key key;
    memset(bytes, 0, SIDH_PUBLIC_KEY_BYTES);
    if (!compress(side, scalar, &key, bytes + 3 * residue_bytes(order), kernel)) return FAULT_NO_BASIS;
    const bool exchanged = !residue_remainder(order, &key.matrix[A0]);
    const residue_t divisor = key.matrix[exchanged];
    key.matrix[B0] = key.matrix[!exchanged];
    key.hints.bytes[0] |= (uint8_t)(EXCHANGED * exchanged);
    write_key(order, &key, B0, &divisor, bytes);
    return NO_OBJECTION;
}

unsigned agree(enum side side, const residue_t *scalar, const uint8_t bytes[SIDH_PUBLIC_KEY_BYTES], uint8_t *j_invariant) {
    struct key key;
    read_key(side, &key, B0, bytes);
    key.matrix[A0] = key.matrix[B0];
    key.matrix[key.hints.bytes[0] / EXCHANGED] = (residue_t){{1}};
    key.hints.bytes[0] %= EXCHANGED;
    if (side == SIDE_B && !(key.hints.bytes[0] && key.hints.bytes[1])) return RULE_NO_CANDIDATE;
    residue_t factor;
    shared_secret(side, scalar, &key, &factor, j_invariant);
    return NO_OBJECTION;
}

static void determinant(residue_t *result, const struct key *key) {
    residue_t cross;
    residue_multiply(SIDE_A, result, &key->matrix[A0], &key->matrix[B1]);
    residue_multiply(SIDE_A, &cross, &key->matrix[A1], &key->matrix[B0]);
    residue_negate(SIDE_A, &cross);
    residue_add(SIDE_A, result, &cross);
}

unsigned write_ciphertext_key(const residue_t *scalar, uint8_t *ciphertext) {
    struct key key;
    if (!compress(SIDE_B, scalar, &key, ciphertext + MATRIX_ENTRIES * RESIDUE_BYTES_2, NULL)) return FAULT_NO_BASIS;
    residue_t divisor;
    determinant(&divisor, &key);
    write_key(SIDE_A, &key, A0, &divisor, ciphertext);
    return NO_OBJECTION;
}

bool read_ciphertext_key(struct key *key, const uint8_t *ciphertext) {
    read_key(SIDE_A, key, A0, ciphertext);
    engine_run(ROUTINE(check_coefficient), 0);
    raise_submitted();
    residue_t unit;
    determinant(&unit, key);
    const uint32_t non_squares = take_non_squares(), malformed = engine_take_flags(FLAG(FLAG_MALFORMED));
    return !non_squares && !malformed && residue_remainder(SIDE_A, &unit);
}
