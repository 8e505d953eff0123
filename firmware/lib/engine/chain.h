// Traverses the strategy of an isogeny chain. isolane/compiler/planner.py explains the terms and plans the tables.
#ifndef CHAIN_H
#define CHAIN_H

#include <stdbool.h>
#include <stdint.h>

// One routine for each count from 1 to `most`: of the points that it pushes, or of the times that it does its work.
struct variants {
    const uint16_t *routines;
    unsigned most;
};

struct chain {
    struct variants step, step_before_multiply, multiply, push, multiply_alone;
    const uint16_t *first; // ends with 0
    const uint16_t *splits;
    const uint32_t *entries; // the pointer to each stack entry, in all four bytes
};

#define CHAIN_VARIANTS(table) {table, sizeof table / sizeof *table - 1}

// From the tables that the compiler has written for this name.
#define CHAIN_ROUTINES(name)                                                                    \
    CHAIN_VARIANTS(name##_step_routines), CHAIN_VARIANTS(name##_step_before_multiply_routines), \
        CHAIN_VARIANTS(name##_multiply_routines), CHAIN_VARIANTS(name##_push_routines),         \
        CHAIN_VARIANTS(name##_multiply_alone_routines)
#define CHAIN(name) {CHAIN_ROUTINES(name), name##_first, name##_splits, name##_entries}

// A chain that isolane/microcode/listed_chain.py has planned has its first descent, and then a list of calls.
#define LISTED_CHAIN(name) {.first = name##_first, .entries = name##_entries}

// In place of chain_walk. A call is three words: the entry, pointers 0 to 3, and pointers 4 to 7.
void chain_replay(const uint32_t *calls, unsigned words);

// Does the variants' work so many times. Only the first routine gets the pointers `first`.
void run_times(const struct variants *variants, unsigned times, uint32_t first, uint32_t later);

// Fills the stack from its bottom entry with these multiplications. Returns a pointer 0 to the first kernel.
uint32_t chain_descend(const struct chain *chain, const struct variants *multiply);

// The stack holds the first descent. Runs the steps until its bottom entry is the next kernel.
void chain_walk(const struct chain *chain);

// A family that defines WATCHES_CHAINS supplies this, and chain_walk calls it ahead of each step. False ends the walk.
bool chain_reaches(unsigned steps_done, uint32_t kernel);

// That last step, from entry `top`. It pushes the entries below, at least one, and leaves the codomain.
void chain_finish(const struct chain *chain, unsigned top);

#endif
