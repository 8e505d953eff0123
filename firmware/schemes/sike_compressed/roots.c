// Characters, inverses and square roots.
#include "compressed.h"

void raise_submitted(void) {
    const unsigned count = sizeof quarter_power_routines / sizeof *quarter_power_routines;
    for (unsigned k = 0; k < count; k++) engine_run(quarter_power_routines[k], 0);
}

uint32_t take_non_squares(void) {
    engine_run(ROUTINE(flag_non_squares), 0);
    return engine_take_flags(0xfu << FLAG_NON_SQUARE) >> FLAG_NON_SQUARE;
}

void root_begin(void) {
    engine_run(ROUTINE(root_start), 0);
    raise_submitted();
    engine_run(ROUTINE(root_middle), 0);
    raise_submitted();
    engine_run(ROUTINE(root_scale), 0);
}

void root_end(void) { run_with_swap(ROUTINE(root_finish), mask_if_flagged(FLAG_OTHER_ROOT)); }
