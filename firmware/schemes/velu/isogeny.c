// One isogeny of odd degree. Its inputs are taken as public.
#include "lib/engine/engine.h"
#include "lib/powers/powers.h"
#include "lib/call_lists/call_list.h"
#include "runtime/request.h"
#include "runtime/scheme.h"

#define METHODS (sizeof method_call_lists / sizeof *method_call_lists)

static void respond_with(uint32_t routine, uint32_t place) {
    field_t value;
    engine_export(routine, place, &value);
    response_write(value.words, VELU_FIELD_BYTES);
}

// Returns the refusal, or 0.
static unsigned map(const uint8_t *given, unsigned method) {
    if (!engine_import_encoded(AT_GIVEN, given, VELU_FIELD_BYTES) ||
        !engine_import_encoded(AT_ABSCISSAS, given + 2 * VELU_FIELD_BYTES, VELU_FIELD_BYTES)) {
        return RULE_FIELD_ELEMENT_RANGE;
    }
    engine_run(ROUTINE(prepare), 0);
    run_call_list(CALL_LIST_TIMES_DEGREE);
    engine_run(ROUTINE(require_neutral), 0);
    run_call_list(method_call_lists[method]);
    engine_run(ROUTINE(denominators), 0);
    RAISE(inverse_runs);
    engine_run(ROUTINE(divide), 0);
    respond_with(ROUTINE(export_real), AT_GIVEN);
    respond_with(ROUTINE(export_real), AT_ABSCISSAS);
    respond_with(ROUTINE(export_imaginary), AT_ABSCISSAS);
    return engine_broken_rule();
}

static unsigned odd_isogeny(void) {
    const uint8_t *given = request_field(0, 4 * VELU_FIELD_BYTES), *method = request_field(1, 1);
    if (!given || !method || *method >= METHODS) return WRONG_REQUEST;
    return map(given, *method);
}

const struct handler scheme_handlers[] = {{OP_ODD_ISOGENY, OUTPUT, PUBLIC, odd_isogeny}, {0}};
