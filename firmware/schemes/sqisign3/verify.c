// SQIsign 3.0 verification from key and signature to the rule that rejects.
#include "runtime/request.h"
#include "signing.h"

static const struct chain challenge_chain = CHAIN(challenge);

#if LISTS_SURFACES
static const struct chain surface_chain = LISTED_CHAIN(surface);

static void walk_surfaces(void) { chain_replay(surface_calls, COUNT(surface_calls)); }
#else
static const struct chain surface_chain = CHAIN(surface);

static void walk_surfaces(void) { chain_walk(&surface_chain); }
#endif

static struct curve given_curve(uint32_t place, const uint8_t *encoded, uint8_t hint) {
    return (struct curve){place, hint, is_zero_curve(encoded) ? ALL_LANES : 0};
}

// Leaves the commitment's coefficients at AT_CANDIDATES, and the key in the sponge.
static inline unsigned recover_commitment(const uint8_t *key, const uint8_t *signature) {
    const uint8_t *matrix = signature + MATRIX_OFFSET;
    const struct curve key_curve = given_curve(AT_KEY, key, key[CURVE_BYTES]);
    unsigned rule;

    // The soft core does its own work while the engine has long loops ahead of it.
    if (!import_curve(AT_KEY, key)) return RULE_FIELD_ELEMENT_RANGE;
    bool found = start_basis(&key_curve);
    if (found) double_key_basis();
    // The challenge's coefficient is the largest of six that include their negatives, so it is not 0.
    const struct curve curves[2] = {
        {AT_CHALLENGE, signature[HINTS_OFFSET + 1], 0},
        given_curve(AT_AUXILIARY, signature, signature[HINTS_OFFSET]),
    };
    if (!import_curve(AT_AUXILIARY, signature)) return RULE_FIELD_ELEMENT_RANGE;
    unsigned own_rule = check_matrix(matrix);
    if (own_rule || !found) engine_run(ROUTINE(curve_check), POINTER(0, AT_AUXILIARY));
    if (!own_rule && !(found && start_basis(&curves[1]))) own_rule = RULE_HINT_SEARCH;
    if (own_rule) return (rule = engine_broken_rule()) ? rule : own_rule;
    response_plan(matrix, 0);

    find_challenge_kernel(&key_curve, signature + CHALLENGE_OFFSET);
    engine_run(ROUTINE(kernel_check), challenge_descend(&challenge_chain));
    chain_walk(&challenge_chain);
    canonical_start();
    if ((rule = engine_broken_rule())) return rule;
    engine_run(ROUTINE(copy), POINTER(0, AT_CHALLENGE + BASIS_A) | POINTER(1, canonical_choose(AT_CANDIDATES)));

    if (!start_basis(&curves[0])) return RULE_HINT_SEARCH;
    double_response_bases();
    response_plan(matrix, 1);
    finish_response_bases(curves);
    glue(response_apply(), &surface_chain);
    walk_surfaces();
    engine_run(ROUTINE(split), 0);
    canonical_start();
    hash_key(key);
    return rule_at_the_end(engine_take_flags(RULE_FLAGS));
}

unsigned judge(const uint8_t *key, const uint8_t *signature) {
    const unsigned rule = recover_commitment(key, signature);
    if (rule) return rule;
    hash_commitment(AT_CANDIDATES);
    request_absorb_message();
    return hash_is(signature + CHALLENGE_OFFSET) ? 0 : RULE_HASH;
}

#ifdef SIGNS
unsigned sign_check(void) {
    const uint8_t *key = request_field(0, SQISIGN_PUBLIC_KEY_BYTES), *signature = request_field(1, SQISIGN_SIGNATURE_BYTES);
    if (!key || !signature) return WRONG_REQUEST;
    const unsigned rule = recover_commitment(key, signature);
    if (rule) return rule;
    field_t halves[2];
    export_element(canonical_choose(AT_CANDIDATES), halves);
    write_element(halves);
    return NO_OBJECTION;
}
#endif
