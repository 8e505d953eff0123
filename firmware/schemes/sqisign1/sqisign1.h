// The bases of SQIsign's first round. All are in AT_BASES, whose curve is set first.
#ifndef SQISIGN1_H
#define SQISIGN1_H

#include "lib/onedim/onedim.h"

void triple_point(uint32_t to, uint32_t from, unsigned times);

bool find_basis(bool with_threes); // of order 2^f, or 2^f 3^g
bool find_second_point(void);      // for a P of order 2^f over (0, 0)

#endif
