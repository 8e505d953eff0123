// Choices that leave no trace in time or addresses. A mask is all ones for yes.
#ifndef SECRET_H
#define SECRET_H

#include "lib/engine/engine.h"

// wipe.c. The runtime calls it at each start.
void engine_wipe(void);

// The compiler cannot see that the result has two values only, and so cannot branch on it.
static inline uint32_t mask_if_nonzero(uint32_t word) {
    uint32_t bit = word != 0;
    __asm__("" : "+r"(bit));
    return -bit;
}

static inline uint32_t mask_if_flagged(unsigned flag) { return mask_if_nonzero(engine_take_flags(FLAG(flag))); }

// The routine's conditional swap follows the lowest bit.
static inline void run_with_swap(uint32_t routine, uint32_t swap) {
    engine_command(COMMAND_SCALAR, 0, swap);
    engine_command(COMMAND_LADDER, 0, 0);
    engine_command(COMMAND_RUN_LADDER, routine, 0);
}

#endif
