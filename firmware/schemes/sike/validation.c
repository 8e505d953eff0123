// The key in a ciphertext. Good and bad ones take the same commands.
#include "sike.h"

uint32_t key_replace_if_malformed(void) {
    engine_run(ROUTINE(validate_start), 0);
    engine_repeat(SIDH_THREE_POWER - 1, ROUTINE(validate_triple), 0);
    engine_run(ROUTINE(validate_orders), 0);
    if (SIDH_TWO_POWER % 2) {
        engine_run(ROUTINE(validate_norms), POINTER(0, AT_BASE));
        RAISE(character_runs);
        engine_run(ROUTINE(validate_characters), POINTER(0, AT_POWER));
    }
    uint32_t malformed = mask_if_flagged(FLAG_MALFORMED);
    run_with_swap(ROUTINE(validate_replace), malformed);
    return malformed;
}

// Equal residues in the one encoding that a result can have are equal bytes, so this needs no inversion.
uint32_t key_differs(const uint8_t received[SIDH_PUBLIC_KEY_BYTES]) {
    engine_run(ROUTINE(key_compare), 0);
    uint32_t canonical = 1;
    field_t value;
    for (unsigned k = 0; k < 2 * KEY_POINTS; k++) {
        decode_coordinate(&value, received + k * SIDH_FIELD_BYTES);
        canonical &= is_below_modulus(&value);
    }
    return ~mask_if_nonzero(canonical) | mask_if_flagged(FLAG_DIFFERENT);
}
