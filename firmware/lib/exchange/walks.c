// The ladders to the kernel points, and side A's isogeny.
#include "exchange.h"

struct table {
    unsigned start, rows; // for a ladder's first steps
};

static const struct chain chains[] = {SIDE_CHAIN(a, key, 0), SIDE_CHAIN(a, secret, KEY_POINTS)};
static const struct table tables[2][2] = {{{TABLE_A_START, TABLE_A_ROWS}, {TABLE_B_START, TABLE_B_ROWS}}};

// Takes the bits from `from` up to `to`, and copies the sum so far to `result`. Each step also doubles the point
// behind `doubled`, unless that is 0.
static void run_ladder(const struct table *table, const scalar_t *scalar, unsigned from, unsigned to,
                       uint32_t doubled, uint32_t result) {
    const uint32_t *words = scalar->words + from / 32;
    for (unsigned k = 0; 32 * k < to - from; k++) {
        engine_command(COMMAND_SCALAR, k, words[k] >> from % 32 | words[k + 1] << 1 << (31 - from % 32));
    }
    engine_command(COMMAND_LADDER, 2 * (table->start + from), to - from - 1);

    unsigned table_end = to < table->rows ? to : table->rows;
    unsigned fixed = table_end > from ? table_end - from : 0;
    engine_ladder_steps(fixed, doubled ? ROUTINE(ladder_fixed_doubling) : ROUTINE(ladder_fixed), doubled);
    engine_ladder_steps(to - from - fixed, doubled ? ROUTINE(ladder_plain_doubling) : ROUTINE(ladder_plain), doubled);
    engine_ladder_steps(1, ROUTINE(ladder_finish), result);
}

void walk_side_a(enum purpose purpose, const scalar_t *scalar) {
    const struct chain *chain = &chains[purpose];
    const struct table *table = &tables[purpose][SIDE_A];
    unsigned top = (purpose == FOR_KEY ? KEY_POINTS : 0) + SIDH_TWO_POWER % 2, bits_done = 0;
    uint32_t multiple = 0;
    if (purpose == FOR_KEY) engine_run(ROUTINE(generate_a), 0);
    engine_run(ROUTINE(ladder_start), 0);
    if (USE_EARLY_MULTIPLE) {
        top++;
        multiple = chain->entries[top] & POINTER_MASK(0);
        bits_done = 2 * (chain->first[top] + 1u); // the multiple's order is 2^bits_done
        run_ladder(table, scalar, 0, bits_done, 0, multiple);
    }
    run_ladder(table, scalar, bits_done, SIDH_A_BITS, multiple, POINTER(0, AT_KERNEL));
    if (SIDH_TWO_POWER % 2) engine_run(ROUTINE(double_kernel), 0);
    walk_from(chain, top);
    engine_run(purpose == FOR_KEY ? ROUTINE(a_finish_key) : ROUTINE(a_finish_secret), 0);
}

void run_ladder_b(enum purpose purpose, const scalar_t *scalar) {
    if (purpose == FOR_KEY) engine_run(ROUTINE(generate_b), 0);
    engine_run(ROUTINE(ladder_start), 0);
    run_ladder(&tables[purpose][SIDE_B], scalar, 0, SIDH_B_BITS, 0, POINTER(0, AT_KERNEL));
}
