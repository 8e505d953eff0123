// The signer's two kinds of (2,2)-chain. The first curve is at AT_CHALLENGE and the second at AT_AUXILIARY, as in a
// verification. isolane/schemes/sqisign3/microcode/carrying.py says how points are carried.
#include "signing.h"

#ifdef SIGNS

#define SCALAR_WORDS(bits) (((bits) + 31) / 32)
#define COLUMN_WORDS(bits) (1 + 2 * SCALAR_WORDS(bits)) // whether P and Q exchange their roles, and two scalars
#define MATRIX_BYTES(bits) (2 * 4 * COLUMN_WORDS(bits))
#define CARRYING(name) {CHAIN_ROUTINES(carrying), name##_first, carrying_splits, carrying_entries}

static const struct chain translation_chain = CARRYING(translation);
static const struct chain response_chain = CARRYING(response);

void select_translation(unsigned point, uint32_t flags) {
    const uint32_t at = POINTER(0, AT_TRANSLATIONS + point * TRANSLATION_REGISTERS);
    run_swapping(ROUTINE(gluing_select_translation), at | POINTER(1, AT_MINUS_ONE), flags >> (FLAG_X_IS_MINUS_Z + point));
    run_swapping(ROUTINE(gluing_select_translation), at | POINTER(1, AT_ONE), flags >> (FLAG_X_IS_Z + point));
}

// From the triple at AT_KEY to the bottom of the stack.
static void ladder(const uint32_t *scalar, unsigned bits) {
    engine_ladder_start(scalar, bits, false);
    engine_run(ROUTINE(kernel_start), 0);
    challenge_ladder_finish(bits);
}

// On the second curve's basis, into the two columns. Each is [2t + 1](P + [s]Q), for its scalars s and t.
static void apply_matrix(const uint32_t *column, unsigned bits) {
    const uint32_t p = AT_AUXILIARY + BASIS_P, q = AT_AUXILIARY + BASIS_Q;
    copy_point(AT_KEY + BASIS_A, AT_AUXILIARY + BASIS_A);
    for (unsigned j = 0; j < 2; j++, column += COLUMN_WORDS(bits)) {
        select_point(AT_KEY + BASIS_P, p, q, column[0]);
        select_point(AT_KEY + BASIS_Q, q, p, column[0]);
        copy_point(AT_KEY + BASIS_DIFFERENCE, AT_AUXILIARY + BASIS_DIFFERENCE);
        ladder(column + 1, bits);
        engine_run(ROUTINE(odd_multiples_start), 0);
        ladder(column + 1 + SCALAR_WORDS(bits), bits - 1);
        copy_point(j ? AT_COLUMN_1 : AT_COLUMN_0, AT_STACK);
    }
}

// Carries the first curve's basis to AT_FACTORS. Pointers 0 and 1 of `kernel` name the kernel's parts on that curve.
// Returns the rule that is broken, if any.
static unsigned carry(uint32_t kernel, const struct chain *chain) {
    static const uint32_t carried[CARRIED_ENTRIES] = {
        POINTER(1, AT_CHALLENGE + BASIS_P) | POINTER(2, AT_CHALLENGE + BASIS_Q),
        POINTER(1, AT_CHALLENGE + BASIS_DIFFERENCE) | POINTER(2, AT_CHALLENGE + BASIS_DIFFERENCE),
    };
    glue(kernel, &(struct chain){.first = chain->first + CARRIED_ENTRIES});
    engine_run(ROUTINE(carried_factors), 0);
    for (unsigned k = 0; k < CARRIED_ENTRIES; k++) {
        for (unsigned twice = 0; twice < 2; twice++) {
            const uint32_t pairs = POINTER(0, AT_CARRIED_PAIRS + twice * KEPT_MULTIPLE_DIFFERENCES);
            engine_run(ROUTINE(carried_pairs), pairs | carried[k]);
            engine_run(ROUTINE(gluing_theta), pairs);
        }
        engine_run(ROUTINE(gluing_image), POINTER(0, AT_CARRIED_PAIRS) | (carrying_entries[k] & POINTER_MASK(1)));
    }
    chain_walk(chain);
    engine_run(ROUTINE(split_carrying), 0);
    engine_run(carrying_push_routines[CARRIED_ENTRIES], carrying_entries[0] & POINTER_MASK(1));
    for (unsigned k = 0; k < CARRIED_ENTRIES; k++) {
        const uint32_t points = AT_FACTORS + (1 + 2 * k) * POINT_REGISTERS;
        engine_run(ROUTINE(split_points), (carrying_entries[k] & POINTER_MASK(0)) | POINTER(1, points));
    }
    return engine_broken_rule();
}

