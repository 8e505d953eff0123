// The parts from which the four formats over 5 * 2^248 - 1 are made.
#ifndef SQISIGN1D_H
#define SQISIGN1D_H

#include "lib/onedim/onedim.h"

#define CHALLENGE_DOUBLINGS (SQISIGN_TWO_POWER - SQISIGN_CHALLENGE_STEPS)

// Initialisers of a struct walkers. In the parallel formats the challenge walks beside the blocks, and ends first.
#define ALL_WALKS {ANY_CHAIN(all), ROUTINE(all_double), SQISIGN_PARALLEL ? SQISIGN_BLOCKS + 1 : 1}
#define BLOCK_WALKS {ANY_CHAIN(blocks), ROUTINE(blocks_double), SQISIGN_BLOCKS}

bool basis_from_root(uint32_t basis, uint32_t root);

// After start_invariant: the point of order 2^f on this curve that the message selects.
bool challenge_point(uint32_t to, uint32_t curve);

#endif
