// The kernel of the challenge isogeny, by the three-point ladder.
#include "runtime/memory.h"
#include "twodim.h"

void challenge_kernel(const uint8_t *encoded) {
    uint32_t scalar[SQISIGN_CHALLENGE_BYTES / 4];
    memcpy(scalar, encoded, sizeof scalar);
    engine_ladder_start(scalar, SQISIGN_CHALLENGE_BITS, false);
    engine_run(RUN_KERNEL_START, 0);
    engine_ladder_steps(SQISIGN_CHALLENGE_BITS, RUN_KERNEL_STEP, 0);
    engine_ladder_steps(1, RUN_KERNEL_FINISH, 0);
}

uint32_t challenge_descend(const struct chain *chain) {
    static const struct variants multiply = CHAIN_VARIANTS(challenge_descent_routines);
    return chain_descend(chain, &multiply);
}
