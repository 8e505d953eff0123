// The parts from which the four formats over 5 * 2^248 - 1 are made.
#ifndef SQISIGN1D_H
#define SQISIGN1D_H

#include "lib/onedim/onedim.h"

#define CHALLENGE_DOUBLINGS (SQISIGN_TWO_POWER - SQISIGN_CHALLENGE_STEPS)

bool basis_from_root(uint32_t basis, uint32_t root);

// After start_invariant: the point of order 2^f on this curve that the message selects.
bool challenge_point(uint32_t to, uint32_t curve);

#endif
