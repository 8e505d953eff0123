// From a request to a format's `judge`.
#include "runtime/request.h"
#include "runtime/shake.h"
#include "verifier.h"

void absorb_element(uint32_t place) {
    field_t part;
    engine_export(ROUTINE(export_real), place, &part);
    shake_absorb(part.words, SQISIGN_FIELD_BYTES);
    engine_export(ROUTINE(export_imaginary), place, &part);
    shake_absorb(part.words, SQISIGN_FIELD_BYTES);
}

unsigned verify_signature(void) {
    const uint8_t *key = request_field(0, SQISIGN_PUBLIC_KEY_BYTES);
    const uint8_t *signature = request_field(1, SQISIGN_SIGNATURE_BYTES);
    return key && signature ? judge(key, signature) : WRONG_REQUEST;
}
