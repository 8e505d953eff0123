// From fractions in the engine to bytes.
#include "exchange.h"

#define KEY_END (AT_STACK + KEY_POINTS * POINT_REGISTERS)

static void divide_point(uint32_t place) {
    engine_run(ROUTINE(norm_of_point), POINTER(0, place));
    RAISE(inverse_runs);
    engine_run(ROUTINE(divide_point), POINTER(0, place));
}

static void divide(bool key, bool j_invariant) {
    if (key && USE_SHARED_INVERSION) {
        engine_run(ROUTINE(norm_of_key), 0);
        if (j_invariant) divide_point(AT_KERNEL);
        else RAISE(inverse_runs);
        engine_run(ROUTINE(divide_key), 0);
        return;
    }
    for (uint32_t place = AT_STACK; key && place < KEY_END; place += POINT_REGISTERS) divide_point(place);
    if (j_invariant) divide_point(AT_KERNEL);
}

void export_results(uint8_t *key, uint8_t *j_invariant) {
    divide(key, j_invariant);
    for (uint32_t place = AT_STACK; key && place < KEY_END; place += POINT_REGISTERS) {
        key = encode_element(place, key);
    }
    if (j_invariant) encode_element(AT_KERNEL, j_invariant);
}
