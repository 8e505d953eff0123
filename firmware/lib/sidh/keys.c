// Elements between bytes and the engine. Good and bad ones take the same commands.
#include "runtime/memory.h"
#include "sidh.h"

// Bytes land in place, since the core shifts slowly.
void decode_coordinate(field_t *value, const uint8_t *encoded) {
    for (unsigned k = SIDH_FIELD_BYTES / 4; k < FIELD_WORDS; k++) value->words[k] = 0;
    uint8_t *bytes = (uint8_t *)value->words;
#pragma GCC unroll 8
    for (unsigned k = 0; k < SIDH_FIELD_BYTES; k++) bytes[k] = encoded[k];
}

uint32_t is_below_modulus(const field_t *value) {
    uint32_t borrow = 0;
    for (unsigned k = 0; k < FIELD_WORDS; k++) {
        borrow = (uint32_t)(value->words[k] < field_modulus[k]) | (value->words[k] - field_modulus[k] < borrow);
    }
    return borrow;
}

#ifdef AT_RECEIVED // a key of three points
void key_receive(const uint8_t key[SIDH_PUBLIC_KEY_BYTES]) {
    field_t value;
    for (unsigned k = 2 * KEY_POINTS; k-- > 0;) {
        decode_coordinate(&value, key + k * SIDH_FIELD_BYTES);
        engine_offer(value.words);
        engine_run(k % 2 ? ROUTINE(load_both) : ROUTINE(load_real), POINTER(0, AT_RECEIVED + k));
    }
    engine_run(ROUTINE(key_receive), 0);
}
#endif

uint8_t *encode_element(uint32_t place, uint8_t *bytes) {
    field_t value;
    for (unsigned half = 0; half < 2; half++, bytes += SIDH_FIELD_BYTES) {
        engine_export(half ? ROUTINE(export_imaginary) : ROUTINE(export_real), place, &value);
        memcpy(bytes, value.words, SIDH_FIELD_BYTES);
    }
    return bytes;
}
