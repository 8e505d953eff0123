// CSIDH's three requests. Field 0 is a secret seed for the random points.
#include "csidh.h"
#include "lib/powers/powers.h"
#include "runtime/request.h"
#include "runtime/scheme.h"
#include "runtime/shake.h"

static bool take_seed(void) {
    const uint8_t *seed = request_field(0, CSIDH_SEED_BYTES);
    if (!seed) return false;
    shake_init();
    shake_absorb(seed, CSIDH_SEED_BYTES);
    shake_finish();
    return true;
}

// No key stands for the curve A = 0. Returns the refusal, or 0.
static unsigned start_from(const uint8_t *key) {
    field_t value = {0};
    if (key && !field_decode(&value, key, CSIDH_KEY_BYTES)) return RULE_FIELD_ELEMENT_RANGE;
    engine_import(AT_KEY, &value, &value);
    engine_run(ROUTINE(key_decode), 0);
    if (engine_take_flags(FLAG(RULE_SINGULAR_CURVE))) return RULE_SINGULAR_CURVE;
    return !key || is_supersingular() ? 0 : RULE_NOT_SUPERSINGULAR;
}

static unsigned act_on(const uint8_t *key) {
    const uint8_t *bounds = request_field(1, CSIDH_PRIMES + 1); // the form follows them
    const int8_t *exponents = (const int8_t *)request_field(2, CSIDH_PRIMES);
    if (!take_seed() || !bounds || !exponents || bounds[CSIDH_PRIMES] >= CSIDH_FORMS) return WRONG_REQUEST;
    unsigned refusal = exponents_fit(exponents, bounds, bounds[CSIDH_PRIMES]) ? start_from(key) : RULE_EXPONENT_RANGE;
    if (!refusal) {
        field_t result;
        act(exponents, bounds, bounds[CSIDH_PRIMES]);
        engine_run(ROUTINE(key_denominator), 0);
        RAISE(inverse_runs);
        engine_run(ROUTINE(key_encode), 0);
        engine_export(ROUTINE(export_real), AT_KEY, &result);
        response_write(result.words, CSIDH_KEY_BYTES);
    }
    return refusal;
}

static unsigned keygen(void) { return act_on(NULL); }

static unsigned agree(void) {
    const uint8_t *key = request_field(3, CSIDH_KEY_BYTES);
    return key ? act_on(key) : WRONG_REQUEST;
}

static unsigned validate(void) {
    const uint8_t *key = request_field(1, CSIDH_KEY_BYTES);
    return take_seed() && key ? start_from(key) : WRONG_REQUEST;
}

const struct handler scheme_handlers[] = {
    {OP_CSIDH_KEYGEN, OUTPUT, SECRET, keygen},
    {OP_CSIDH_AGREE, OUTPUT, SECRET, agree},
    {OP_CSIDH_VALIDATE, VERDICT, PUBLIC, validate},
    {0},
};
