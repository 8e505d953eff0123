// What the one-dimensional formats share. A function that returns false has noted the rule that rejects.
// Arguments of type uint32_t are registers of the engine; isolane/microcode/onedim/layout.py gives their layouts.
#ifndef ONEDIM_H
#define ONEDIM_H

#include "lib/engine/chain.h"
#include "lib/verifier/verifier.h"

// Runs ROUTINE(routine), with up to four registers as its pointers.
#define RUN(routine, ...) run_on(ROUTINE(routine), (const uint32_t[4]){__VA_ARGS__})

static inline uint32_t pointers_to(const uint32_t places[4]) {
    return POINTER(0, places[0]) | POINTER(1, places[1]) | POINTER(2, places[2]) | POINTER(3, places[3]);
}

static inline void run_on(uint32_t routine, const uint32_t places[4]) { engine_run(routine, pointers_to(places)); }

// The point of a walk in an entry of the stack, that walk's curve, and its kernel's point of order 2.
#define ENTRY(entry, walk) (AT_STACK + (entry) * ENTRY_REGISTERS + (walk) * POINT_REGISTERS)
#define CURVE(walk) (AT_CURVES + (walk) * CURVE_REGISTERS)
#define ORDER_TWO(walk) (AT_ORDER_TWO + (walk) * POINT_REGISTERS)
#define KEPT(number) (AT_KEPT + (number) * POINT_REGISTERS)

// rules.c
bool require(bool condition, unsigned rule);
bool checks_pass(void); // waits for the engine
bool answer(unsigned flag); // waits for the engine, and lowers the flag
bool accepts(const uint8_t *key, const uint8_t *signature); // each family has its own
field_t scalar_from(const uint8_t *bytes, unsigned length);

// elements.c
bool import_element(uint32_t place, const uint8_t *encoded);
void start_affine(uint32_t point, uint32_t other); // queues it
bool make_affine(uint32_t point, uint32_t other); // returns whether the first one's Z was a square, and notes no rule
bool take_root(uint32_t radicand, unsigned rule); // into AT_ROOT, with the sign that the format prescribes

// points.c. The first five write to their first argument.
void double_point(uint32_t to, uint32_t from, uint32_t curve, unsigned times);
void multiply(uint32_t to, uint32_t point, uint32_t curve, const uint32_t *scalar, unsigned bits);
void add_multiple(uint32_t to, uint32_t basis, bool exchanged, const uint32_t *scalar, unsigned bits); // P + [s]Q
void continue_sum(uint32_t to, uint32_t curve, const uint32_t *scalar, unsigned bits); // after ROUTINE(sum_start)
// Tries the candidates from *next on, below `count`, and leaves *next behind the one that it takes.
bool first_on_curve(uint32_t to, void (*propose)(uint32_t trial, unsigned number), unsigned *next, unsigned count);
bool complete_basis(uint32_t basis); // makes P and Q affine, and chooses P - Q
void make_coefficient_affine(uint32_t curve);
bool normalise(uint32_t curve, uint32_t point);
void start_invariant(uint32_t curve); // queues j into AT_SPARE
void hash_invariant(void); // starts the sponge on that j and the message

// walks.c
struct walkers {
    struct chain chain; // without `first`
    uint32_t doubling;
    unsigned count;
};
#define ANY_CHAIN(name) {CHAIN_ROUTINES(name), 0, name##_splits, stack_entries}

// Whether a walk's first kernel may lie over (0, 0), where the way back of the walk before it lies.
enum opening { OPENED, FORWARD, FIRST_ANY_WAY };

// From the points of order 2^order in an entry to those of order 4^fours, in the next.
void make_generators(const struct walkers *walkers, unsigned entry, unsigned order, unsigned fours);
// Fills `first` and the stack for a chain whose generator is in `entry`. Returns the first kernel's entry.
unsigned descend(struct chain *chain, uint16_t *first, unsigned entry, unsigned steps);
// So many 4-isogenies from the generators in `entry`, carrying all below it.
bool take_fours(const struct walkers *walkers, unsigned entry, unsigned fours, enum opening opening);
// So many 2-isogenies along the points of order 2^order in `entry`, carrying these and all below.
bool walk(const struct walkers *walkers, unsigned entry, unsigned order, unsigned steps, enum opening opening);

#endif
