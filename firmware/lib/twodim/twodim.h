// The phases that SQIsign 2.0 and 3.0 share.
#ifndef TWODIM_H
#define TWODIM_H

#include "lib/engine/chain.h"
#include "lib/engine/lanes.h"
#include "lib/engine/power.h"
#include "lib/verifier/verifier.h"

#ifdef GROUP_SIZE
#define EITHER_VARIANTS(table) \
    (group_lanes ? &(struct variants)CHAIN_VARIANTS(group_##table) : &(struct variants)CHAIN_VARIANTS(table))
#else
#define EITHER_VARIANTS(table) (&(struct variants)CHAIN_VARIANTS(table))
#endif

struct curve {
    uint32_t place; // of its basis in the engine
    uint32_t hint;
    lanes_t zero; // where A = 0, which has a fixed basis
};

static inline bool engine_answers_yes(void) { return engine_take_flags(FLAG(FLAG_ANSWER)) != 0; }

static inline lanes_t lanes_that_answer_yes(void) {
    uint32_t taken[MOST_JOBS];
    engine_take_each(FLAG(FLAG_ANSWER), taken);
    return lanes_with(taken, FLAG(FLAG_ANSWER));
}

// A signer has these two, which leave no trace of a value.
bool import_secret(uint32_t place, const uint8_t *encoded);
void select_translation(unsigned point, uint32_t flags); // replaces a point's translation if the flags say X = ±Z

// False if a coordinate is not below p.
static inline bool import_curve(uint32_t place, const uint8_t *encoded) {
#ifdef SIGNS
    return import_secret(place + BASIS_A, encoded);
#else
    return engine_import_encoded(place + BASIS_A, encoded, SQISIGN_FIELD_BYTES);
#endif
}

// basis.c
// The starting points on these lanes, with the cofactor still to be cleared. False if the search for a hint fails.
// All lanes must be in use, and hold the curve at `common`.
bool basis_start(const struct curve *curve, lanes_t lanes, uint32_t common);
void basis_finish(const struct curve *curves, unsigned count); // the chosen difference, on one or two curves

#ifdef SMALL_HINTS
static inline bool has_known_sum(const struct curve *curve) {
    return !curve->zero && curve->hint - FIRST_SMALL_HINT < SMALL_HINTS;
}

// The starting points' sum, in the place of Q. Where it is not known, that gets some other point.
static inline void basis_start_sum(const struct curve *curve) {
    engine_load(AT_H, sum_factors + 2 * FIELD_WORDS * (has_known_sum(curve) ? curve->hint - FIRST_SMALL_HINT : 0));
    engine_run(ROUTINE(start_sum), POINTER(0, curve->place));
}
#endif

// challenge.c. Leaves P + [challenge]Q of the key's basis at the bottom of the stack.
void challenge_kernel(const uint8_t *encoded);
void challenge_ladder_start(const uint8_t *encoded); // its parts: the scalar,
void challenge_ladder_finish(unsigned steps_left); // and what follows the first steps
uint32_t challenge_descend(const struct chain *chain); // chain_descend, on the key's curve

// response.c
void response_plan(const uint8_t *matrix, unsigned column); // the soft core alone; do it while the engine is busy
uint32_t response_apply(void); // returns pointers 0 and 1 to P' and Q'
uint32_t response_neighbours(void); // pointers 2 and 3 to P' + P and Q' + P, after response_apply

// gluing.c. From P' and Q' to the first descent of `chain` on the stack, with the images of T1 and T2 at the bottom.
void glue(uint32_t response, const struct chain *chain);

#endif
