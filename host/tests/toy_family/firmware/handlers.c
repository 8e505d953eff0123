#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/scheme.h"
#include "runtime/shake.h"

enum { KEY_BYTES = 40, DIGEST_BYTES = 32 };

static void hash_with_message(uint8_t digest[DIGEST_BYTES], const uint8_t *key) {
    shake_init();
    shake_absorb(key, KEY_BYTES);
    request_absorb_message();
    shake_finish();
    shake_squeeze(digest, DIGEST_BYTES);
}

static unsigned verify(void) {
    const uint8_t *key = request_field(0, KEY_BYTES), *signature = request_field(1, DIGEST_BYTES);
    uint8_t digest[DIGEST_BYTES];
    if (!key || !signature) return WRONG_REQUEST;
    hash_with_message(digest, key);
    return memcmp(digest, signature, DIGEST_BYTES) ? RULE_HASH : NO_OBJECTION;
}

static unsigned derive(void) {
    const uint8_t *secret = request_field(0, KEY_BYTES);
    uint8_t digest[DIGEST_BYTES];
    if (!secret) return WRONG_REQUEST;
    hash_with_message(digest, secret);
    response_write(digest, DIGEST_BYTES);
    return NO_OBJECTION;
}

const struct handler scheme_handlers[] = {{OP_VERIFY, VERDICT, PUBLIC, verify}, {OP_KEYGEN, OUTPUT, SECRET, derive}, {0}};
