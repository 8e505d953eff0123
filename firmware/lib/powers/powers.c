#include "powers.h"

#include "lib/engine/engine.h"

void raise_by_runs(const uint16_t *runs, unsigned count) {
    engine_run(ROUTINE(raise_start), 0);
    for (unsigned k = 0; k < count; k++) {
        engine_repeat(runs[k], k % 2 ? ROUTINE(raise_zero_bit) : ROUTINE(raise_one_bit), 0);
    }
}
