// The formats that give curves by a root and kernels by a scalar.
#include "sqisign1d.h"

#if SQISIGN_COMPRESSED

#define FLAG_OFFSET (SQISIGN_BLOCKS * SQISIGN_BLOCK_SCALAR_BYTES)
#define R_OFFSET (FLAG_OFFSET + 1)
#define S_OFFSET (R_OFFSET + SQISIGN_CHALLENGE_SCALAR_BYTES)
#define ROOTS_OFFSET (S_OFFSET + SQISIGN_CHALLENGE_SCALAR_BYTES)

static void start_walk(unsigned walk, unsigned entry, uint32_t basis, bool exchanged, const uint8_t *s,
                       unsigned bytes) {
    RUN(copy_point, CURVE(walk), basis);
    add_multiple(ENTRY(entry, walk), basis, exchanged, scalar_from(s, bytes).words, 8 * bytes);
}

static void start_block(unsigned walk, uint32_t basis, const uint8_t *signature, unsigned block) {
    const uint8_t *s = signature + block * SQISIGN_BLOCK_SCALAR_BYTES;
    start_walk(walk, 0, basis, block == 0 && !signature[FLAG_OFFSET], s, SQISIGN_BLOCK_SCALAR_BYTES);
}

// The challenge, from its end: its generator goes to entry 1, and R to entry 0.
static bool walk_back(const struct walkers *walkers, uint32_t basis, const uint8_t *signature, enum opening opening) {
    const unsigned last = walkers->count - 1;
    start_walk(last, 0, basis, false, signature + S_OFFSET, SQISIGN_CHALLENGE_SCALAR_BYTES);
    make_generators(walkers, 0, SQISIGN_TWO_POWER, SQISIGN_CHALLENGE_STEPS / 2);
    double_point(ENTRY(0, last), basis + BASIS_Q, basis, CHALLENGE_DOUBLINGS);
    return take_fours(walkers, 1, SQISIGN_CHALLENGE_STEPS / 2, opening);
}

static bool close_on(unsigned walk, const uint8_t *signature) {
    const uint32_t curve = CURVE(walk), r = ENTRY(0, walk), hashed = ENTRY(1, walk);
    if (!normalise(curve, r)) return false;
    start_invariant(curve);
    if (!challenge_point(hashed, curve)) return false;
    double_point(hashed, hashed, curve, CHALLENGE_DOUBLINGS);
    field_t multiplier = scalar_from(signature + R_OFFSET, SQISIGN_CHALLENGE_SCALAR_BYTES);
    multiply(r, r, curve, multiplier.words, 8 * SQISIGN_CHALLENGE_SCALAR_BYTES);
    RUN(require_challenge, r, hashed);
    return true;
}

#if SQISIGN_PARALLEL

// key -> . <- middle -> . <- last -> commitment
bool accepts(const uint8_t *key, const uint8_t *signature) {
    static const struct walkers all = ALL_WALKS, blocks = BLOCK_WALKS;
    const uint8_t *roots[] = {key, signature + ROOTS_OFFSET, signature + ROOTS_OFFSET + CURVE_BYTES};
    for (unsigned k = 0; k < COUNT(roots); k++) {
        if (!import_element(KEPT(k), roots[k])) return false;
    }
    if (!require(signature[FLAG_OFFSET] <= 1, RULE_SCALAR_RANGE)) return false;
    for (unsigned k = 0; k < COUNT(roots); k++) {
        if (!basis_from_root(AT_BASES + k * BASIS_REGISTERS, KEPT(k))) return false;
    }
    for (unsigned k = 0; k < SQISIGN_BLOCKS; k++) {
        start_block(k, AT_BASES + (k + 1) / 2 * BASIS_REGISTERS, signature, k);
    }
    if (!walk_back(&all, AT_BASES + 2 * BASIS_REGISTERS, signature, FIRST_ANY_WAY)) return false;
    walk(&blocks, 0, CHALLENGE_DOUBLINGS, SQISIGN_BLOCK_STEPS - SQISIGN_CHALLENGE_STEPS, OPENED);
    RUN(require_parting, ORDER_TWO(1), ORDER_TWO(2));
    RUN(require_parting, ORDER_TWO(3), ORDER_TWO(4));
    RUN(require_meeting, CURVE(0), CURVE(1));
    RUN(require_meeting, CURVE(2), CURVE(3));
    return checks_pass() && close_on(4, signature);
}

#else

bool accepts(const uint8_t *key, const uint8_t *signature) {
    static const struct walkers one = ALL_WALKS;
    const uint32_t root = ENTRY(0, 0);
    if (!import_element(root, key) || !require(signature[FLAG_OFFSET] <= 1, RULE_SCALAR_RANGE)) return false;
    for (unsigned block = 0; block < SQISIGN_BLOCKS; block++) {
        if (!basis_from_root(AT_BASES, root)) return false;
        start_block(0, AT_BASES, signature, block);
        if (!walk(&one, 0, SQISIGN_TWO_POWER, SQISIGN_BLOCK_STEPS, block ? FORWARD : FIRST_ANY_WAY)) return false;
        start_affine(root, root);
    }
    return basis_from_root(AT_BASES, root) && walk_back(&one, AT_BASES, signature, FORWARD) && close_on(0, signature);
}

#endif
#endif
