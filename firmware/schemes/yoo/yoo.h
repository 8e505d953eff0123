// The Yoo signature, which is broken and must not protect data. docs/research.md has the encoding and the requests.
#ifndef YOO_H
#define YOO_H

#include "lib/powers/powers.h"
#include "lib/sidh/sidh.h"

#define ANSWER_BYTES SIDH_ELEMENT_BYTES

typedef uint8_t digest_t[YOO_CHALLENGE_BYTES];

struct round {
    ALIGNED uint8_t a[SIDH_ELEMENT_BYTES];
    uint8_t j[SIDH_ELEMENT_BYTES], hashes[2][ANSWER_BYTES], shuffle[2], answer[ANSWER_BYTES];
};

_Static_assert(sizeof(struct round) == YOO_ROUND_BYTES && SIDH_A_BITS % 8 == 0, "the encoding has no padding");

// hashes.c. Every use of the sponge has a letter of its own.
void hash_start(char letter);
void hash_answer(uint8_t *hash, const uint8_t *answer);
void digest_key(digest_t digest, uint32_t rounds, const uint8_t *key);
void digest_round(digest_t digest, const struct round *round); // all but its answer
void digest_message(digest_t digest);                          // which makes it the challenge
unsigned challenge_bit(const digest_t challenge, unsigned index);
uint32_t take_count(unsigned field); // a 32-bit field; all ones if it is missing

// Each lane runs the ladder on its own scalar, and leaves the sum in `place`.
static inline void run_ladder_in_lanes(uint32_t start, const scalar_t *scalars, unsigned bits, uint32_t place) {
    engine_run(start, 0);
    run_parallel_ladders(scalars, lane_exchanges, LANES, bits, ROUTINE(ladder_step));
    engine_run(ROUTINE(ladder_finish), POINTER(0, place));
}

// signing.c
unsigned yoo_keygen(void), yoo_start(void), yoo_commit(void), yoo_challenge(void), yoo_open(void), yoo_finish(void);

// verifying.c
unsigned yoo_verify(void);

#endif
