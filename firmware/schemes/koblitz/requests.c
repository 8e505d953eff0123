// The two requests. Field 0 is the secret key. An access to the unit waits until its last routine has ended.
#include "koblitz.h"
#include "runtime/hardware.h"
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/scheme.h"
#include "runtime/shake.h"

enum { ELEMENT_BYTES = 2 * HALF_BYTES, POINT_BYTES = 2 * ELEMENT_BYTES };

static void run(uint32_t routine) { engine_write(PORT_RUN, routine); }

static void run_on(uint32_t routine, const io_t *value) {
    for (unsigned half = 0; half < 2; half++) {
        for (unsigned k = 0; k < HALF_WORDS; k++) engine_write(REGISTER_IO, value->halves[half][k]);
    }
    run(routine);
}

static void take_element(uint8_t encoded[ELEMENT_BYTES]) {
    for (unsigned half = 0; half < 2; half++) {
        uint32_t words[HALF_WORDS];
        engine_read_words(words, HALF_WORDS);
        memcpy(encoded + half * HALF_BYTES, words, HALF_BYTES);
    }
}

// False if a spare bit is set.
static bool load_element(uint32_t routine, const uint8_t encoded[ELEMENT_BYTES]) {
    io_t element = {0};
    for (unsigned half = 0; half < 2; half++) memcpy(element.halves[half], encoded + half * HALF_BYTES, HALF_BYTES);
    run_on(routine, &element);
    return (encoded[HALF_BYTES - 1] | encoded[ELEMENT_BYTES - 1]) >> FIELD_BITS % 8 == 0;
}

// Leaves the multiple's x in the I/O register. The point's `preparation` runs while the core reduces the scalar.
static unsigned multiply(const uint8_t point[POINT_BYTES], uint32_t preparation) {
    const uint32_t *scalar = (const uint32_t *)request_field(0, 4 * SCALAR_WORDS);
    if (!scalar || !point) return WRONG_REQUEST;
    if (!scalar_in_range(scalar)) return RULE_SECRET_RANGE;
    if (!load_element(ROUTINE(load_x), point) || !load_element(ROUTINE(load_slope), point + ELEMENT_BYTES)) {
        return RULE_SPARE_BITS;
    }
    run(preparation);
    io_t reduced;
    scalar_reduce(&reduced, scalar);
    const unsigned rule = lowest_flag(engine_read(REGISTER_FLAGS));
    if (!rule) run_on(ROUTINE(multiply), &reduced);
    return rule;
}

static unsigned keygen(void) {
    static const uint8_t base[POINT_BYTES] = BASE_POINT;
    const unsigned objection = multiply(base, ROUTINE(make_table));
    if (objection) return objection;
    uint8_t key[POINT_BYTES];
    take_element(key);
    run(ROUTINE(export_slope));
    take_element(key + ELEMENT_BYTES);
    response_write(key, sizeof key);
    return NO_OBJECTION;
}

static unsigned agree(void) {
    const unsigned objection = multiply(request_field(1, POINT_BYTES), ROUTINE(validate));
    if (objection) return objection;
    _Alignas(4) uint8_t x[ELEMENT_BYTES], secret[SHARED_SECRET_BYTES];
    take_element(x);
    shake_init();
    shake_absorb(x, sizeof x);
    shake_finish();
    shake_squeeze(secret, sizeof secret);
    response_write(secret, sizeof secret);
    return NO_OBJECTION;
}

void scheme_boot(void) {
    run_on(ROUTINE(wipe), &(io_t){0});
    run_on(ROUTINE(load_one), &(io_t){{{1}}});
}

const struct handler scheme_handlers[] = {
    {OP_KOBLITZ_KEYGEN, OUTPUT, SECRET, keygen},
    {OP_KOBLITZ_AGREE, OUTPUT, SECRET, agree},
    {0},
};
