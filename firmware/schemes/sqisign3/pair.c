// Two verifications at once, with the checks of verify.c. schemes/sqisign3/microcode/pairs.py shares out the lanes.
// The lanes raise the same flags, so a broken rule is not traced to its signature.
#include "runtime/request.h"
#include "runtime/shake.h"
#include "sqisign3.h"

#ifdef VERIFIES_PAIRS

#define KERNEL AT_PAIRED_STACK
#define KERNEL_DIFFERENCE (AT_PAIRED_STACK + 2)

_Static_assert(KEY_DOUBLINGS % 2 == 0 && SQISIGN_CHALLENGE_BITS % 8 == 0, "they are taken in twos and in bytes");

static const struct chain challenge_chain = CHAIN(paired_challenge), surface_chain = CHAIN(paired_surface);

// Searches are left to single verifications, so that no pair takes longer than the worst of those.
static bool start_two_bases(struct curve curves[2], unsigned doublings) {
    for (unsigned k = 0; k < 2; k++) {
        if (curves[k].hint < 2 || !start_basis(&curves[k])) return false;
    }
    engine_repeat(doublings / 2, ROUTINE(quadruple_two_bases),
                  POINTER(0, curves[0].place) | POINTER(1, curves[1].place));
    return true;
}

static unsigned make_given_bases(const uint8_t *const keys[2], const uint8_t *const signatures[2]) {
    struct curve given[4] = {
        {AT_KEY, keys[0][CURVE_BYTES], false},
        {AT_OTHER_KEY, keys[1][CURVE_BYTES], false},
        {AT_AUXILIARY, signatures[0][HINTS_OFFSET], false},
        {AT_OTHER_AUXILIARY, signatures[1][HINTS_OFFSET], false},
    };
    unsigned rule;
    if (!import_curve(AT_KEY, keys[0]) || !import_curve(AT_OTHER_KEY, keys[1])) return RULE_FIELD_ELEMENT_RANGE;
    if (!start_two_bases(given, KEY_DOUBLINGS)) return RULE_HINT_SEARCH;
    for (unsigned k = 0; k < 2; k++) {
        if (!import_curve(given[2 + k].place, signatures[k])) return RULE_FIELD_ELEMENT_RANGE;
        if ((rule = check_matrix(signatures[k] + MATRIX_OFFSET))) return rule;
    }
    hash_key(keys[0]);
    if ((rule = engine_broken_rule())) return rule;
    if (!start_two_bases(given + 2, RESPONSE_DOUBLINGS)) return RULE_HINT_SEARCH;
    basis_finish(given, 4);
    return 0;
}

static void walk_challenges(const uint8_t *first, const uint8_t *second) {
    static const struct variants multiply = CHAIN_VARIANTS(paired_challenge_descent_routines);
    const uint32_t zero = POINTER(0, KERNEL_DIFFERENCE) | POINTER(1, KERNEL);
    const uint32_t one = POINTER(0, KERNEL) | POINTER(1, KERNEL_DIFFERENCE);
    engine_run(ROUTINE(paired_kernel_start), 0);
    for (unsigned k = 0; k < SQISIGN_CHALLENGE_BITS / 8; k++) {
        const unsigned x = first[k], y = second[k];
        for (unsigned mask = 1; mask != 256; mask += mask) {
            engine_run(ROUTINE(paired_kernel_step), (x & mask ? one : zero) | (y & mask ? one << 16 : zero << 16));
        }
    }
    engine_run(ROUTINE(paired_kernel_check), chain_descend(&challenge_chain, &multiply));
    chain_walk(&challenge_chain);
}

static void start_canonical_models(void) {
    engine_run(ROUTINE(paired_canonical_start), 0);
    raise_in_each_lane(AT_PAIRED_INVERSION, AT_PAIRED_INVERSION);
    engine_run(ROUTINE(paired_canonical_finish), 0);
}

