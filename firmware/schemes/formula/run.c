// Runs a user's routine so many times on the inputs in the message, and gives one of its outputs.
#include "lib/engine/engine.h"
#include "runtime/request.h"
#include "runtime/scheme.h"

static unsigned run_formula(void) {
    const uint8_t *output = request_field(0, 1), *times = request_field(1, 1);
    if (!output || !times || *output >= FORMULA_OUTPUTS || !*times) return WRONG_REQUEST;
    for (unsigned k = 0; k < FORMULA_INPUTS; k++) {
        uint32_t words[2 * FORMULA_WORDS];
        if (!request_read_message(words, 2 * FORMULA_WORDS) ||
            !engine_import_encoded(AT_INPUTS + 2 * k, (const uint8_t *)words, 4 * FORMULA_WORDS)) {
            return WRONG_REQUEST;
        }
    }
    const uint32_t place = AT_OUTPUTS + 2 * *output;
    engine_repeat(*times, ROUTINE(formula), 0);
    engine_run(ROUTINE(reduce), POINTER(0, place));
    for (unsigned half = 0; half < 2; half++) {
        field_t value;
        engine_export(half ? ROUTINE(export_imaginary) : ROUTINE(export_real), place, &value);
        response_write(value.words, 4 * FORMULA_WORDS);
    }
    return NO_OBJECTION;
}

const struct handler scheme_handlers[] = {{OP_FORMULA, OUTPUT, PUBLIC, run_formula}, {0}};
