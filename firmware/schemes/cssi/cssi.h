// The search for an isogeny, on toy instances. All of it is public.
#ifndef CSSI_H
#define CSSI_H

#include "lib/engine/engine.h"

enum { CURVE_WORDS = 2 * HALF_BYTES / 4, ROOTS_BYTES = ROOTS * ROOT_VALUES * 2 * HALF_BYTES };

// A j-invariant, as it is encoded.
typedef struct {
    uint32_t words[CURVE_WORDS];
} curve_t;

// leaves.c. A leaf's number is its root's, times 2^depth, plus its scalar.
bool take_roots(const uint8_t roots[ROOTS_BYTES], unsigned depth); // false unless all coordinates are below p
void walk_to_leaves(const uint32_t leaves[LANES], curve_t curves[LANES]);

#endif
