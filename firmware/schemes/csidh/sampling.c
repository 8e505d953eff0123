// Random points, by the projective Elligator.
#include "csidh.h"
#include "lib/powers/powers.h"
#include "runtime/shake.h"

// A number below p / 2. The few that Elligator excludes give the neutral element, which costs a round and no more.
static void draw(void) {
    field_t value = {0};
    shake_squeeze(value.words, CSIDH_RANDOM_BYTES);
    engine_import(AT_RANDOM, &value, &value);
}

void sample_any_point(void) {
    draw();
    engine_run(RUN_ANY_POINT, 0);
}

void sample_points(bool one_sided, bool on_twist) {
    draw();
    engine_run(RUN_ELLIGATOR_IS_SPECIAL, 0);
    run_with_swap(RUN_ELLIGATOR_POINTS, mask_if_flagged(FLAG_ANSWER));
    RAISE(character_runs);
    engine_run(RUN_IS_NOT_SQUARE, 0);
    run_with_swap(one_sided ? RUN_ORDER_ONE_POINT : RUN_ORDER_TWO_POINTS, mask_if_flagged(FLAG_ANSWER) ^ on_twist);
}
