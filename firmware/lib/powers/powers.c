#include "powers.h"

#include "lib/engine/engine.h"

void raise_by_runs(const uint16_t *runs, unsigned count) {
    engine_run(RUN_RAISE_START, 0);
    for (unsigned k = 0; k < count; k++) engine_repeat(runs[k], k % 2 ? RUN_RAISE_ZERO_BIT : RUN_RAISE_ONE_BIT, 0);
}
