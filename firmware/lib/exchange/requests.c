// SIDH's two requests, for either side.
#include "exchange.h"
#include "runtime/request.h"

static void walk(enum side side, enum purpose purpose, const uint8_t *secret_key) {
    scalar_t scalar;
    read_scalar(&scalar, side, secret_key);
    if (side == SIDE_A) walk_side_a(purpose, &scalar);
    else walk_side_b(purpose, &scalar);
}

unsigned sidh_keygen(enum side side) {
    const uint8_t *secret_key = request_field(0, scalar_bytes(side));
    if (!secret_key) return WRONG_REQUEST;
    ALIGNED uint8_t public_key[SIDH_PUBLIC_KEY_BYTES];
    walk(side, FOR_KEY, secret_key);
    export_results(public_key, NULL);
    response_write(public_key, sizeof public_key);
    return NO_OBJECTION;
}

unsigned sidh_agree(enum side side) {
    const uint8_t *secret_key = request_field(0, scalar_bytes(side));
    const uint8_t *public_key = request_field(1, SIDH_PUBLIC_KEY_BYTES);
    if (!secret_key || !public_key) return WRONG_REQUEST;
    ALIGNED uint8_t j_invariant[SIDH_ELEMENT_BYTES];
    key_receive(public_key);
    walk(side, FOR_SECRET, secret_key);
    export_results(NULL, j_invariant);
    response_write(j_invariant, sizeof j_invariant);
    return NO_OBJECTION;
}
