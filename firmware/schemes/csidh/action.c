// The group action in SIMBA's rounds, in the forms of [MCR18] and [OAYT19] and the dummy-free one of [CCCDRS19].
#include "csidh.h"

struct walk {
    int32_t left[CSIDH_PRIMES];     // secret: the exponents still to apply
    uint8_t counters[CSIDH_PRIMES]; // public: the steps still to take, real or dummy
    unsigned form;
    bool one_sided, on_twist;
};

static uint32_t mask_if_negative(int32_t value) { return mask_if_nonzero(value < 0); }

// AT_MULTIPLE holds both candidates for the kernel, and takes the points that go on.
static void step(struct walk *walk, unsigned prime) {
    uint32_t negative = mask_if_negative(walk->left[prime]);
    uint32_t real = mask_if_nonzero((uint32_t)walk->left[prime] | (walk->form == FORM_DUMMY_FREE));
    run_with_swap(ROUTINE(choose_kernel), negative);
    run_call_list(isogeny_call_lists[prime]);
    run_with_swap(ROUTINE(take_step), real);
    walk->left[prime] -= (int32_t)((negative | 1) & real);
    walk->counters[prime]--;
}

static void run_round(struct walk *walk, const uint8_t *batch, unsigned size) {
    bool is_member[CSIDH_PRIMES] = {0};
    for (unsigned k = 0; k < size; k++) is_member[batch[k]] = true;
    sample_points(walk->one_sided, walk->on_twist);
    for (unsigned prime = CSIDH_PRIMES; prime-- > 0;) {
        if (!is_member[prime]) multiply(prime);
    }
    for (unsigned k = 0; k < size; k++) {
        copy_point(AT_POINTS, AT_MULTIPLE);
        for (unsigned later = k + 1; later < size; later++) multiply(batch[later]);
        // Looking at both candidates keeps the exponent's sign out of this branch.
        engine_run(ROUTINE(is_either_neutral), 0);
        if (engine_take_flags(FLAG(FLAG_ANSWER))) copy_point(AT_MULTIPLE, AT_POINTS);
        else step(walk, batch[k]);
        if (k + 1 < size) multiply(batch[k]);
    }
}

static void run_walk(struct walk *walk) {
    const unsigned batches = simba_batches[walk->form], separate_rounds = batches * simba_merge_after[walk->form];
    for (unsigned round = 0;; round++) {
        const bool merged = round >= separate_rounds;
        uint8_t batch[CSIDH_PRIMES];
        unsigned size = 0;
        for (unsigned k = merged ? 0 : round % batches; k < CSIDH_PRIMES; k += merged ? 1 : batches) {
            if (walk->counters[simba_order[k]]) batch[size++] = simba_order[k];
        }
        if (size) run_round(walk, batch, size);
        else if (merged) return;
    }
}

void act(const int8_t *exponents, const uint8_t *bounds, unsigned form) {
    struct walk walk = {.form = form, .one_sided = form == FORM_MCR || form == FORM_MCR_SIGNED};
    for (unsigned pass = 0; pass <= (form == FORM_MCR_SIGNED); pass++) {
        walk.on_twist = pass;
        for (unsigned k = 0; k < CSIDH_PRIMES; k++) {
            int32_t exponent = pass ? -exponents[k] : exponents[k];
            walk.left[k] = walk.one_sided ? exponent & (int32_t)~mask_if_negative(exponent) : exponent;
            walk.counters[k] = bounds[k];
        }
        run_walk(&walk);
    }
}

bool exponents_fit(const int8_t *exponents, const uint8_t *bounds, unsigned form) {
    uint32_t misfit = 0;
    for (unsigned k = 0; k < CSIDH_PRIMES; k++) {
        int32_t above = bounds[k] - exponents[k], below = exponents[k] + (form == FORM_MCR ? 0 : bounds[k]);
        misfit |= mask_if_negative(above | below) | ((uint32_t)above & (form == FORM_DUMMY_FREE));
    }
    return !misfit;
}
