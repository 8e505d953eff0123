// The basis that a hint selects.
#include "twodim.h"

// What stands in for h = 0, or 0 if there is none. Two candidates share each exponentiation.
static uint32_t search_h(uint32_t place, bool odd) {
    static const uint32_t trials[2] = {POINTER(1, AT_TRIAL), POINTER(1, AT_OTHER_TRIAL)};
    const uint16_t *candidates = odd ? odd_hint_candidates : even_hint_candidates;
    unsigned count = odd ? COUNT(odd_hint_candidates) : COUNT(even_hint_candidates);
    for (unsigned next = 0; next < count; next += 2) {
        uint32_t h[2] = {candidates[next], candidates[next + 1 < count ? next + 1 : next]};
        for (unsigned k = 0; k < 2; k++) {
            engine_offer_small(h[k]);
            engine_run(odd ? ROUTINE(try_odd) : ROUTINE(try_even), POINTER(0, place) | trials[k]);
        }
        raise_to_quarter_power(AT_TRIAL, AT_OTHER_TRIAL);
        for (unsigned k = 0; k < 2; k++) {
            engine_run(ROUTINE(is_non_square), trials[k]);
            if (engine_answers_yes() == odd) return h[k];
        }
    }
    return 0;
}

bool basis_start(struct curve *curve) {
    uint32_t basis = POINTER(0, curve->place), h = curve->hint / 2;
    bool odd = curve->hint % 2;
    engine_run(ROUTINE(curve_check), basis);
    curve->is_zero = engine_answers_yes();
    if (curve->is_zero) {
        engine_run(ROUTINE(start_fixed), basis);
        return true;
    }
    if (!h && !(h = search_h(curve->place, odd))) return false;
    engine_offer_small(h);
    engine_run(odd ? ROUTINE(start_odd) : ROUTINE(start_even), basis);
    return true;
}

static void raise_all(const struct curve *curves, unsigned count) {
#ifdef VERIFIES_PAIRS
    if (count == 4) {
        uint32_t all = POINTER(0, curves[0].place) | POINTER(1, curves[1].place) | POINTER(2, curves[2].place) |
                       POINTER(3, curves[3].place);
        engine_run(ROUTINE(powers_to_lanes), all);
        raise_in_each_lane(AT_PAIRED_STACK, AT_PAIRED_STACK + 2);
        engine_run(ROUTINE(powers_from_lanes), all);
        return;
    }
#endif
    raise_to_quarter_power(curves[0].place, curves[count - 1].place);
}

void basis_finish(const struct curve *curves, unsigned count) {
    bool real_radicand[4];
    for (unsigned k = 0; k < count; k++) {
        engine_run(ROUTINE(difference_start), POINTER(0, curves[k].place));
        real_radicand[k] = engine_answers_yes();
    }
    raise_all(curves, count);
    for (unsigned k = 0; k < count; k++) {
        engine_run(real_radicand[k] ? ROUTINE(root_of_real) : ROUTINE(root_of_complex), POINTER(0, curves[k].place));
    }
    raise_all(curves, count);
    for (unsigned k = 0; k < count; k++) {
        uint32_t basis = POINTER(0, curves[k].place);
        engine_run(ROUTINE(root_finish), basis);
        engine_run(ROUTINE(difference_finish),
                   basis | (engine_answers_yes() ? POINTER(1, AT_ONE) : POINTER(1, AT_MINUS_I)));
        if (curves[k].is_zero) engine_run(ROUTINE(exchange_q), basis);
    }
}
