// Unruh's transform. The challenge is a chain of hashes, since the one sponge also serves each round.
#include "runtime/request.h"
#include "runtime/shake.h"
#include "yoo.h"

void hash_start(char letter) {
    ALIGNED const char prefix[] = {'Y', 'o', 'o', letter};
    shake_init();
    shake_absorb(prefix, sizeof prefix);
}

static void hash_finish(uint8_t *output, size_t length) {
    shake_finish();
    shake_squeeze(output, length);
}

void hash_answer(uint8_t *hash, const uint8_t *answer) {
    hash_start('G');
    shake_absorb(answer, ANSWER_BYTES);
    hash_finish(hash, ANSWER_BYTES);
}

void digest_key(digest_t digest, uint32_t rounds, const uint8_t *key) {
    hash_start('K');
    shake_absorb_word(rounds);
    shake_absorb(key, SIDH_PUBLIC_KEY_BYTES);
    hash_finish(digest, sizeof(digest_t));
}

void digest_round(digest_t digest, const struct round *round) {
    hash_start('C');
    shake_absorb(digest, sizeof(digest_t));
    shake_absorb(round, offsetof(struct round, answer));
    hash_finish(digest, sizeof(digest_t));
}

void digest_message(digest_t digest) {
    hash_start('M');
    shake_absorb(digest, sizeof(digest_t));
    request_absorb_message();
    hash_finish(digest, sizeof(digest_t));
}

unsigned challenge_bit(const digest_t challenge, unsigned index) { return challenge[index / 8] >> index % 8 & 1; }

uint32_t take_count(unsigned field) {
    const uint8_t *bytes = request_field(field, 4);
    return bytes ? bytes[0] | bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24 : ~0u;
}
