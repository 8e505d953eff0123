// Runs a user's formula so many times on the inputs in the message, the last first, and gives its outputs. The message ends
// with the number of its conditional steps, and the scalar that makes the ladder unit swap as each of them must.
#include "lib/engine/engine.h"
#include "runtime/request.h"
#include "runtime/scheme.h"

enum { KIND, TIMES, ARGUMENT, STEP_WORDS };

static const uint16_t *const last_step = formula_steps + sizeof formula_steps / sizeof *formula_steps - STEP_WORDS;

static void run_routine(const uint16_t *step, uint32_t times) {
    if (times != 1) engine_command(COMMAND_REPEAT, 0, times);
    engine_command(step[KIND] == STEP_CHOOSE ? COMMAND_RUN_LADDER : COMMAND_RUN, step[ARGUMENT], 0);
}

static void run_steps(const uint16_t *step, const uint16_t *last) {
    for (; step <= last; step += STEP_WORDS) {
        if (step[KIND] == STEP_REPEAT) {
            const uint16_t *end = step + STEP_WORDS * step[ARGUMENT];
            for (unsigned k = step[TIMES]; k; k--) run_steps(step + STEP_WORDS, end);
            step = end;
        } else {
            run_routine(step, step[TIMES]);
        }
    }
}

static unsigned run_formula(void) {
    const uint8_t *times = request_field(0, 1);
    if (!times || !*times) return WRONG_REQUEST;
    for (unsigned k = FORMULA_INPUTS; k--;) {
        uint32_t words[2 * FORMULA_WORDS];
        if (!request_read_message(words, 2 * FORMULA_WORDS) ||
            !engine_import_encoded(AT_INPUTS + 2 * k, (const uint8_t *)words, 4 * FORMULA_WORDS)) {
            return WRONG_REQUEST;
        }
    }
    uint32_t bits, scalar[ENGINE_SCALAR_WORDS];
    if (!request_read_message(&bits, 1) || bits > 32 * ENGINE_SCALAR_WORDS || !request_read_message(scalar, ENGINE_SCALAR_WORDS)) {
        return WRONG_REQUEST;
    }

    const bool is_one_run = last_step == formula_steps && formula_steps[TIMES] == 1;
    for (unsigned k = is_one_run ? 1 : *times; k; k--) {
        if (bits) engine_ladder_start(scalar, bits, false);
        if (is_one_run) run_routine(formula_steps, *times);
        else run_steps(formula_steps, last_step);
    }

    for (uint32_t place = AT_OUTPUTS; place < AT_OUTPUTS + 2 * FORMULA_OUTPUTS; place += 2) {
        engine_run(ROUTINE(reduce), POINTER(0, place));
        for (unsigned half = 0; half < 2; half++) {
            field_t value;
            engine_export(half ? ROUTINE(export_imaginary) : ROUTINE(export_real), place, &value);
            response_write(value.words, 4 * FORMULA_WORDS);
        }
    }
    return NO_OBJECTION;
}

const struct handler scheme_handlers[] = {{OP_FORMULA, OUTPUT, PUBLIC, run_formula}, {0}};
