// The requests of a build that signs. No branch and no address depends on a secret; docs/signing.md says what is public.
#ifndef SIGNING_H
#define SIGNING_H

#include "sqisign3.h"

#ifdef SIGNS
#include "lib/secret/secret.h"
#include "runtime/request.h"

#define KEY_BITS (SQISIGN_CHALLENGE_BITS + 2) // of the order of a key's basis
#define MARKED_BYTES (4 * CURVE_BYTES)        // a curve, then x(P), x(Q) and x(P - Q)

// The places of P, Q and P - Q.
struct triple {
    uint32_t at[3];
};

#define TRIPLE_OF(basis) ((struct triple){{(basis) + BASIS_P, (basis) + BASIS_Q, (basis) + BASIS_DIFFERENCE}})

// sign_elements.c. An import is false if a coordinate is not below p.
void copy_point(uint32_t to, uint32_t from);
void run_swapping(uint32_t routine, uint32_t pointers, uint32_t swap); // its conditional swap follows the lowest bit
void select_point(uint32_t to, uint32_t if_even, uint32_t if_odd, uint32_t choice);
bool import_triple(const struct triple *to, const uint8_t *encoded);
uint32_t mask_if_below(const uint32_t *a, const uint32_t *b, unsigned words);
void export_element(uint32_t place, field_t halves[2]);
void write_element(const field_t halves[2]);
void make_affine(uint32_t points, unsigned count); // neighbouring ones. If one has Z = 0, all get x = 0
void write_abscissas(uint32_t points, unsigned count); // makes them affine first

// The handlers
unsigned sign_translate(void); // sign_chains.c
unsigned sign_respond(void);
unsigned sign_pair(void); // sign_pairings.c
unsigned sign_check(void); // verify.c
#endif

#endif
