// The kernel of the challenge isogeny, by the three-point ladder.
#include "runtime/memory.h"
#include "twodim.h"

void challenge_kernel(const uint8_t *encoded) {
    uint32_t scalar[SQISIGN_CHALLENGE_BYTES / 4];
    memcpy(scalar, encoded, sizeof scalar);
    engine_ladder_start(scalar, SQISIGN_CHALLENGE_BITS, false);
    engine_run(ROUTINE(kernel_start), 0);
    engine_ladder_steps(SQISIGN_CHALLENGE_BITS, ROUTINE(kernel_step), 0);
    engine_ladder_steps(1, ROUTINE(kernel_finish), 0);
}

uint32_t challenge_descend(const struct chain *chain) {
    static const struct variants multiply = CHAIN_VARIANTS(challenge_descent_routines);
    return chain_descend(chain, &multiply);
}
