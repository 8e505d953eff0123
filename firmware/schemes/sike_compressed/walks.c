// Ladders, chains and their duals.
#include "compressed.h"

enum { ODD_END = SIDH_TWO_POWER % 2 }; // side A's last step has degree 2

static const struct chain chains[2][3] = {
    [SIDE_A] = {SIDE_CHAIN(a, key, KEY_POINTS), SIDE_CHAIN(a, secret, KEY_POINTS)},
    [SIDE_B] = {SIDE_CHAIN(b, key, KEY_POINTS - 1), SIDE_CHAIN(b, secret, KEY_POINTS), SIDE_CHAIN(b, check, KEY_POINTS - 1)},
};
static const unsigned steps[] = {[SIDE_A] = (SIDH_TWO_POWER + 1) / 2, [SIDE_B] = SIDH_THREE_POWER};

// The steps, counted from 0, whose duals a key's chain keeps. No step has one while `end` is 0.
static struct {
    enum side side;
    unsigned first, end;
} window;

static uint32_t dual_place(unsigned number) { return AT_STACK + (KEY_STACK + number) * POINT_REGISTERS; }

// A dual of degree 3 is known only after its step.
bool chain_reaches(unsigned steps_done, uint32_t kernel) {
    if (!window.end) return true;
    const unsigned known = steps_done + (window.side == SIDE_A);
    if (known > window.first && known <= window.end) {
        const uint32_t source = window.side == SIDE_A ? kernel : POINTER(0, AT_CARRIED);
        engine_run(ROUTINE(copy_point), source | POINTER(1, dual_place(known - 1 - window.first)));
    }
    return known < window.end;
}

// Takes the bits from `from` up to `to`, and copies the sum so far to `result`. Each step also doubles the point
// behind `doubled`, unless that is 0.
static void take_bits(const residue_t *scalar, unsigned from, unsigned to, uint32_t doubled, uint32_t result) {
    for (unsigned k = 0, word = from / 32; 32 * k < to - from; k++, word++) {
        const uint32_t above = word + 1 < RESIDUE_WORDS ? scalar->words[word + 1] : 0;
        engine_command(COMMAND_SCALAR, k, scalar->words[word] >> from % 32 | above << 1 << (31 - from % 32));
    }
    engine_command(COMMAND_LADDER, 0, to - from - 1);
    engine_ladder_steps(to - from, doubled ? ROUTINE(ladder_plain_doubling) : ROUTINE(ladder_plain), doubled);
    engine_ladder_steps(1, ROUTINE(ladder_finish), result);
}

void run_ladder(const residue_t *scalar, unsigned bits) { take_bits(scalar, 0, bits, 0, POINTER(0, AT_KERNEL)); }

// Side A's first multiple is computed beside the ladder: see microcode/sidh/ladder.py.
void make_secret_kernel(enum side side, const residue_t *scalar) {
    engine_run(side == SIDE_A ? ROUTINE(generate_a) : ROUTINE(generate_b), 0);
    engine_run(ROUTINE(ladder_start), 0);
    if (side == SIDE_B) {
        run_ladder(scalar, SIDH_B_BITS);
        return;
    }
    const uint32_t multiple = POINTER(0, AT_KERNEL + (ODD_END + 1) * POINT_REGISTERS);
    const unsigned order_bits = 2 * (a_key_first[ODD_END + 1] + 1u);
    take_bits(scalar, 0, order_bits, 0, multiple);
    take_bits(scalar, order_bits, SIDH_A_BITS, multiple, POINTER(0, AT_KERNEL));
}

void walk_chain(enum side side, enum chain_kind kind) {
    if (side == SIDE_A) engine_repeat(ODD_END, ROUTINE(double_point), from_to(AT_KERNEL, AT_KERNEL + POINT_REGISTERS));
    walk_from(&chains[side][kind], side == SIDE_A ? ODD_END + (kind == KEY_CHAIN) : kind != SECRET_CHAIN);
    chain_reaches(steps[side] - 1, POINTER(0, AT_KERNEL));
    engine_run(side == SIDE_A ? ROUTINE(a_finish) : ROUTINE(b_finish), 0);
    if (side == SIDE_B) chain_reaches(steps[side], 0);
}

static void walk_window(enum side side, const residue_t *scalar, unsigned first, unsigned end) {
    make_secret_kernel(side, scalar);
    engine_run(ROUTINE(copy_point), from_to(AT_KERNEL, AT_KEPT));
    fetch_row(ROUTINE(fetch), ROW_OUTSIDE_KERNEL, AT_CARRIED); // `generate_b` has made its Z 1
    window.side = side, window.first = first, window.end = end;
    walk_chain(side, KEY_CHAIN);
    window.end = 0;
}

unsigned walk_key_chain(enum side side, const residue_t *scalar) {
    const unsigned lacking = steps[side] > KEPT_DUALS ? steps[side] - KEPT_DUALS : 0;
    walk_window(side, scalar, lacking, steps[side]);
    return lacking;
}

static void pull_back(enum side side, unsigned count) {
    while (count--) engine_run(side == SIDE_A ? ROUTINE(dual_four) : ROUTINE(dual_three), POINTER(0, dual_place(count)));
}

void pull_back_sides(enum side side, const residue_t *scalar, unsigned lacking) {
    unsigned count = steps[side] - lacking;
    if (side == SIDE_A && ODD_END) engine_run(ROUTINE(dual_two), POINTER(0, dual_place(--count)));
    pull_back(side, count);
    if (!lacking) return;
    walk_window(side, scalar, 0, lacking);
    pull_back(side, lacking);
}
