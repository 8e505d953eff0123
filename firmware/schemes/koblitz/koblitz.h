// Key agreement on a Koblitz curve. The binary-field unit has the engine's place on the bus.
#ifndef KOBLITZ_H
#define KOBLITZ_H

#include <stdbool.h>
#include <stdint.h>

#include "generated/binary_field.h"

// What the unit's I/O register holds: an element, or the two parts of a reduced scalar.
typedef struct {
    uint32_t halves[2][HALF_WORDS];
} io_t;

// scalar.c. Neither one's time depends on the scalar.
bool scalar_in_range(const uint32_t scalar[SCALAR_WORDS]);
void scalar_reduce(io_t *reduced, const uint32_t scalar[SCALAR_WORDS]);

#endif
