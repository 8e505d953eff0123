// Constant-time CSIDH, whose quantum security level is disputed.
//
// Branches depend on the bounds, and on whether a random point has a given order. No branch, address, shift or count
// depends on an exponent or on a curve on the way.
#ifndef CSIDH_H
#define CSIDH_H

#include "lib/call_lists/call_list.h"
#include "lib/secret/secret.h"

static inline void copy_point(uint32_t to, uint32_t from) {
    engine_run(ROUTINE(copy_point), POINTER(0, to) | POINTER(1, from));
}

// For the prime with this index.
static inline void multiply(unsigned prime) { run_call_list(multiply_call_lists[prime]); }

// sampling.c. The sponge supplies the randomness, and the points are left in AT_MULTIPLE, multiplied by 4.
void sample_any_point(void);
void sample_points(bool one_sided, bool on_twist); // for the curve and its twist, or for one of them in both halves

// action.c. Both work on the engine's curve.
bool exponents_fit(const int8_t *exponents, const uint8_t *bounds, unsigned form);
void act(const int8_t *exponents, const uint8_t *bounds, unsigned form);

// validation.c. The key is public.
bool is_supersingular(void);

#endif
