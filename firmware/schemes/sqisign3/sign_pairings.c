// The pairings between a secret basis and the one that a public curve's hint selects.
#include "signing.h"

#ifdef SIGNS

// basis_finish for P and U, with no branch. A real radicand, which that one treats apart, is as rare as guessing U.
static void first_difference(void) {
    const uint32_t basis = POINTER(0, AT_PAIRING_BASIS), unit = AT_PAIRING_PU; // until the result replaces it
    copy_point(AT_PAIRING_BASIS + BASIS_P, AT_PAIRING_P);
    copy_point(AT_PAIRING_BASIS + BASIS_DIFFERENCE, AT_PAIRING_U);
    engine_run(ROUTINE(difference_start), basis);
    engine_take_flags(FLAG(FLAG_ANSWER));
    raise_to_quarter_power(AT_PAIRING_BASIS, AT_PAIRING_BASIS);
    engine_run(ROUTINE(root_of_complex), basis);
    raise_to_quarter_power(AT_PAIRING_BASIS, AT_PAIRING_BASIS);
    engine_run(ROUTINE(root_finish), basis);
    select_point(unit, AT_MINUS_I, AT_ONE, mask_if_flagged(FLAG_ANSWER));
    engine_run(ROUTINE(difference_finish), basis | POINTER(1, unit));
    copy_point(AT_PAIRING_PU, AT_PAIRING_BASIS + BASIS_Q);
}

// `to` is the difference of `a` and `b`, and also the sum or the difference of `c` and `d`.
static void common_root(uint32_t to, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    engine_upper_pointers(POINTER(0, to));
    engine_run(ROUTINE(common_root), POINTER(0, a) | POINTER(1, b) | POINTER(2, c) | POINTER(3, d));
}

static bool write_pairings(uint32_t basis, const uint8_t *marked, unsigned bits) {
    static const struct triple secret = {{AT_PAIRING_U, AT_PAIRING_V, AT_PAIRING_UV}};
    if (!import_triple(&secret, marked + CURVE_BYTES)) return false;
    copy_point(AT_PAIRING_P, basis + BASIS_P);
    copy_point(AT_PAIRING_Q, basis + BASIS_Q);
    copy_point(AT_PAIRING_PQ, basis + BASIS_DIFFERENCE);
    copy_point(AT_PAIRING_BASIS + BASIS_A, basis + BASIS_A);

    first_difference();
    common_root(AT_PAIRING_UQ, AT_PAIRING_Q, AT_PAIRING_U, AT_PAIRING_PU, AT_PAIRING_PQ);
    common_root(AT_PAIRING_PV, AT_PAIRING_P, AT_PAIRING_V, AT_PAIRING_PU, AT_PAIRING_UV);
    common_root(AT_PAIRING_VQ, AT_PAIRING_Q, AT_PAIRING_V, AT_PAIRING_PV, AT_PAIRING_PQ);
    engine_run(ROUTINE(pairing_reciprocals), 0);
    make_affine(AT_PAIRING_P, PAIRING_POINTS);

    engine_run(ROUTINE(pairing_start), 0);
    engine_repeat(bits - 1, ROUTINE(pairing_step), 0);
    engine_run(ROUTINE(pairing_finish), 0);
    write_abscissas(AT_PAIRING_P, PAIRINGS);
    return true;
}

unsigned sign_pair(void) {
    const unsigned count = request_field(1, 1) ? 1 : 2; // a key's curve, or a signature's two
    const uint8_t *marked = request_field(0, count * MARKED_BYTES), *hints = request_field(1, count);
    if (!marked || !hints) return WRONG_REQUEST;

    const struct curve curves[2] = {{count == 1 ? AT_KEY : AT_CHALLENGE, hints[0], 0}, {AT_AUXILIARY, hints[count - 1], 0}};
    for (unsigned k = 0; k < count; k++) {
        if (!import_curve(curves[k].place, marked + k * MARKED_BYTES)) return RULE_FIELD_ELEMENT_RANGE;
        if (!start_basis(&curves[k])) return RULE_HINT_SEARCH;
    }
    if (count == 1) {
        double_key_basis();
        basis_finish(curves, 1);
    } else {
        double_response_bases();
        finish_response_bases(curves);
    }
    for (unsigned k = 0; k < count; k++) {
        if (!write_pairings(curves[k].place, marked + k * MARKED_BYTES, count == 1 ? KEY_BITS : SQISIGN_MATRIX_BITS)) {
            return RULE_FIELD_ELEMENT_RANGE;
        }
    }
    return NO_OBJECTION;
}
#endif
