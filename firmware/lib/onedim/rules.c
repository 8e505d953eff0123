// The rule that rejects the present signature, and the way to it from the engine's flags.
#include "onedim.h"
#include "runtime/memory.h"

static unsigned broken_rule;

bool require(bool condition, unsigned rule) {
    if (!condition) broken_rule = rule;
    return condition;
}

bool checks_pass(void) {
    unsigned rule = engine_broken_rule();
    return require(!rule, rule);
}

bool answer(unsigned flag) { return engine_take_flags(FLAG(flag)); }

unsigned judge(const uint8_t *key, const uint8_t *signature) {
    broken_rule = RULE_CHALLENGE; // so that nothing but a full pass accepts
    return accepts(key, signature) && checks_pass() ? 0 : broken_rule;
}

field_t scalar_from(const uint8_t *bytes, unsigned length) {
    field_t scalar = {{0}};
    memcpy(scalar.words, bytes, length);
    return scalar;
}
