// The formats that give curves by their coefficient and kernels by an abscissa.
#include "sqisign1d.h"

#if !SQISIGN_COMPRESSED

#define ELEMENT(number) (signature + (number) * CURVE_BYTES)

static bool import_curve(uint32_t curve, const uint8_t *encoded) {
    if (!import_element(curve + CURVE_A, encoded)) return false;
    RUN(make_curve, curve, curve + CURVE_A);
    return true;
}

static bool import_point(uint32_t point, const uint8_t *encoded) {
    if (!import_element(point, encoded)) return false;
    RUN(make_point, point, point);
    return true;
}

#if SQISIGN_PARALLEL

// key <- A1 -> . <- A3 -> . <- commitment
bool accepts(const uint8_t *key, const uint8_t *signature) {
    static const struct walkers all = ALL_WALKS, blocks = BLOCK_WALKS;
    const unsigned rest = SQISIGN_BLOCK_STEPS - SQISIGN_CHALLENGE_STEPS;
    if (!import_curve(CURVE(4), ELEMENT(4))) return false;
    start_invariant(CURVE(4)); // the soft core decodes the rest meanwhile
    if (!import_curve(AT_BASES, key)) return false;
    for (unsigned k = 0; k < SQISIGN_BLOCKS; k++) {
        if (!import_point(ENTRY(0, k), ELEMENT(k))) return false;
        if (k % 2) RUN(copy_point, CURVE(k), CURVE(k - 1));
        else if (!import_curve(CURVE(k), ELEMENT(5 + k / 2))) return false;
    }
    if (!checks_pass() || !challenge_point(ENTRY(0, 4), CURVE(4))) return false;
    double_point(ENTRY(0, 4), ENTRY(0, 4), CURVE(4), SQISIGN_TWO_POWER - SQISIGN_BLOCK_STEPS);

    make_generators(&all, 0, SQISIGN_BLOCK_STEPS, SQISIGN_CHALLENGE_STEPS / 2);
    if (!take_fours(&all, 1, SQISIGN_CHALLENGE_STEPS / 2, FORWARD)) return false;
    walk(&blocks, 0, rest, rest, OPENED);
    RUN(require_parting, ORDER_TWO(0), ORDER_TWO(1));
    RUN(require_parting, ORDER_TWO(2), ORDER_TWO(3));
    RUN(require_same_end, CURVE(0), AT_BASES);
    RUN(require_meeting, CURVE(1), CURVE(2));
    RUN(require_meeting, CURVE(3), CURVE(4));
    return true;
}

#else

bool accepts(const uint8_t *key, const uint8_t *signature) {
    static const struct walkers one = ALL_WALKS;
    const uint32_t kernel = ENTRY(0, 0), commitment = AT_BASES, end = KEPT(0);
    if (!import_curve(CURVE(0), key) || !import_curve(commitment, ELEMENT(SQISIGN_BLOCKS))) return false;
    for (unsigned k = 0; k < SQISIGN_BLOCKS; k++) {
        if (!import_point(KEPT(k), ELEMENT(k))) return false;
    }
    for (unsigned k = 0; k < SQISIGN_BLOCKS; k++) {
        RUN(copy_point, kernel, KEPT(k));
        if (!walk(&one, 0, SQISIGN_BLOCK_STEPS, SQISIGN_BLOCK_STEPS, k ? FORWARD : FIRST_ANY_WAY)) return false;
    }
    RUN(copy_point, end, CURVE(0));
    RUN(copy_point, CURVE(0), commitment);
    start_invariant(commitment);
    if (!challenge_point(kernel, commitment)) return false;
    double_point(kernel, kernel, commitment, CHALLENGE_DOUBLINGS);
    if (!walk(&one, 0, SQISIGN_CHALLENGE_STEPS, SQISIGN_CHALLENGE_STEPS, FORWARD)) return false;
    RUN(require_meeting, end, CURVE(0));
    return true;
}

#endif
#endif
