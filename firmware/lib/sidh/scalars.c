// From a secret scalar to its kernel, and along the chain.
#include "runtime/memory.h"
#include "sidh.h"

unsigned scalar_bytes(enum side side) { return BYTES_OF(side == SIDE_A ? SIDH_A_BITS : SIDH_B_BITS); }

void read_scalar(scalar_t *scalar, enum side side, const uint8_t *bytes) {
    *scalar = (scalar_t){0};
    memcpy(scalar->words, bytes, scalar_bytes(side));
}

// The ladder unit swaps where a bit differs from the one before, so it is given the running parity of the swaps.
void run_parallel_ladders(const scalar_t *scalars, const uint16_t *exchanges, unsigned count, unsigned bits,
                          uint32_t step) {
    uint32_t previous = 0, mask = 1;
    for (unsigned place = 0; place <= bits; place++, mask = mask + mask ? mask + mask : 1) {
        uint32_t current = 0, parities = 0;
        for (uint32_t k = 0, bit = 1; k < count; k++, bit += bit) {
            current |= place < bits ? mask_if_nonzero(scalars[k].words[place / 32] & mask) & bit : 0;
            parities ^= -((current ^ previous) & bit);
        }
        previous = current;
        engine_command(COMMAND_SCALAR, 0, parities);
        engine_command(COMMAND_LADDER, 0, count - 1);
        for (unsigned k = 0; k < count; k++) engine_command(COMMAND_RUN_LADDER, exchanges[k], 0);
        if (place < bits) engine_run(step, 0);
    }
}

void walk_from(const struct chain *chain, unsigned top) {
    struct chain rest = *chain;
    rest.first += top;
    rest.entries += top;
    chain_descend(&rest, &rest.multiply_alone);
    chain_walk(chain);
}
