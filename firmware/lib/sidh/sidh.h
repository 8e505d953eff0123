// What SIDH, SIKE, eSIDH and the Yoo signature share. All of them are broken and must not protect data.
//
// No branch, address, shift or count in their folders depends on a secret or on the contents of a key.
#ifndef SIDH_H
#define SIDH_H

#include <stddef.h>

#include "lib/engine/chain.h"
#include "lib/secret/secret.h"

#define BYTES_OF(bits) (((bits) + 7) / 8)
#define WORDS_OF(bits) (((bits) + 31) / 32)
#define ALIGNED _Alignas(uint32_t) // which makes hashing and copying faster

enum side { SIDE_A, SIDE_B }; // isogenies of even and of odd degree

// Bits beyond the side's length are ignored. The spare word lets a reader start within any word.
typedef struct {
    uint32_t words[WORDS_OF(SIDH_A_BITS > SIDH_B_BITS ? SIDH_A_BITS : SIDH_B_BITS) + 1];
} scalar_t;

// From the tables that the compiler has written for these names. The chain's stack begins at entry `lowest`.
#define SIDE_CHAIN(side, purpose, lowest) \
    {CHAIN_ROUTINES(side), side##_##purpose##_first, side##_##purpose##_splits, stack_entries + (lowest)}

// scalars.c
unsigned scalar_bytes(enum side side);
void read_scalar(scalar_t *scalar, enum side side, const uint8_t *bytes);

// Runs ladders side by side. Each has a routine that exchanges its points on a swap; `step` then moves all of them.
void run_parallel_ladders(const scalar_t *scalars, const uint16_t *exchanges, unsigned count, unsigned bits,
                          uint32_t step);

// The entries up to `top` are filled. Runs all steps but the last.
void walk_from(const struct chain *chain, unsigned top);

// keys.c
void decode_coordinate(field_t *value, const uint8_t *encoded);
uint32_t is_below_modulus(const field_t *value); // 0 or 1
void key_receive(const uint8_t key[SIDH_PUBLIC_KEY_BYTES]);
uint8_t *encode_element(uint32_t place, uint8_t *bytes); // returns the end of the bytes

#endif
