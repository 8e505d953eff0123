// Erases everything in the engine that has held a secret. The runtime erases the rest of the device.
#include "secret.h"

#define FLUSHING_PRODUCTS 4 // one for each reducer that a multiplier may have

void engine_wipe(void) {
    // Through the queue's whole memory and on into the I/O register, which takes only whole elements.
    for (unsigned k = 0; k < ENGINE_QUEUE_DEPTH; k += FIELD_WORDS) engine_offer_small(0);

    for (unsigned k = 0; k < ENGINE_SCALAR_WORDS; k++) engine_command(COMMAND_SCALAR, k, 0);
    engine_command(COMMAND_LADDER, 0, 0);

    // Register 0 is the source of zeros for all runs but its own.
    engine_run(ROUTINE(load_both), POINTER(0, 0));
    for (unsigned place = WIPE_REGISTERS_PER_RUN; place < ENGINE_REGISTERS; place += WIPE_REGISTERS_PER_RUN) {
        engine_run(ROUTINE(wipe_registers), POINTER(0, place) | POINTER(1, 0));
    }
    engine_run(ROUTINE(wipe_registers), POINTER(0, 0) | POINTER(1, WIPE_REGISTERS_PER_RUN));
    engine_repeat(FLUSHING_PRODUCTS, ROUTINE(wipe_pipelines), 0);
}
