// The basis that a key's hints name, and the search for them. All of it is public.
#include "compressed.h"

enum { FIRST_SIDE = AT_SIDES, SECOND_SIDE = AT_SIDES + POINT_REGISTERS };

static uint32_t candidate_place(unsigned k) { return AT_CANDIDATES + k * POINT_REGISTERS; }

static void make_candidate(uint32_t place, uint32_t twist, unsigned number) {
    engine_offer_small(number);
    engine_run(ROUTINE(load_both), POINTER(0, AT_NUMBER));
    engine_run(ROUTINE(candidate), from_to(place, twist));
}

static void make_odd_candidate(uint32_t place, unsigned count) {
    make_candidate(place, AT_ODD_TWIST, count - (count > REPEATED_NUMBER));
}

// A bit for each candidate that is not on the curve.
static uint32_t candidates_off_curve(void) {
    engine_run(ROUTINE(candidates_submit), 0);
    raise_submitted();
    return take_non_squares();
}

// It ends with 0.
static const uint16_t *entangling_numbers(bool curve_is_square) {
    return curve_is_square ? square_curve_numbers : non_square_curve_numbers;
}

static bool find_even_hints(bool curve_is_square, hints_t *hints) {
    const uint16_t *numbers = entangling_numbers(curve_is_square);
    for (unsigned first = 0, count; numbers[first]; first += count) {
        for (count = 0; count < CANDIDATES && numbers[first + count]; count++) {
            make_candidate(candidate_place(count), AT_EVEN_TWIST, numbers[first + count]);
        }
        const uint32_t off_curve = candidates_off_curve();
        for (unsigned k = 0; k < count; k++) {
            if (off_curve >> k & 1) continue;
            const unsigned place = first + k, beyond = LISTED_HINTS + numbers[place] - numbers[LISTED_HINTS];
            *hints = (hints_t){{curve_is_square, (uint8_t)(place <= LISTED_HINTS ? place : beyond)}};
            return true;
        }
    }
    return false;
}

// The first candidate whose multiple of order 3 is finite, and the next one whose multiple is independent of that.
static bool find_odd_hints(uint32_t off_curve, hints_t *hints) {
    static const struct variants doublings = CHAIN_VARIANTS(candidates_double_routines);
    static const struct variants triplings = CHAIN_VARIANTS(candidates_triple_routines);
    _Static_assert(MULTIPLES == 3, "the first characters come with the curve's inversion");
    unsigned found = 0;
    *hints = (hints_t){0};
    for (unsigned first = 1; first <= MOST_CANDIDATES; first += MULTIPLES) {
        for (unsigned k = 0; k < CANDIDATES; k++) make_odd_candidate(candidate_place(k), first + k);
        if (first > 1) off_curve = candidates_off_curve();
        for (unsigned k = 0; k < MULTIPLES; k++) {
            const unsigned target = MULTIPLES - (mask_if_nonzero(off_curve >> k & 1) & (MULTIPLES - k)); // or the spare candidate
            engine_run(ROUTINE(other_candidate), from_to(candidate_place(k), candidate_place(target)));
        }
        run_times(&doublings, SIDH_TWO_POWER, 0, 0);
        run_times(&triplings, SIDH_THREE_POWER - 1, 0, 0);
        for (unsigned k = 0; k < MULTIPLES && first + k <= MOST_CANDIDATES; k++) {
            if (!found) engine_run(ROUTINE(copy_point), from_to(candidate_place(k), AT_FIRST_MULTIPLE));
            engine_run(ROUTINE(multiple_test), from_to(candidate_place(k), AT_FIRST_MULTIPLE));
            const uint32_t flags = engine_take_flags(FLAG(FLAG_INFINITE) | FLAG(FLAG_DIFFERENT));
            if (flags != (found ? FLAG(FLAG_DIFFERENT) : 0)) continue;
            hints->bytes[found] = (uint8_t)(first + k);
            hints->bytes[2] |= (uint8_t)((off_curve >> k & 1) << found);
            if (++found == 2) return true;
        }
    }
    return false;
}

bool find_hints(enum side order, uint32_t non_squares, hints_t *hints) {
    return order == SIDE_A ? find_even_hints(!non_squares, hints) : find_odd_hints(non_squares, hints);
}

void basis_begin(enum side order, hints_t hints) {
    if (order == SIDE_A) {
        const unsigned hint = hints.bytes[1], listed = hint < LISTED_HINTS ? hint : LISTED_HINTS;
        make_candidate(FIRST_SIDE, AT_EVEN_TWIST, entangling_numbers(hints.bytes[0] & 1)[listed] + hint - listed);
        engine_run(ROUTINE(other_candidate), from_to(FIRST_SIDE, SECOND_SIDE));
        engine_run(ROUTINE(entangled_difference), 0);
        return;
    }
    for (unsigned k = 0; k < 2; k++) {
        const uint32_t place = k ? SECOND_SIDE : FIRST_SIDE;
        make_odd_candidate(place, hints.bytes[k]);
        engine_repeat(hints.bytes[2] >> k & 1, ROUTINE(other_candidate), from_to(place, place));
    }
    engine_run(ROUTINE(difference_start), 0);
    root_begin();
}

void basis_end(enum side order) {
    if (order == SIDE_A) return;
    root_end();
    engine_run(ROUTINE(difference_root), 0);
    static const field_t zero;
    field_t part;
    engine_export(ROUTINE(export_real), AT_DENOMINATOR, &part);
    if (!field_compare(part.words, zero.words)) engine_export(ROUTINE(export_imaginary), AT_DENOMINATOR, &part);
    const uint32_t is_odd = mask_if_nonzero(part.words[0] % 2);
    engine_run((ROUTINE(difference_if_odd) & is_odd) | (ROUTINE(difference_if_even) & ~is_odd), 0);
}
