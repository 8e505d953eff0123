// Walks of 2-isogenies, several of them in lock step.
#include "onedim.h"

#define MOST_ENTRIES COUNT(stack_entries)

static uint32_t from_to(unsigned from, unsigned to) { return POINTER(0, ENTRY(from, 0)) | POINTER(2, ENTRY(to, 0)); }

void make_generators(const struct walkers *walkers, unsigned entry, unsigned order, unsigned fours) {
    unsigned doublings = order - 2 * fours;
    uint32_t first = from_to(entry, entry + 1), later = from_to(entry + 1, entry + 1);
    run_times(&walkers->chain.multiply_alone, doublings / 2, first, later);
    if (doublings % 2) engine_run(walkers->doubling, doublings > 1 ? later : first);
    for (unsigned k = 0; !doublings && k < walkers->count; k++) RUN(copy_point, ENTRY(entry + 1, k), ENTRY(entry, k));
}

// `first` holds the entries up to `entry`.
static unsigned descend_further(const struct chain *chain, uint16_t *first, unsigned entry) {
    struct chain rest = *chain;
    rest.first += entry;
    rest.entries += entry;
    for (; first[entry]; entry++) first[entry + 1] = (uint16_t)(first[entry] - chain->splits[first[entry]]);
    chain_descend(&rest, &chain->multiply_alone);
    return entry;
}

unsigned descend(struct chain *chain, uint16_t *first, unsigned entry, unsigned steps) {
    chain->first = first;
    for (unsigned k = 0; k <= entry; k++) first[k] = (uint16_t)(steps - 1);
    return descend_further(chain, first, entry);
}

// One step of one walk, apart from the chain's routines.
static void step_alone(uint32_t push, uint32_t step, unsigned walk, unsigned kernel) {
    for (unsigned k = 0; k < kernel; k++) {
        run_on(push, (const uint32_t[]){ENTRY(k, walk), ENTRY(kernel, walk), ENTRY(k, walk), CURVE(walk)});
    }
    run_on(step, (const uint32_t[]){CURVE(walk), ENTRY(kernel, walk), 0, CURVE(walk)});
}

// Checks the first kernels, which are in entry `top`. The chain's formulas fail over (0, 0), so that step is made here.
static bool open_walks(const struct walkers *walkers, const struct chain *chain, uint16_t *first, unsigned top,
                       enum opening opening) {
    bool special = false;
    for (unsigned k = 0; k < walkers->count; k++) {
        RUN(find_order_two, ORDER_TWO(k), ENTRY(top, k), 0, CURVE(k));
        if (k == 0 && opening == FIRST_ANY_WAY) special = answer(FLAG_YES);
    }
    if (!checks_pass() || !require(!answer(FLAG_YES), RULE_BACKTRACKING)) return false;
    if (special) {
        step_alone(ROUTINE(special_push), ROUTINE(special_step), 0, top);
        for (unsigned k = 1; k < walkers->count; k++) step_alone(ROUTINE(four_push), ROUTINE(four_step), k, top);
        for (unsigned k = 0; k < top; k++) first[k]--;
        descend_further(chain, first, top - 1);
    }
    return true;
}

bool take_fours(const struct walkers *walkers, unsigned entry, unsigned fours, enum opening opening) {
    uint16_t first[MOST_ENTRIES];
    struct chain chain = walkers->chain;
    unsigned top = descend(&chain, first, entry, fours);
    if (opening != OPENED && !open_walks(walkers, &chain, first, top, opening)) return false;
    chain_walk(&chain);
    chain_finish(&chain, entry);
    return true;
}

bool walk(const struct walkers *walkers, unsigned entry, unsigned order, unsigned steps, enum opening opening) {
    for (unsigned fours; steps >= 2; order -= 2 * fours, steps -= 2 * fours, opening = OPENED) {
        unsigned due = (order - 1) / 2;
        fours = due - walkers->chain.splits[due] + 1;
        if (fours > steps / 2) fours = steps / 2;
        make_generators(walkers, entry, order, fours);
        if (!take_fours(walkers, entry + 1, fours, opening)) return false;
    }
    for (unsigned k = 0; steps && k < walkers->count; k++) {
        double_point(ENTRY(entry + 1, k), ENTRY(entry, k), CURVE(k), order - 1);
        step_alone(ROUTINE(two_push), ROUTINE(two_step), k, entry + 1);
    }
    return true;
}