// Answers with a factor's canonical model and the basis on it. Which of the six models that is must stay secret.
// It is cold so that its loops stay loops: a flex build's RAM is nearly full.
__attribute__((cold)) static void write_factor(unsigned factor) {
    const uint32_t null_point = AT_FACTORS + factor * FACTOR_REGISTERS, points = null_point + POINT_REGISTERS;
    union {
        field_t halves[2];
        uint32_t words[2 * FIELD_WORDS]; // as one number, in which the imaginary part counts first
    } best, rival;
    copy_point(AT_STACK, null_point);
    engine_run(ROUTINE(model_rows), 0);
    canonical_start();
    export_element(AT_CANDIDATES, best.halves);
    for (unsigned k = 1; k < CANDIDATE_COUNT; k++) {
        export_element(AT_CANDIDATES + 2 * k, rival.halves);
        const uint32_t is_larger = mask_if_below(best.words, rival.words, COUNT(best.words));
        for (unsigned w = 0; w < COUNT(best.words); w++) best.words[w] ^= (best.words[w] ^ rival.words[w]) & is_larger;
        select_point(AT_MODEL_ROWS, AT_MODEL_ROWS, AT_MODEL_ROWS + k * POINT_REGISTERS, is_larger);
    }
    write_element(best.halves);
    for (unsigned k = 0; k < 3; k++) engine_run(ROUTINE(model_point), POINTER(0, points + k * POINT_REGISTERS));
    write_abscissas(points, 3);
}

static bool import_marked(uint32_t basis, const uint8_t *encoded) {
    if (!import_curve(basis, encoded)) return false;
    engine_run(ROUTINE(curve_check), POINTER(0, basis));
    return import_triple(&TRIPLE_OF(basis), encoded + CURVE_BYTES);
}

// Takes both curves, and applies the matrix.
static unsigned receive(unsigned bits) {
    const uint32_t *matrix = (const uint32_t *)request_field(0, MATRIX_BYTES(bits));
    const uint8_t *curves = request_field(1, 2 * MARKED_BYTES);
    if (!matrix || !curves) return WRONG_REQUEST;
    if (!import_marked(AT_AUXILIARY, curves + MARKED_BYTES)) return RULE_FIELD_ELEMENT_RANGE;
    apply_matrix(matrix, bits);
    return import_marked(AT_CHALLENGE, curves) ? NO_OBJECTION : RULE_FIELD_ELEMENT_RANGE;
}

// Both curves are E0, so the columns serve as points of the first.
unsigned sign_translate(void) {
    unsigned rule = receive(SQISIGN_TWO_POWER);
    if (!rule) rule = carry(POINTER(0, AT_COLUMN_0) | POINTER(1, AT_COLUMN_1), &translation_chain);
    if (!rule) write_factor(1);
    return rule;
}

unsigned sign_respond(void) {
    unsigned rule = receive(SQISIGN_MATRIX_BITS);
    if (rule) return rule;
    copy_point(AT_AUXILIARY + BASIS_P, AT_COLUMN_0);
    copy_point(AT_AUXILIARY + BASIS_Q, AT_COLUMN_1);
    rule = carry(POINTER(0, AT_CHALLENGE + BASIS_P) | POINTER(1, AT_CHALLENGE + BASIS_Q), &response_chain);
    for (unsigned factor = 0; !rule && factor < 2; factor++) write_factor(factor);
    return rule;
}
#endif
