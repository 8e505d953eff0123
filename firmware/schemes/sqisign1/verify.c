// SQIsign's first round: the response from the key, then the challenge from its end back to the commitment.
#include "runtime/shake.h"
#include "sqisign1.h"

#define FLAG_OFFSET (SQISIGN_BLOCKS * SQISIGN_TWO_SCALAR_BYTES)
#define R_OFFSET (FLAG_OFFSET + 1)
#define SELECTOR_OFFSET (R_OFFSET + SQISIGN_MULTIPLIER_BYTES)
#define T2_OFFSET (SELECTOR_OFFSET + 1)
#define T3_OFFSET (T2_OFFSET + SQISIGN_TWO_SCALAR_BYTES)

#define CARRIED ENTRY(0, 0)
#define WAY_BACK KEPT(0)

static const struct walkers one = {ANY_CHAIN(all), ROUTINE(all_double), 1};

static field_t two_scalar(const uint8_t *bytes) { return scalar_from(bytes, SQISIGN_TWO_SCALAR_BYTES); }
static field_t t3_of(const uint8_t *bytes) { return scalar_from(bytes + T3_OFFSET, SQISIGN_THREE_SCALAR_BYTES); }
static field_t r_of(const uint8_t *bytes) { return scalar_from(bytes + R_OFFSET, SQISIGN_MULTIPLIER_BYTES); }

static bool scalars_in_range(const uint8_t *signature) {
    unsigned tops = signature[T3_OFFSET - 1];
    for (unsigned block = 1; block <= SQISIGN_BLOCKS; block++) tops |= signature[block * SQISIGN_TWO_SCALAR_BYTES - 1];
    return tops < 2u << (SQISIGN_TWO_POWER - 1) % 8 && signature[FLAG_OFFSET] <= 1 && signature[SELECTOR_OFFSET] <= 3 &&
           field_compare(t3_of(signature).words, three_torsion_words) < 0 &&
           field_compare(r_of(signature).words, challenge_degree_words) < 0;
}

// Leaves the last curve, and in CARRIED the kernel of the way back.
static bool walk_response(const uint8_t *signature) {
    for (unsigned block = 0; block < SQISIGN_BLOCKS; block++) {
        bool exchanged = block == 0 && signature[FLAG_OFFSET];
        if (block) {
            RUN(copy_point, AT_BASES, CURVE(0));
            RUN(copy_point, AT_BASES + BASIS_P, CARRIED);
            make_coefficient_affine(AT_BASES);
        }
        if (!(block ? find_second_point() : find_basis(false))) return false;
        field_t s = two_scalar(signature + block * SQISIGN_TWO_SCALAR_BYTES);
        add_multiple(ENTRY(1, 0), AT_BASES, !exchanged, s.words, SQISIGN_TWO_POWER);
        RUN(copy_point, CARRIED, AT_BASES + (exchanged ? BASIS_Q : BASIS_P));
        RUN(copy_point, CURVE(0), AT_BASES);
        if (!walk(&one, 1, SQISIGN_TWO_POWER, SQISIGN_TWO_POWER, block ? FORWARD : FIRST_ANY_WAY)) return false;
    }
    return true;
}

// Moves CARRIED to the normal form of the walk's curve, and finds a basis of the challenge's degree there.
static bool arrive(void) {
    RUN(copy_point, AT_BASES, CURVE(0));
    return normalise(AT_BASES, CARRIED) && find_basis(true);
}

// A point of order 2^f 3^g that shares no subgroup with the challenge's kernel.
static void carry_complement(unsigned selector) {
    static const field_t zero;
    if (selector == 0 || selector == 3) {
        RUN(copy_point, CARRIED, AT_BASES + (selector ? BASIS_Q : BASIS_P));
        return;
    }
    add_multiple(CARRIED, AT_BASES, selector == 1, zero.words, SQISIGN_TWO_POWER);
    RUN(sum_start, AT_LADDER_FIXED, AT_LADDER_LOW, AT_LADDER_HIGH);
    continue_sum(CARRIED, AT_BASES, three_torsion_words, THREE_TORSION_BITS);
}

static bool walk_back(const uint8_t *signature) {
    const uint32_t three_kernel = ENTRY(1, 0), two_kernel = ENTRY(2, 0);
    const unsigned selector = signature[SELECTOR_OFFSET];
    double_point(WAY_BACK, CARRIED, AT_BASES, SQISIGN_TWO_POWER - 1);
    add_multiple(two_kernel, AT_BASES, !(selector & 1), two_scalar(signature + T2_OFFSET).words, SQISIGN_TWO_POWER);
    triple_point(two_kernel, two_kernel, SQISIGN_THREE_POWER);
    add_multiple(three_kernel, AT_BASES, !(selector & 2), t3_of(signature).words, THREE_TORSION_BITS);
    double_point(three_kernel, three_kernel, AT_BASES, SQISIGN_TWO_POWER);
    carry_complement(selector);
    RUN(copy_point, CURVE(0), AT_BASES);
    if (!walk(&one, 2, SQISIGN_TWO_POWER, SQISIGN_TWO_POWER, FIRST_ANY_WAY)) return false;
    RUN(require_parting, ORDER_TWO(0), WAY_BACK);

    uint16_t first[COUNT(stack_entries)];
    struct chain threes = ANY_CHAIN(threes);
    RUN(require_order_three, ENTRY(descend(&threes, first, 1, SQISIGN_THREE_POWER), 0), 0, 0, CURVE(0));
    chain_walk(&threes);
    chain_finish(&threes, 1);
    return checks_pass();
}

bool accepts(const uint8_t *key, const uint8_t *signature) {
    if (!import_element(AT_SPARE, key) || !require(scalars_in_range(signature), RULE_SCALAR_RANGE)) return false;
    RUN(make_curve, AT_BASES, AT_SPARE);
    if (!checks_pass() || !walk_response(signature) || !arrive() || !walk_back(signature) || !arrive()) return false;

    field_t h = {{0}};
    start_invariant(AT_BASES);
    hash_invariant();
    multiply(CARRIED, CARRIED, AT_BASES, r_of(signature).words, CHALLENGE_DEGREE_BITS);
    shake_finish();
    shake_squeeze(h.words, SQISIGN_FIELD_BYTES);
    add_multiple(ENTRY(1, 0), AT_BASES, false, h.words, 8 * SQISIGN_FIELD_BYTES);
    RUN(require_challenge, CARRIED, ENTRY(1, 0));
    return true;
}
