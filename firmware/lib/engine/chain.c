#include "chain.h"

#include "engine.h"

#define TOP(entry) ((entry) & POINTER_MASK(0))
#define PUSHED(entry) ((entry) & POINTER_MASK(1))
#define NEW_TOP(entry) ((entry) & POINTER_MASK(2))

// Runs the variant that pushes as many as it can of the `pending` lowest entries. Returns how many remain.
static inline unsigned run_pushing(const struct variants *variants, const uint32_t *entries, unsigned pending,
                                   uint32_t pointers) {
    unsigned pushed = pending < variants->most ? pending : variants->most;
    pending -= pushed;
    engine_run(variants->routines[pushed], pointers | PUSHED(entries[pending]));
    return pending;
}

void run_times(const struct variants *variants, unsigned times, uint32_t first, uint32_t later) {
    for (; times > variants->most; times -= variants->most, first = later) {
        engine_run(variants->routines[variants->most], first);
    }
    if (times) engine_run(variants->routines[times], first);
}

// Makes entry top + 1 from entry `top`.
static inline unsigned run_multiplications(const struct chain *chain, unsigned top, unsigned times, unsigned pending) {
    const uint32_t *entries = chain->entries;
    uint32_t in_place = TOP(entries[top + 1]) | NEW_TOP(entries[top + 1]);
    uint32_t pointers = TOP(entries[top]) | NEW_TOP(in_place);
    for (; times && pending && chain->multiply.most; times--, pointers = in_place) {
        pending = run_pushing(&chain->multiply, entries, pending, pointers);
    }
    run_times(&chain->multiply_alone, times, pointers, in_place);
    return pending;
}

uint32_t chain_descend(const struct chain *chain, const struct variants *multiply) {
    const uint32_t *entry = chain->entries;
    for (const uint16_t *due = chain->first; *due; due++, entry++) {
        run_times(multiply, due[0] - due[1], TOP(entry[0]) | NEW_TOP(entry[1]), TOP(entry[1]) | NEW_TOP(entry[1]));
    }
    return TOP(*entry);
}

void chain_walk(const struct chain *chain) {
    uint16_t due[ENGINE_REGISTERS / 2]; // the step at which each entry is the kernel
    unsigned top = 0;
    while ((due[top] = chain->first[top])) top++;

    for (unsigned step = 1; step <= due[0]; step++) {
        uint32_t kernel = TOP(chain->entries[top]);
#ifdef WATCHES_CHAINS
        if (!chain_reaches(step - 1, kernel)) return;
#endif
        unsigned pending = top--;
        if (due[top] == step) {
            pending = run_pushing(&chain->step, chain->entries, pending, kernel);
        } else { // a push costs least beside a multiplication, but those start from the top entry's image
            unsigned beside_multiply = (due[top] - step) * chain->multiply.most;
            if (beside_multiply > top) beside_multiply = top;
            pending = run_pushing(&chain->step_before_multiply, chain->entries + beside_multiply,
                                  pending - beside_multiply, kernel);
            pending += beside_multiply;
        }
        for (; due[top] != step; top++) {
            unsigned times = chain->splits[due[top] - step];
            due[top + 1] = (uint16_t)(due[top] - times);
            pending = run_multiplications(chain, top, times, pending);
        }
        while (pending) pending = run_pushing(&chain->push, chain->entries, pending, 0);
    }
}

void chain_replay(const uint32_t *calls, unsigned words) {
    for (const uint32_t *end = calls + words; calls != end; calls += 3) {
        engine_upper_pointers(calls[2]);
        engine_run(calls[0], calls[1]);
    }
}

void chain_finish(const struct chain *chain, unsigned top) {
    unsigned pending = run_pushing(&chain->step_before_multiply, chain->entries, top, TOP(chain->entries[top]));
    while (pending) pending = run_pushing(&chain->push, chain->entries, pending, 0);
}
