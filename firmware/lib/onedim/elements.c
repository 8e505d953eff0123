// Decoding, inverses and square roots in F_p^2.
#include "lib/powers/powers.h"
#include "onedim.h"

#define CHARACTERS (FLAG(FLAG_FIRST_NON_SQUARE) | FLAG(FLAG_SECOND_NON_SQUARE))

bool import_element(uint32_t place, const uint8_t *encoded) {
    return require(engine_import_encoded(place, encoded, SQISIGN_FIELD_BYTES), RULE_FIELD_ELEMENT_RANGE);
}

void start_affine(uint32_t point, uint32_t other) {
    RUN(affine_start, point, other);
    RAISE(quarter_runs);
    RUN(affine_finish, point, other);
}

bool make_affine(uint32_t point, uint32_t other) {
    engine_take_flags(CHARACTERS);
    start_affine(point, other);
    return !answer(FLAG_FIRST_NON_SQUARE);
}

bool take_root(uint32_t radicand, unsigned rule) {
    RUN(root_start, radicand);
    bool real = engine_take_flags(FLAG(FLAG_YES) | CHARACTERS) & FLAG(FLAG_YES);
    RAISE(quarter_runs);
    engine_run(real ? ROUTINE(root_of_real) : ROUTINE(root_of_complex), POINTER(0, radicand));
    RAISE(quarter_runs);
    RUN(root_finish, radicand);
    if (answer(FLAG_YES)) return true;
    bool upwards = real || (ROOT_FOLLOWS_IMAGINARY_PART && !answer(FLAG_SECOND_NON_SQUARE));
    RUN(root_turn, radicand, upwards ? AT_PLUS_I : AT_MINUS_I);
    return require(answer(FLAG_YES), rule);
}
