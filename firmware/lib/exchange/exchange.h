// The key exchange of SIDH and eSIDH.
#ifndef EXCHANGE_H
#define EXCHANGE_H

#include "lib/powers/powers.h"
#include "lib/sidh/sidh.h"

// Each leaves fractions in the engine: a key's points, or the j-invariant from the key last received. Neither result
// disturbs the other. Side A is in walks.c, and each scheme has its own side B.
enum purpose { FOR_KEY, FOR_SECRET };
void walk_side_a(enum purpose purpose, const scalar_t *scalar);
void walk_side_b(enum purpose purpose, const scalar_t *scalar);

// walks.c. Leaves the point P + [scalar]Q of side B in AT_KERNEL.
void run_ladder_b(enum purpose purpose, const scalar_t *scalar);

// results.c. Divides and encodes what the walks have left. Either pointer may be null.
void export_results(uint8_t *key, uint8_t *j_invariant);

// requests.c
unsigned sidh_keygen(enum side side);
unsigned sidh_agree(enum side side);

#endif
