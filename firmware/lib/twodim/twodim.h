// The phases that SQIsign 2.0 and 3.0 share.
#ifndef TWODIM_H
#define TWODIM_H

#include "lib/engine/chain.h"
#include "lib/engine/power.h"
#include "lib/verifier/verifier.h"

struct curve {
    uint32_t place; // of its basis in the engine
    uint32_t hint;
    bool is_zero; // A = 0, which has a fixed basis
};

static inline bool engine_answers_yes(void) { return engine_take_flags(FLAG(FLAG_ANSWER)) != 0; }

// False if a coordinate is not below p.
static inline bool import_curve(uint32_t place, const uint8_t *encoded) {
    return engine_import_encoded(place + BASIS_A, encoded, SQISIGN_FIELD_BYTES);
}

// basis.c
bool basis_start(struct curve *curve); // false if the search for a hint fails; leaves the cofactor to be cleared
// The chosen difference, on one or two curves, or on four in a build that verifies pairs.
void basis_finish(const struct curve *curves, unsigned count);

// challenge.c. Leaves P + [challenge]Q of the key's basis at the bottom of the stack.
void challenge_kernel(const uint8_t *encoded);
uint32_t challenge_descend(const struct chain *chain); // chain_descend, on the key's curve

// response.c
void response_plan(const uint8_t *matrix, unsigned column); // the soft core alone; do it while the engine is busy
uint32_t response_apply(void); // returns pointers 0 and 1 to P' and Q'
uint32_t response_neighbours(void); // pointers 2 and 3 to P' + P and Q' + P, after response_apply

// gluing.c. From P' and Q' to the first descent of `chain` on the stack, with the images of T1 and T2 at the bottom.
void glue(uint32_t response, const struct chain *chain);

#endif
