// Four logarithms side by side. microcode/logarithms.py describes the ROM's blocks. Every digit takes equally long.
#include "compressed.h"

enum { VALUES = 4, BLOCK_ROWS = 4, LARGEST_DIGIT = 4, DIGITS_PER_WORD = 8 };
enum { MOST_DIGITS = SIDH_TWO_POWER / DIGIT_PLACES_2 > SIDH_THREE_POWER / DIGIT_PLACES_3 ? SIDH_TWO_POWER / DIGIT_PLACES_2
                                                                                         : SIDH_THREE_POWER / DIGIT_PLACES_3 };
_Static_assert(ROW_ONE == 0, "a digit of zero masks its row's number");

struct group {
    uint16_t degree, exponent, places, base; // a digit has so many places, and so this base
    uint16_t place_up;                       // the routine that raises to the degree
    struct variants digit_up;                // and those for powers of the base
    uint16_t first_row;
    const uint8_t *splits;
    const uint32_t *offset;
};

static const struct group groups[] = {
    [SIDE_A] = {2, SIDH_TWO_POWER, DIGIT_PLACES_2, 8, ROUTINE(square_values), CHAIN_VARIANTS(even_digit_up_routines),
                ROW_DIGITS_2, digit_splits_2, digit_offset_2},
    [SIDE_B] = {3, SIDH_THREE_POWER, DIGIT_PLACES_3, 9, ROUTINE(cube_values), CHAIN_VARIANTS(odd_digit_up_routines),
                ROW_DIGITS_3, digit_splits_3, digit_offset_3},
};

// One digit of each logarithm, as the flags of `compare_digits`.
typedef union {
    uint32_t flags;
    uint8_t of[VALUES];
} digits_t;

#define POSITIVE(size) {-1, size, LARGEST_DIGIT + size, ROUTINE(fetch)}
#define NEGATIVE(size) {-1, size, LARGEST_DIGIT - size, ROUTINE(fetch_conjugate)}
static const struct digit {
    int8_t nonzero; // a mask
    uint8_t size, lifted; // the second is the digit plus LARGEST_DIGIT
    _Alignas(4) uint16_t fetch;
} by_flags[256] = {
    [0x00] = {0, 0, LARGEST_DIGIT, ROUTINE(fetch)},
    [0x01] = POSITIVE(1), [0x02] = POSITIVE(2), [0x04] = POSITIVE(3), [0x08] = POSITIVE(4), [0x88] = POSITIVE(4),
    [0x10] = NEGATIVE(1), [0x20] = NEGATIVE(2), [0x40] = NEGATIVE(3), [0x80] = NEGATIVE(4),
};

// To the degree, so many times.
static void raise_by_places(const struct group *group, unsigned places, uint32_t source, uint32_t target) {
    run_times(&group->digit_up, places / group->places, from_to(source, target), from_to(target, target));
    engine_repeat(places % group->places, group->place_up, from_to(target, target));
}

static void read_digits(uint32_t place, digits_t *digits) {
    engine_run(ROUTINE(compare_digits), POINTER(0, place));
    digits->flags = engine_take_flags(~0u);
}

static inline void take_out(unsigned block_row, const digits_t *digits, uint32_t place) {
#pragma GCC unroll 4
    for (unsigned k = 0; k < VALUES; k++) {
        const struct digit *digit = &by_flags[digits->of[k]];
        fetch_row(digit->fetch, (block_row - 1 + digit->size) & (uint32_t)digit->nonzero, AT_ROWS + 2 * k);
    }
    engine_run(ROUTINE(take_out_digits), from_to(place, place));
}

// The values at `place` have `count` digits. It uses the registers above them.
static void solve(const struct group *group, uint32_t place, unsigned count, digits_t *digits) {
    while (count > 1) {
        const unsigned later = group->splits[count];
        run_times(&group->digit_up, later, from_to(place, place + VALUES), from_to(place + VALUES, place + VALUES));
        solve(group, place + VALUES, count - later, digits);
        for (; count > later; count--) take_out(group->first_row + BLOCK_ROWS * count, digits++, place);
    }
    read_digits(place, digits);
}

static uint32_t lifted(const digits_t *digits, unsigned k) { return by_flags[digits->of[k]].lifted; }

void find_logarithms(enum side order, residue_t logarithms[VALUES]) {
    static digits_t digits[MOST_DIGITS];
    digits_t lowest = {0};
    const struct group *group = &groups[order], *cofactor = &groups[other_side(order)];
    const unsigned count = group->exponent / group->places, rest = group->exponent % group->places;
    for (unsigned k = 0; k < BLOCK_ROWS; k++) fetch_row(ROUTINE(fetch), group->first_row + BLOCK_ROWS + k, AT_LEAVES + 2 * k);
    raise_by_places(cofactor, cofactor->exponent, AT_LOGARITHMS, AT_LOGARITHMS);
    if (rest) {
        raise_by_places(group, group->exponent - rest, AT_LOGARITHMS, AT_LOGARITHMS + VALUES);
        read_digits(AT_LOGARITHMS + VALUES, &lowest);
        take_out(group->first_row, &lowest, AT_LOGARITHMS);
    }
    solve(group, AT_LOGARITHMS, count, digits);

    uint32_t lowest_base = 1;
    for (unsigned k = 0; k < rest; k++) lowest_base *= group->degree;
    residue_t offset;
    residue_read(&offset, (const uint8_t *)group->offset, sizeof offset);
    for (unsigned k = 0; k < VALUES; k++) {
        logarithms[k] = (residue_t){0};
        for (uint32_t place = count, word = 0, scale = 1; place-- > 0;) {
            word = word * group->base + lifted(&digits[place], k), scale *= group->base;
            if (place % DIGITS_PER_WORD == 0) residue_scale(&logarithms[k], scale, word), word = 0, scale = 1;
        }
        residue_scale(&logarithms[k], lowest_base, lifted(&lowest, k) * lowest_base / group->base);
        residue_add(order, &logarithms[k], &offset);
    }
}
