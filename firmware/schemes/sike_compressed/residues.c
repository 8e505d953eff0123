// Arithmetic modulo 2^e and 3^e, in a time that does not depend on the values.
#include "compressed.h"
#include "runtime/memory.h"

#define EACH_WORD(k) _Pragma("GCC unroll 12") for (unsigned k = 0; k < RESIDUE_WORDS; k++)

void residue_read(residue_t *value, const uint8_t *bytes, size_t length) {
    *value = (residue_t){0};
    memcpy(value->words, bytes, length);
}

void residue_keep_bits(residue_t *value, unsigned bits) {
    for (unsigned k = bits / 32; k < RESIDUE_WORDS; k++) value->words[k] &= k == bits / 32 ? (1u << bits % 32) - 1 : 0;
}

void residue_scale(residue_t *value, uint32_t factor, uint32_t addend) {
    EACH_WORD(k) {
        const uint64_t total = (uint64_t)value->words[k] * factor + addend;
        value->words[k] = (uint32_t)total;
        addend = (uint32_t)(total >> 32);
    }
}

unsigned residue_remainder(enum side side, const residue_t *value) {
    uint32_t sum = 0; // 2^16 is 1 modulo 3
    EACH_WORD(k) sum += (value->words[k] & 0xffff) + (value->words[k] >> 16);
    return side == SIDE_A ? value->words[0] % 2 : sum % 3;
}

// Returns the borrow.
static uint32_t subtract(uint32_t *difference, const uint32_t *first, const uint32_t *second) {
    uint32_t borrow = 0;
    EACH_WORD(k) {
        const uint32_t a = first[k], b = second[k];
        difference[k] = a - b - borrow;
        borrow = (a < b) | (a - b < borrow);
    }
    return borrow;
}

// On side B the value is below twice the order, which fits its words.
static void finish(enum side side, residue_t *result, const uint32_t *value) {
    if (side == SIDE_A) {
        EACH_WORD(k) result->words[k] = value[k] & even_mask[k];
        return;
    }
    uint32_t less[RESIDUE_WORDS];
    const uint32_t is_below = mask_if_nonzero(subtract(less, value, odd_order));
    EACH_WORD(k) result->words[k] = less[k] ^ ((less[k] ^ value[k]) & is_below);
}

void residue_add(enum side side, residue_t *sum, const residue_t *addend) {
    uint32_t carry = 0;
    EACH_WORD(k) {
        const uint64_t total = (uint64_t)sum->words[k] + addend->words[k] + carry;
        sum->words[k] = (uint32_t)total;
        carry = (uint32_t)(total >> 32);
    }
    finish(side, sum, sum->words);
}

void residue_negate(enum side side, residue_t *value) {
    static const residue_t zero;
    subtract(value->words, side == SIDE_A ? zero.words : odd_order, value->words);
    finish(side, value, value->words);
}

// From the lowest word of the first factor up, with Montgomery's reduction on side B.
static void multiply(enum side side, residue_t *product, const uint32_t *first, const uint32_t *second) {
    uint32_t sum[RESIDUE_WORDS] = {0}, low_words[RESIDUE_WORDS];
    for (unsigned row = 0; row < RESIDUE_WORDS; row++) {
        uint32_t top = 0, carry = 0;
        EACH_WORD(k) {
            const uint64_t total = (uint64_t)first[row] * second[k] + sum[k] + top;
            sum[k] = (uint32_t)total;
            top = (uint32_t)(total >> 32);
        }
        if (side == SIDE_B) {
            const uint32_t quotient = sum[0] * ODD_ORDER_FACTOR;
            EACH_WORD(k) {
                const uint64_t total = (uint64_t)quotient * odd_order[k] + sum[k] + carry;
                sum[k] = (uint32_t)total;
                carry = (uint32_t)(total >> 32);
            }
        }
        low_words[row] = sum[0];
        EACH_WORD(k) sum[k] = k + 1 < RESIDUE_WORDS ? sum[k + 1] : top + carry;
    }
    if (side == SIDE_B) EACH_WORD(k) low_words[k] = sum[k];
    finish(side, product, low_words);
}

void residue_multiply(enum side side, residue_t *product, const residue_t *first, const residue_t *second) {
    multiply(side, product, first->words, second->words);
}

void residue_reduce(enum side side, residue_t *value) {
    if (side == SIDE_A) finish(side, value, value->words);
    else multiply(side, value, value->words, odd_radix);
}

void residue_times_radix(enum side side, residue_t *value) {
    if (side == SIDE_B) multiply(side, value, value->words, odd_radix_squared);
}

// Modulo SMALL_ORDER, a power of 3 within 31 bits: value / 2^32, for a value below 2^32 times that power.
static uint32_t small_reduced(uint64_t value) {
    const uint32_t high = (uint32_t)((value + (uint64_t)((uint32_t)value * SMALL_ORDER_FACTOR) * SMALL_ORDER) >> 32);
    return high - (SMALL_ORDER & mask_if_nonzero(high >= SMALL_ORDER));
}

// R^2 / unit modulo SMALL_ORDER, as below but in single words.
static uint32_t small_reciprocal(const residue_t *unit) {
    uint32_t small = 0;
    EACH_WORD(k) small = small_reduced((uint64_t)small + unit->words[k]);
    uint32_t inverse = small;
    for (unsigned right = 1; right < SMALL_ORDER_PLACES; right *= 2) {
        const uint32_t twice_one = 2 * (uint32_t)((1ull << 32) % SMALL_ORDER) + SMALL_ORDER;
        inverse = small_reduced((uint64_t)inverse * (twice_one - small_reduced((uint64_t)inverse * small)));
    }
    return small_reduced((uint64_t)inverse * SMALL_ORDER_RADIX);
}

// By Newton's method: each round squares the error. A unit is its own inverse modulo 8, and modulo 3.
void residue_reciprocal(enum side side, residue_t *reciprocal, const residue_t *unit) {
    static const residue_t plain_one = {{1}};
    residue_t one = plain_one, error, term;
    if (side == SIDE_B) memcpy(&one, odd_radix, sizeof one);
    *reciprocal = side == SIDE_A ? *unit : (residue_t){{small_reciprocal(unit)}};
    residue_multiply(side, &error, unit, reciprocal);
    residue_negate(side, &error);
    residue_add(side, &error, &one);
    const unsigned wanted = side == SIDE_A ? SIDH_TWO_POWER : SIDH_THREE_POWER;
    for (unsigned right = side == SIDE_A ? 3 : SMALL_ORDER_PLACES; right < wanted; right *= 2) {
        residue_multiply(side, &term, reciprocal, &error);
        residue_add(side, reciprocal, &term);
        if (2 * right < wanted) residue_multiply(side, &error, &error, &error);
    }
    residue_multiply(side, reciprocal, reciprocal, &plain_one);
}
