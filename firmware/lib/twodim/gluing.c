// The first step of the (2,2)-chain.
#include "twodim.h"

// The flags from `first` on, one for each of the points of order 4.
#define FLAG_OF_EACH(first) (((1u << GLUING_POINTS) - 1) << (first))

// The image of kept multiple k is written over those that are done with.
static uint32_t kept_multiple(unsigned k) { return AT_STACK + k * KEPT_MULTIPLE_REGISTERS; }

// The gluing keeps one multiple for each point of the chain's first descent, and one more, whose number it returns,
// for its own kernel.
static unsigned descend(const uint16_t *first) {
    for (unsigned k = 1;; k++) {
        run_times(EITHER_VARIANTS(descent_doublings_routines), first[k - 1] ? first[k - 1] - first[k] : 1, 0, 0);
        engine_run(EITHER(descent_keep), POINTER(0, kept_multiple(k)));
        if (!first[k - 1]) return k;
    }
}

static void change_coordinates(void) {
    engine_run(EITHER(gluing_orders), 0);
    uint32_t special[MOST_JOBS];
    engine_take_each(FLAG_OF_EACH(FLAG_X_IS_Z) | FLAG_OF_EACH(FLAG_X_IS_MINUS_Z), special);
    for (uint32_t k = 0; k < GLUING_POINTS; k++) {
#ifdef SIGNS
        select_translation(k, special[0]);
#else
        const uint32_t swap = EITHER(gluing_swap_translation), at = POINTER(0, AT_TRANSLATIONS + k * TRANSLATION_REGISTERS);
        engine_run_on(lanes_with(special, FLAG(FLAG_X_IS_MINUS_Z + k)), swap, at | POINTER(1, AT_MINUS_ONE));
        engine_run_on(lanes_with(special, FLAG(FLAG_X_IS_Z + k)), swap, at | POINTER(1, AT_ONE));
#endif
    }
    engine_run(EITHER(gluing_matrix), 0);
}

static void store_image(uint32_t place, unsigned entry) {
    engine_run(EITHER(gluing_theta), POINTER(0, place));
    engine_run(EITHER(gluing_theta), POINTER(0, place + KEPT_MULTIPLE_DIFFERENCES));
    engine_run(EITHER(gluing_image), POINTER(0, place) | POINTER(1, AT_STACK + entry * SURFACE_REGISTERS));
}

void glue(uint32_t response, const struct chain *chain) {
    engine_run(EITHER(descent_start), response);
    unsigned kept = descend(chain->first);
    change_coordinates();

    // The kernel's multiple gives the image of T, and with that every other multiple gives its own.
    engine_run(EITHER(gluing_theta), POINTER(0, AT_LATEST_MULTIPLES));
    engine_run(EITHER(gluing_codomain), POINTER(0, AT_LATEST_MULTIPLES));
    store_image(kept_multiple(kept), 0);
    engine_run(EITHER(gluing_invert), POINTER(0, AT_STACK));
    for (unsigned k = 1; k < kept; k++) store_image(kept_multiple(k), k);
}
