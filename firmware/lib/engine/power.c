#include "power.h"

#include "engine.h"

#ifdef FIELD_COFACTOR

// (p - 3) / 4 = (g - 1) * 2^ONES + 2^ONES - 1, for p = g * 2^f - 1.
#define ONES (FIELD_TWO_POWER - 2)

// The routines and registers of isolane.microcode.field.define_powers.
struct steps {
    uint32_t start, save_and_square, multiply, copy, finish, base, running, saved;
};

static inline __attribute__((always_inline)) void raise_with(struct steps s, uint32_t first, uint32_t second) {
    uint32_t both = POINTER(0, first) | POINTER(1, second);
    engine_run(s.start, both);
    // The running value is the base to the power 2^ones - 1.
    unsigned ones = 1;
    for (uint32_t bit = 1u << (30 - __builtin_clz(ONES)); bit; bit >>= 1) {
        engine_run(s.save_and_square, 0);
        engine_repeat(ones - 1, s.multiply, POINTER(0, s.running));
        engine_run(s.multiply, POINTER(0, s.saved));
        ones *= 2;
        if (ONES & bit) {
            engine_run(s.multiply, POINTER(0, s.running));
            engine_run(s.multiply, POINTER(0, s.base));
            ones++;
        }
    }
    engine_run(s.copy, POINTER(0, s.saved) | POINTER(1, s.running));
    engine_run(s.multiply, POINTER(0, s.base));
    engine_run(s.copy, POINTER(0, s.base) | POINTER(1, s.running));
    for (uint32_t bit = 1u << (30 - __builtin_clz(FIELD_COFACTOR - 1)); bit; bit >>= 1) {
        engine_run(s.multiply, POINTER(0, s.running));
        if ((FIELD_COFACTOR - 1) & bit) engine_run(s.multiply, POINTER(0, s.base));
    }
    engine_run(s.finish, both | POINTER(2, s.saved));
}

void raise_to_quarter_power(uint32_t first, uint32_t second) {
    struct steps steps = {
        ROUTINE(power_start), ROUTINE(power_save_and_square), ROUTINE(power_multiply),
        ROUTINE(copy), ROUTINE(power_finish),
        AT_POWER_BASE, AT_POWER_RUNNING, AT_POWER_SAVED,
    };
    raise_with(steps, first, second);
}

#ifdef VERIFIES_PAIRS
void raise_in_each_lane(uint32_t first, uint32_t second) {
    struct steps steps = {
        ROUTINE(paired_power_start), ROUTINE(paired_power_save_and_square), ROUTINE(paired_power_multiply),
        ROUTINE(paired_copy), ROUTINE(paired_power_finish),
        AT_PAIRED_POWER_BASE, AT_PAIRED_POWER_RUNNING, AT_PAIRED_POWER_SAVED,
    };
    raise_with(steps, first, second);
}
#endif

#endif
