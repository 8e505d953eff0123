// Exponentiation in F_p for any prime, with the routines and tables of isolane/microcode/powers.py.
#ifndef POWERS_H
#define POWERS_H

#include <stdint.h>

// Raises both halves of AT_BASE into AT_POWER. The exponent is given as its runs of ones and zeros, lowest first.
void raise_by_runs(const uint16_t *runs, unsigned count);

#define RAISE(runs) raise_by_runs(runs, sizeof runs / sizeof *runs)

#endif
