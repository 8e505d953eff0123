// Side B's isogeny, of degree 3^e.
#include "sike.h"

void walk_side_b(enum purpose purpose, const scalar_t *scalar) {
    static const struct chain chains[] = {SIDE_CHAIN(b, key, 0), SIDE_CHAIN(b, secret, KEY_POINTS)};
    run_ladder_b(purpose, scalar);
    walk_from(&chains[purpose], purpose == FOR_KEY ? KEY_POINTS : 0);
    engine_run(purpose == FOR_KEY ? ROUTINE(b_finish_key) : ROUTINE(b_finish_secret), 0);
}
