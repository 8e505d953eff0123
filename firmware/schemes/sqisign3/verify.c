// SQIsign 3.0 verification from key and signature to the rule that rejects.
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/shake.h"
#include "sqisign3.h"

static const struct chain challenge_chain = CHAIN(challenge), surface_chain = CHAIN(surface);

bool start_basis(struct curve *curve) {
    if (!basis_start(curve)) return false;
    if (!curve->is_zero) engine_run(ROUTINE(clear_cofactor), POINTER(0, curve->place));
    return true;
}

static void double_basis(uint32_t place, unsigned times) {
    engine_repeat(times / BASIS_RUN, ROUTINE(double_basis_run), POINTER(0, place));
    engine_repeat(times % BASIS_RUN, ROUTINE(double_basis), POINTER(0, place));
}

static void walk_challenge(const uint8_t *encoded) {
    challenge_kernel(encoded);
    engine_run(ROUTINE(kernel_check), challenge_descend(&challenge_chain));
    chain_walk(&challenge_chain);
}

// Leaves the commitment's null point at the bottom of the stack.
static void walk_surfaces(uint32_t response) {
    glue(response, &surface_chain);
    chain_walk(&surface_chain);
    engine_run(ROUTINE(split), 0);
}

void hash_key(const uint8_t *key) {
    shake_init();
    shake_absorb("SQI", 3);
    shake_absorb(key, SQISIGN_PUBLIC_KEY_BYTES);
}

void hash_commitment(uint32_t commitment, const field_t *imaginary) {
    field_t real;
    engine_export(ROUTINE(export_real), commitment, &real);
    shake_absorb(real.words, SQISIGN_FIELD_BYTES);
    shake_absorb(imaginary->words, SQISIGN_FIELD_BYTES);
}

bool hash_is(const uint8_t *challenge) {
    uint8_t digest[SQISIGN_CHALLENGE_BYTES];
    shake_finish();
    shake_squeeze(digest, sizeof digest);
    return memcmp(digest, challenge, sizeof digest) == 0;
}

unsigned judge(const uint8_t *key, const uint8_t *signature) {
    const uint8_t *matrix = signature + MATRIX_OFFSET;
    struct curve given[2] = {{AT_KEY, key[CURVE_BYTES], false}, {AT_AUXILIARY, signature[HINTS_OFFSET], false}};
    struct curve challenge = {AT_CHALLENGE, signature[HINTS_OFFSET + 1], false};
    const field_t *imaginary;
    unsigned rule;

    // The soft core does its own work while the engine has long loops ahead of it.
    if (!import_curve(AT_KEY, key)) return RULE_FIELD_ELEMENT_RANGE;
    bool found = start_basis(&given[0]);
    if (found) double_basis(AT_KEY, KEY_DOUBLINGS - RESPONSE_DOUBLINGS);
    if (!import_curve(AT_AUXILIARY, signature)) return RULE_FIELD_ELEMENT_RANGE;
    unsigned matrix_rule = check_matrix(matrix);
    found = found && start_basis(&given[1]);
    if ((rule = engine_broken_rule()) || (rule = matrix_rule)) return rule;
    if (!found) return RULE_HINT_SEARCH;
    engine_repeat(RESPONSE_DOUBLINGS / 2, ROUTINE(quadruple_two_bases), POINTER(0, AT_KEY) | POINTER(1, AT_AUXILIARY));
    hash_key(key);
    basis_finish(given, 2);

    walk_challenge(signature + CHALLENGE_OFFSET);
    canonical_start();
    response_plan(matrix, 0);
    response_plan(matrix, 1);
    engine_run(ROUTINE(copy), POINTER(0, AT_CHALLENGE + BASIS_A) | POINTER(1, canonical_choose(&imaginary)));
    if ((rule = engine_broken_rule())) return rule;

    if (!start_basis(&challenge)) return RULE_HINT_SEARCH;
    double_basis(AT_CHALLENGE, RESPONSE_DOUBLINGS);
    basis_finish(&challenge, 1);
    walk_surfaces(response_apply());

    canonical_start();
    uint32_t commitment = canonical_choose(&imaginary);
    // A failed splitting also leaves the coefficient undefined; that is not the cause.
    bool undefined = engine_take_flags(FLAG(RULE_CHALLENGE_CURVE));
    if ((rule = engine_broken_rule())) return rule;
    if (undefined) return RULE_SINGULAR_FACTOR;
    hash_commitment(commitment, imaginary);
    request_absorb_message();
    return hash_is(signature + CHALLENGE_OFFSET) ? 0 : RULE_HASH;
}
