// A curve is supersingular if a point's order divides p + 1 and exceeds the width of Hasse's interval [CLMPR18].
#include "csidh.h"

enum finding { UNDECIDED, SUPERSINGULAR, ORDINARY };

static enum finding examine_prime(unsigned prime, unsigned *weight) {
    engine_run(ROUTINE(is_either_neutral), 0);
    if (engine_take_flags(FLAG(FLAG_ANSWER))) return UNDECIDED;
    multiply(prime);
    engine_run(ROUTINE(require_neutral), 0);
    if (engine_take_flags(FLAG(RULE_KERNEL_ORDER))) return ORDINARY;
    *weight += prime_weights[prime];
    return *weight >= CSIDH_HASSE_WEIGHT ? SUPERSINGULAR : UNDECIDED;
}

// AT_MULTIPLE has been multiplied by all primes but those from `low` up to `high`. The larger ones go first.
static enum finding examine(unsigned low, unsigned high, uint32_t spare, unsigned *weight) {
    if (high - low == 1) return examine_prime(low, weight);
    const unsigned middle = (low + high) / 2;
    copy_point(spare, AT_MULTIPLE);
    for (unsigned prime = low; prime < middle; prime++) multiply(prime);
    enum finding finding = examine(middle, high, spare + 2, weight);
    if (finding != UNDECIDED) return finding;
    copy_point(AT_MULTIPLE, spare);
    for (unsigned prime = middle; prime < high; prime++) multiply(prime);
    return examine(low, middle, spare, weight);
}

bool is_supersingular(void) {
    enum finding finding = UNDECIDED;
    for (unsigned attempt = 0; attempt < CSIDH_VALIDATION_TRIES && finding == UNDECIDED; attempt++) {
        unsigned weight = 0;
        sample_any_point();
        finding = examine(0, CSIDH_PRIMES, AT_STACK, &weight);
    }
    return finding == SUPERSINGULAR;
}
