// Random points, by the projective Elligator [CCCDRS19].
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
    engine_run(ROUTINE(any_point), 0);
}

void sample_points(bool one_sided, bool on_twist) {
    draw();
    engine_run(ROUTINE(elligator_is_special), 0);
    run_with_swap(ROUTINE(elligator_points),
                  mask_if_flagged(FLAG_ANSWER));
    RAISE(character_runs);
    engine_run(ROUTINE(is_not_square), 0);
    run_with_swap(one_sided ? ROUTINE(order_one_point) : ROUTINE(order_two_points),
                  mask_if_flagged(FLAG_ANSWER) ^ on_twist);
}
