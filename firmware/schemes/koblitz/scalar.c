// From a scalar to a short r0 + r1 tau that acts alike on the group.
#include "koblitz.h"

bool scalar_in_range(const uint32_t scalar[SCALAR_WORDS]) {
    static const uint32_t order[SCALAR_WORDS] = GROUP_ORDER;
    uint32_t any = 0, borrow = 0;
    for (unsigned k = 0; k < SCALAR_WORDS; k++) {
        any |= scalar[k];
        borrow = (scalar[k] < order[k]) | (scalar[k] - order[k] < borrow);
    }
    return borrow & (any != 0);
}

// Adds factor times `count` words to as many of the sum, and returns the carry.
static uint32_t add_multiple(uint32_t *sum, const uint32_t *words, unsigned count, uint32_t factor) {
    uint32_t carry = 0;
    for (unsigned k = 0; k < count; k++) {
        const uint64_t total = (uint64_t)words[k] * factor + sum[k] + carry;
        sum[k] = (uint32_t)total;
        carry = (uint32_t)(total >> 32);
    }
    return carry;
}

void scalar_reduce(io_t *reduced, const uint32_t scalar[SCALAR_WORDS]) {
    static const uint32_t reciprocal[2][HALF_WORDS] = RECIPROCAL, annihilator[2][REDUCED_WORDS] = ANNIHILATOR;
    static const uint32_t minus_annihilator[2][2][REDUCED_WORDS] = MINUS_ANNIHILATOR;
    *reduced = (io_t){0};
    for (unsigned k = 0; k < REDUCED_WORDS; k++) reduced->halves[0][k] = scalar[k];

    // The result fits REDUCED_WORDS, so the quotient's higher words do not matter.
    for (unsigned part = 0; part < 2; part++) {
        uint32_t product[SCALAR_WORDS + HALF_WORDS] = {[SCALAR_WORDS - 1] = 1u << 31}; // a half, to round
        for (unsigned k = 0; k < HALF_WORDS; k++) {
            if (!reciprocal[part][k]) continue;
            product[SCALAR_WORDS + k] = add_multiple(product + k, scalar, SCALAR_WORDS, reciprocal[part][k]);
        }
        const uint32_t *quotient = product + SCALAR_WORDS;
        for (unsigned half = 0; half < 2; half++) {
            for (unsigned k = 0; k < REDUCED_WORDS; k++) {
                add_multiple(reduced->halves[half] + k, minus_annihilator[half][part], REDUCED_WORDS - k, quotient[k]);
            }
        }
    }

    // The recoder needs an odd r0.
    uint32_t is_even = ~reduced->halves[0][0] & 1;
    __asm__("" : "+r"(is_even)); // so that the compiler cannot branch on it
    for (unsigned half = 0; half < 2; half++) add_multiple(reduced->halves[half], annihilator[half], REDUCED_WORDS, is_even);
}
