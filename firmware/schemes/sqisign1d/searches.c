// The points that a root and that a message select.
#include "runtime/shake.h"
#include "sqisign1d.h"

static const uint32_t cofactor = SQISIGN_COFACTOR;
#define COFACTOR_BITS (32u - (unsigned)__builtin_clz(SQISIGN_COFACTOR))

static uint32_t searched_curve, searched_root;

static void propose_p(uint32_t trial, unsigned number) {
    engine_offer_small(p_candidates[number]);
    RUN(propose, trial, AT_ONE, AT_ONE, searched_curve);
}

static void propose_q(uint32_t trial, unsigned number) {
    engine_offer_small(q_candidates[number]);
    RUN(propose, trial, AT_TWO, searched_root, searched_curve);
}

static void propose_hashed(uint32_t trial, unsigned number) {
    const uint8_t counter = (uint8_t)number;
    field_t digest = {{0}};
    shake_rewind();
    shake_absorb(&counter, 1);
    shake_finish();
    shake_squeeze(digest.words, SQISIGN_FIELD_BYTES);
    engine_offer(digest.words);
    RUN(propose_hashed, trial, 0, 0, searched_curve);
}

static bool find(uint32_t to, void (*propose)(uint32_t, unsigned), unsigned count) {
    unsigned next = 0;
    if (!first_on_curve(to, propose, &next, count)) return false;
    multiply(to, to, searched_curve, &cofactor, COFACTOR_BITS);
    return true;
}

bool basis_from_root(uint32_t basis, uint32_t root) {
    searched_curve = basis, searched_root = root;
    RUN(coefficient_of_root, AT_SPARE, root);
    if (!require(make_affine(AT_SPARE, AT_SPARE), RULE_ROOT) || !checks_pass()) return false;
    RUN(make_curve, basis, AT_SPARE);
    return find(basis + BASIS_P, propose_p, COUNT(p_candidates)) &&
           find(basis + BASIS_Q, propose_q, COUNT(q_candidates)) && complete_basis(basis);
}

bool challenge_point(uint32_t to, uint32_t curve) {
    searched_curve = curve;
    hash_invariant();
    return find(to, propose_hashed, SQISIGN_COUNTERS);
}
