// A leaf in each lane.
#include "cssi.h"
#include "lib/engine/chain.h"

_Static_assert(LANES <= 4, "a command has a byte for each lane");

static unsigned depth;
static uint16_t first_descent[MOST_DEPTH / 2 + 1];
static const struct chain chain = {CHAIN_ROUTINES(walk), first_descent, walk_splits, walk_entries};

bool take_roots(const uint8_t roots[ROOTS_BYTES], unsigned steps) {
    // The steps have degree 4. For an odd depth the kernel point is carried to a last one of degree 2.
    uint16_t *due = first_descent;
    if ((depth = steps) % 2) *due++ = (uint16_t)(depth / 2);
    for (*due = (uint16_t)(depth / 2 - 1); *due; due++) due[1] = *due - walk_splits[*due];
    for (unsigned k = 0; k < ROOTS * ROOT_VALUES; k++) {
        if (!engine_import_encoded(AT_ROOTS + 2 * k, roots + 2 * HALF_BYTES * k, HALF_BYTES)) return false;
    }
    return true;
}

// The ladder exchanges its points where a bit of the scalar differs from the one before.
static void run_ladders(const uint32_t leaves[LANES]) {
    uint32_t roots = 0, swaps[LANES];
    for (unsigned lane = 0; lane < LANES; lane++) {
        const uint32_t scalar = leaves[lane] & ((1u << depth) - 1);
        roots |= leaves[lane] >> depth << 8 * lane;
        swaps[lane] = scalar ^ scalar << 1;
    }
    engine_run(ROUTINE(choose_root), roots);
    for (uint32_t place = 0, bytes = 0; place <= depth; place++) {
        if (place % 8 == 0) {
            bytes = 0;
            for (unsigned lane = 0; lane < LANES; lane++) bytes |= (swaps[lane] >> place & 0xff) << 8 * lane;
        }
        engine_run(place < depth ? ROUTINE(ladder_step) : ROUTINE(ladder_finish), bytes >> place % 8);
    }
}

void walk_to_leaves(const uint32_t leaves[LANES], curve_t curves[LANES]) {
    const unsigned is_odd = depth % 2;
    struct chain above = chain;
    above.first += is_odd, above.entries += is_odd;
    run_ladders(leaves);
    engine_repeat(is_odd, ROUTINE(double_kernel), 0);
    chain_descend(&above, &chain.multiply_alone);
    chain_walk(&chain);
    engine_run(is_odd ? ROUTINE(last_two) : ROUTINE(last_four), 0);
    engine_run(ROUTINE(divide), 0);
    for (unsigned k = 0; k < 2 * LANES; k++) {
        field_t half;
        engine_export(exports[k], 0, &half);
        for (unsigned word = 0; word < CURVE_WORDS / 2; word++) curves[k / 2].words[k % 2 * CURVE_WORDS / 2 + word] = half.words[word];
    }
}
