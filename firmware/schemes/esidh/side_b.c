// Side B of eSIDH, which is broken and must not protect data: 3-isogenies, then 5-isogenies.
#include "lib/exchange/exchange.h"
#include "runtime/request.h"
#include "runtime/scheme.h"

_Static_assert(SIDH_THREE_POWER >= ESIDH_FIVE_POWER, "the triplings outlast the quintuplings");

static unsigned form;

// Long division, a bit at a time. The scalar's top bits are a remainder already.
static void reduce(scalar_t *remainder, const scalar_t *scalar, const uint32_t order[ESIDH_SHORT_WORDS]) {
    const unsigned low = SIDH_B_BITS - ESIDH_REDUCED_BITS;
    uint32_t held[ESIDH_SHORT_WORDS], less[ESIDH_SHORT_WORDS];
    for (unsigned k = 0; k < ESIDH_SHORT_WORDS; k++) {
        const uint32_t *words = scalar->words + low / 32 + k;
        const unsigned bits = ESIDH_REDUCED_BITS > 32 * k ? ESIDH_REDUCED_BITS - 32 * k : 0;
        held[k] = bits ? words[0] >> low % 32 | words[1] << 1 << (31 - low % 32) : 0;
        if (bits < 32) held[k] &= (1u << bits) - 1;
    }
    for (unsigned place = low, mask = 0; place-- > 0;) {
        mask = mask > 1 ? mask / 2 : 1u << place % 32;
        uint32_t carry = (scalar->words[place / 32] & mask) != 0, borrow = 0;
#pragma GCC unroll 8
        for (unsigned k = 0; k < ESIDH_SHORT_WORDS; k++) {
            uint32_t doubled = held[k] + held[k];
            __asm__("" : "+r"(doubled)); // or the carry becomes a slow shift
            const uint32_t overflow = doubled < held[k];
            held[k] = doubled | carry;
            less[k] = held[k] - order[k] - borrow;
            borrow = (uint32_t)(held[k] < order[k]) | (held[k] - order[k] < borrow);
            carry = overflow;
        }
        const uint32_t keep = mask_if_nonzero(borrow);
#pragma GCC unroll 8
        for (unsigned k = 0; k < ESIDH_SHORT_WORDS; k++) held[k] = less[k] ^ ((less[k] ^ held[k]) & keep);
    }
    *remainder = (scalar_t){0};
    for (unsigned k = 0; k < ESIDH_SHORT_WORDS; k++) remainder->words[k] = held[k];
}

static void kernels_from_two_ladders(enum purpose purpose, const scalar_t *scalar) {
    scalar_t halves[2];
    for (unsigned k = 0; k < 2; k++) reduce(&halves[k], scalar, short_orders + k * ESIDH_SHORT_WORDS);
    if (purpose == FOR_KEY) engine_run(ROUTINE(generate_b), 0);
    engine_run(purpose == FOR_KEY ? ROUTINE(short_start_key) : ROUTINE(short_start_secret), 0);
    run_parallel_ladders(halves, short_exchanges, 2, ESIDH_SHORT_BITS, ROUTINE(short_step));
    engine_run(ROUTINE(short_finish), 0);
    if (purpose == FOR_KEY) return;
    engine_repeat(ESIDH_FIVE_POWER, ROUTINE(clear_both), 0);
    engine_repeat(SIDH_THREE_POWER - ESIDH_FIVE_POWER, ROUTINE(clear_threes), 0);
}

static void kernels_from_one_ladder(enum purpose purpose, const scalar_t *scalar) {
    run_ladder_b(purpose, scalar);
    engine_run(ROUTINE(copy_kernel), 0);
    engine_repeat(ESIDH_FIVE_POWER, ROUTINE(clear_fives), 0);
}

void walk_side_b(enum purpose purpose, const scalar_t *scalar) {
    static const struct chain threes[] = {SIDE_CHAIN(b, key, 0), SIDE_CHAIN(b, secret, KEY_POINTS)};
    static const struct chain fives[] = {SIDE_CHAIN(c, key, 0), SIDE_CHAIN(c, secret, KEY_POINTS)};
    const unsigned carried = purpose == FOR_KEY ? KEY_POINTS : 0;
    if (form == FORM_PARALLEL || (form == FORM_CRT && purpose == FOR_KEY)) kernels_from_two_ladders(purpose, scalar);
    else kernels_from_one_ladder(purpose, scalar);
    walk_from(&threes[purpose], carried + 1);
    chain_finish(&threes[purpose], carried + 1);
    walk_from(&fives[purpose], carried);
    engine_run(purpose == FOR_KEY ? ROUTINE(c_finish_key) : ROUTINE(c_finish_secret), 0);
}

// The form follows the request's other fields.
static bool take_form(unsigned field) {
    const uint8_t *given = request_field(field, 1);
    return given && (form = *given) < ESIDH_FORMS;
}

static unsigned keygen_a(void) { return sidh_keygen(SIDE_A); }
static unsigned agree_a(void) { return sidh_agree(SIDE_A); }
static unsigned keygen_b(void) { return take_form(1) ? sidh_keygen(SIDE_B) : WRONG_REQUEST; }
static unsigned agree_b(void) { return take_form(2) ? sidh_agree(SIDE_B) : WRONG_REQUEST; }

const struct handler scheme_handlers[] = {
    {OP_SIDH_KEYGEN_A, OUTPUT, SECRET, keygen_a},
    {OP_SIDH_KEYGEN_B, OUTPUT, SECRET, keygen_b},
    {OP_SIDH_AGREE_A, OUTPUT, SECRET, agree_a},
    {OP_SIDH_AGREE_B, OUTPUT, SECRET, agree_b},
    {0},
};
