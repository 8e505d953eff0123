// Bases by search, among x = 1 + ki.
#include "sqisign1.h"

// A generator's multiples of order 2 and 3.
#define OF_PRIME_ORDER(point, k) ENTRY(1 + 2 * (point) + (k), 0)

void triple_point(uint32_t to, uint32_t from, unsigned times) {
    RUN(copy_point, to, from);
    engine_repeat(times, ROUTINE(triple_point), pointers_to((const uint32_t[]){to, to, 0, AT_BASES}));
}

static void propose_any(uint32_t trial, unsigned k) {
    engine_offer_small(k);
    RUN(propose, trial, AT_ONE, AT_ONE, AT_BASES);
}

static void propose_non_square(uint32_t trial, unsigned number) { propose_any(trial, non_square_candidates[number]); }

static void clear_cofactor(uint32_t point, bool with_threes) {
    multiply(point, point, AT_BASES, cofactor_words, COFACTOR_BITS);
    if (!with_threes) triple_point(point, point, SQISIGN_THREE_POWER);
}

static bool is_neutral(uint32_t point) {
    RUN(is_neutral, point);
    return answer(FLAG_YES);
}

// P if `second` is 0; else Q, which shares no subgroup with P.
static bool find_generator(unsigned second, bool with_threes, unsigned *k) {
    const uint32_t point = AT_BASES + (second ? BASIS_Q : BASIS_P);
    const uint32_t two = OF_PRIME_ORDER(second, 0), three = OF_PRIME_ORDER(second, 1);
    while (first_on_curve(point, propose_any, k, SQISIGN_SEARCH_LIMIT + 1)) {
        clear_cofactor(point, with_threes);
        double_point(two, point, AT_BASES, SQISIGN_TWO_POWER - 1);
        if (with_threes) {
            triple_point(two, two, SQISIGN_THREE_POWER - 1);
            double_point(three, two, AT_BASES, 1);
            triple_point(two, two, 1);
        }
        // Only a curve with (p + 1)^2 points can carry a valid signature, so no other is searched to the limit.
        double_point(AT_SPARE, two, AT_BASES, 1);
        if (!require(is_neutral(AT_SPARE), RULE_NOT_SUPERSINGULAR)) return false;
        for (unsigned prime = 0; prime <= with_threes; prime++) {
            RUN(is_neutral, OF_PRIME_ORDER(second, prime));
            if (second) RUN(have_same_x, OF_PRIME_ORDER(0, prime), OF_PRIME_ORDER(1, prime));
        }
        if (!answer(FLAG_YES)) return true;
    }
    return false;
}

bool find_basis(bool with_threes) {
    unsigned k = 1;
    return find_generator(0, with_threes, &k) && find_generator(1, with_threes, &k) && complete_basis(AT_BASES);
}

bool find_second_point(void) {
    unsigned next = 0;
    if (!first_on_curve(AT_BASES + BASIS_Q, propose_non_square, &next, COUNT(non_square_candidates))) return false;
    clear_cofactor(AT_BASES + BASIS_Q, false);
    return complete_basis(AT_BASES);
}
