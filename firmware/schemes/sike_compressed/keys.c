// From a scalar to a key's matrix, and from a matrix to the shared j-invariant.
#include "compressed.h"

bool compress(enum side side, const residue_t *scalar, struct key *key, uint8_t *curve, uint8_t *kernel) {
    const enum side order = other_side(side);
    const unsigned lacking = walk_key_chain(side, scalar);
    engine_run(side == SIDE_A ? ROUTINE(a_key_submit) : ROUTINE(b_key_submit), 0);
    raise_submitted();
    engine_run(ROUTINE(key_divide), 0);
    const uint32_t non_squares = take_non_squares() >> 1;
    encode_element(AT_COEFFICIENT, curve);
    if (kernel) encode_element(AT_KEPT, kernel);
    if (!find_hints(order, non_squares, &key->hints)) return false;
    basis_begin(order, key->hints);
    basis_end(order);
    pull_back_sides(side, scalar, lacking);
    pair_sides(order);

    // The sides are now [u]P + [v]Q, and the logarithms v1, v2, -u1 and -u2. The key has the inverse matrix.
    residue_t logarithms[MATRIX_ENTRIES];
    find_logarithms(order, logarithms);
    key->matrix[A0] = logarithms[1], key->matrix[B0] = logarithms[0];
    key->matrix[A1] = logarithms[3], key->matrix[B1] = logarithms[2];
    residue_negate(order, &key->matrix[B0]);
    residue_negate(order, &key->matrix[B1]);
    return true;
}

void receive_element(uint32_t place, const uint8_t encoded[SIDH_ELEMENT_BYTES]) {
    field_t value;
    for (unsigned half = 2; half-- > 0;) {
        decode_coordinate(&value, encoded + half * SIDH_FIELD_BYTES);
        engine_offer(value.words);
        engine_run(half ? ROUTINE(load_both) : ROUTINE(load_real), POINTER(0, place));
    }
    engine_run(ROUTINE(receive), POINTER(0, place));
}

// The entry of the upper row, plus the scalar times the one below.
static void combine(enum side side, residue_t *sum, const struct key *key, unsigned column, const residue_t *scalar) {
    residue_t upper = key->matrix[column];
    residue_reduce(side, &upper);
    residue_multiply(side, sum, &key->matrix[A1 + column], scalar);
    residue_add(side, sum, &upper);
}

void shared_secret(enum side side, const residue_t *scalar, const struct key *key, residue_t *factor, uint8_t *j_invariant) {
    basis_begin(side, key->hints);
    // The degree divides the scalar, so the public a0 tells which coordinate is a unit.
    const unsigned unit = residue_remainder(side, &key->matrix[A0]) ? A0 : B0;
    residue_t scaled = *scalar, divisor, quotient;
    residue_times_radix(side, &scaled);
    combine(side, &divisor, key, unit, &scaled);
    combine(side, &quotient, key, !unit, &scaled);
    residue_reciprocal(side, factor, &divisor);
    residue_multiply(side, &quotient, &quotient, factor);
    basis_end(side);

    engine_run(ROUTINE(use_coefficient), 0);
    engine_run(ROUTINE(ladder_from_basis), from_to(AT_SIDES + unit * POINT_REGISTERS, AT_SIDES + !unit * POINT_REGISTERS));
    run_ladder(&quotient, side == SIDE_A ? SIDH_A_BITS : SIDH_B_BITS + 1);
    static const struct variants triplings = CHAIN_VARIANTS(b_multiply_alone_routines);
    const uint32_t in_place = POINTER(0, AT_KERNEL) | POINTER(1, AT_KERNEL) | POINTER(2, AT_KERNEL);
    if (side == SIDE_A) run_times(&triplings, SIDH_THREE_POWER, in_place, in_place);
    else engine_repeat(SIDH_TWO_POWER, ROUTINE(double_point), in_place);
    engine_run(ROUTINE(copy_point), from_to(AT_KERNEL, AT_KEPT));
    if (side == SIDE_B) engine_run(ROUTINE(copy_point), from_to(AT_KERNEL, AT_CARRIED)); // `b_finish` maps one
    walk_chain(side, SECRET_CHAIN);
    engine_run(ROUTINE(secret_submit), 0);
    raise_submitted();
    engine_run(ROUTINE(secret_divide), 0);
    encode_element(AT_KERNEL, j_invariant);
}