static uint32_t choose_model(unsigned lane, const field_t **imaginary) {
    engine_run(lane ? ROUTINE(candidates_from_lane_1) : ROUTINE(candidates_from_lane_0), 0);
    return canonical_choose(imaginary);
}

static void plan_response(const uint8_t *signature) {
    for (unsigned column = 0; column < 2; column++) response_plan(signature + MATRIX_OFFSET, column);
}

static void glue_into(uint32_t entry_to_lane, uint32_t response) {
    glue(response, &surface_chain);
    for (uint32_t k = 0, offset = 0; k < COUNT(paired_surface_first); k++, offset += SURFACE_REGISTERS) {
        engine_run(entry_to_lane, POINTER(0, AT_PAIRED_STACK + offset) | POINTER(1, AT_STACK + offset));
    }
}

// The first signature's response has been planned.
static void walk_surfaces(const uint8_t *second) {
    uint32_t response = response_apply();
    plan_response(second);
    glue_into(ROUTINE(entry_to_lane_0), response);
    engine_run(ROUTINE(take_other_bases), 0);
    glue_into(ROUTINE(entry_to_lane_1), response_apply());
    chain_walk(&surface_chain);
    engine_run(ROUTINE(paired_split), 0);
}

static bool absorb_first_message(uint32_t length) {
    uint32_t words[64];
    for (uint32_t piece; length; length -= piece) {
        piece = length < sizeof words ? length : sizeof words;
        if (!request_read_message(words, (piece + 3) / 4)) return false;
        shake_absorb(words, piece);
    }
    return true;
}

static unsigned judge_pair(const uint8_t *const keys[2], const uint8_t *const signatures[2], uint32_t first_length) {
    struct curve challenges[2] = {
        {AT_CHALLENGE, signatures[0][HINTS_OFFSET + 1], false},
        {AT_OTHER_KEY, signatures[1][HINTS_OFFSET + 1], false},
    };
    const field_t *imaginary;
    unsigned rule;

    if ((rule = make_given_bases(keys, signatures))) return rule;
    walk_challenges(signatures[0] + CHALLENGE_OFFSET, signatures[1] + CHALLENGE_OFFSET);
    start_canonical_models();
    plan_response(signatures[0]);
    for (unsigned k = 0; k < 2; k++) {
        engine_run(ROUTINE(copy), POINTER(0, challenges[k].place + BASIS_A) | POINTER(1, choose_model(k, &imaginary)));
    }
    if ((rule = engine_broken_rule())) return rule;

    if (!start_two_bases(challenges, RESPONSE_DOUBLINGS)) return RULE_HINT_SEARCH;
    basis_finish(challenges, 2);
    walk_surfaces(signatures[1]);
    start_canonical_models();
    if ((rule = engine_broken_rule())) return rule;

    uint32_t commitment = choose_model(0, &imaginary);
    hash_commitment(commitment, imaginary);
    if (!absorb_first_message(first_length)) return RULE_LENGTH;
    if (!hash_is(signatures[0] + CHALLENGE_OFFSET)) return RULE_HASH;
    hash_key(keys[1]);
    commitment = choose_model(1, &imaginary);
    hash_commitment(commitment, imaginary);
    request_absorb_message();
    return hash_is(signatures[1] + CHALLENGE_OFFSET) ? 0 : RULE_HASH;
}

unsigned verify_pair(void) {
    const uint8_t *keys[2], *signatures[2];
    uint32_t first_length;
    for (unsigned k = 0; k < 2; k++) {
        keys[k] = request_field(2 * k, SQISIGN_PUBLIC_KEY_BYTES);
        signatures[k] = request_field(2 * k + 1, SQISIGN_SIGNATURE_BYTES);
        if (!keys[k] || !signatures[k]) return WRONG_REQUEST;
    }
    if (!request_read_message(&first_length, 1)) return WRONG_REQUEST;
    return judge_pair(keys, signatures, first_length);
}

#endif
