// Multiples of points, searches, bases and the normal form of a curve.
#include "lib/powers/powers.h"
#include "onedim.h"
#include "runtime/request.h"
#include "runtime/shake.h"

void double_point(uint32_t to, uint32_t from, uint32_t curve, unsigned times) {
    RUN(copy_point, to, from);
    engine_repeat(times, ROUTINE(double_point), pointers_to((const uint32_t[]){to, to, 0, curve}));
}

static void run_ladder(uint32_t to, uint32_t step, uint32_t curve, unsigned bits) {
    engine_ladder_steps(bits, step, POINTER(3, curve));
    engine_ladder_steps(1, ROUTINE(ladder_finish), 0);
    RUN(copy_point, to, AT_LADDER_LOW);
}

void multiply(uint32_t to, uint32_t point, uint32_t curve, const uint32_t *scalar, unsigned bits) {
    RUN(multiple_start, point);
    engine_ladder_start(scalar, bits, true);
    run_ladder(to, ROUTINE(multiple_step), curve, bits);
}

void continue_sum(uint32_t to, uint32_t curve, const uint32_t *scalar, unsigned bits) {
    engine_ladder_start(scalar, bits, false);
    run_ladder(to, ROUTINE(sum_step), curve, bits);
}

void add_multiple(uint32_t to, uint32_t basis, bool exchanged, const uint32_t *scalar, unsigned bits) {
    RUN(sum_start, basis + (exchanged ? BASIS_Q : BASIS_P), basis + (exchanged ? BASIS_P : BASIS_Q),
        basis + BASIS_DIFFERENCE);
    continue_sum(to, basis, scalar, bits);
}

// Two candidates share each exponentiation.
bool first_on_curve(uint32_t to, void (*propose)(uint32_t trial, unsigned number), unsigned *next, unsigned count) {
    const uint32_t trials[2] = {AT_TRIALS, AT_TRIALS + TRIAL_REGISTERS};
    const uint32_t off_curve[2] = {FLAG(FLAG_FIRST_NON_SQUARE), FLAG(FLAG_SECOND_NON_SQUARE)};
    while (*next < count) {
        for (unsigned k = 0; k < 2; k++) propose(trials[k], *next + k < count ? *next + k : *next);
        engine_take_flags(off_curve[0] | off_curve[1]);
        RUN(character_start, trials[0] + TRIAL_TEST, trials[1] + TRIAL_TEST);
        RAISE(quarter_runs);
        RUN(character_finish, 0);
        uint32_t flags = engine_take_flags(off_curve[0] | off_curve[1]);
        for (unsigned k = 0; k < 2; k++) {
            ++*next;
            if (flags & off_curve[k]) continue;
            RUN(copy_point, to, trials[k]);
            return true;
        }
    }
    return require(false, RULE_SEARCH);
}

bool complete_basis(uint32_t basis) {
    RUN(difference_check, basis);
    start_affine(basis + BASIS_P, basis + BASIS_Q);
    RUN(difference_start, basis, AT_SPARE);
    if (!checks_pass() || !take_root(AT_SPARE, RULE_DIFFERENCE)) return false;
    RUN(difference_finish, basis);
    return true;
}

void make_coefficient_affine(uint32_t curve) {
    RUN(coefficient_fraction, AT_SPARE, curve);
    start_affine(AT_SPARE, AT_SPARE);
    RUN(make_curve, curve, AT_SPARE);
}

// The real parts count first.
static bool is_less(uint32_t place, uint32_t other) {
    int order = 0;
    for (unsigned half = 0; half < 2 && !order; half++) {
        field_t parts[2];
        engine_export(half ? ROUTINE(export_imaginary) : ROUTINE(export_real), place, &parts[0]);
        engine_export(half ? ROUTINE(export_imaginary) : ROUTINE(export_real), other, &parts[1]);
        order = field_compare(parts[0].words, parts[1].words);
    }
    return order < 0;
}

bool normalise(uint32_t curve, uint32_t point) {
    make_coefficient_affine(curve);
    RUN(normal_start, curve);
    if (!checks_pass() || !take_root(AT_SQUARES, RULE_NO_NORMAL_FORM)) return false;
    RUN(normal_fraction, curve);
    start_affine(AT_SQUARES, AT_SQUARES);
    RUN(normal_squares, curve);
    uint32_t least = AT_SQUARES;
    for (uint32_t place = least + POINT_REGISTERS; place < AT_SQUARES + 3 * POINT_REGISTERS; place += POINT_REGISTERS) {
        if (is_less(place, least)) least = place;
    }
    if (!take_root(least, RULE_NO_NORMAL_FORM)) return false;
    RUN(normal_move, curve, point);
    RUN(make_curve, curve, AT_ROOT);
    return true;
}

void start_invariant(uint32_t curve) {
    RUN(invariant_fraction, AT_SPARE, curve);
    start_affine(AT_SPARE, AT_SPARE);
}

void hash_invariant(void) {
    shake_init();
    absorb_element(AT_SPARE);
    request_absorb_message();
}
