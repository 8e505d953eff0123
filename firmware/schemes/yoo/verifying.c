// The signature arrives ahead of the message. Rounds wait until there is one of their kind for every lane.
#include "runtime/memory.h"
#include "runtime/request.h"
#include "yoo.h"

#define READ_AS_WORDS(type) union { type value; uint32_t words[sizeof(type) / 4]; }

static const struct chain even_chain = SIDE_CHAIN(a, checking, KEY_POINTS);
static const struct chain odd_chain = SIDE_CHAIN(b, secret, KEY_POINTS);

static struct waiting {
    unsigned count;
    struct round rounds[LANES];
} by_challenge[2];

static bool is_canonical(const uint8_t *encoded, unsigned elements) {
    field_t value;
    for (unsigned k = 0; k < 2 * elements; k++) {
        if (!field_decode(&value, encoded + k * SIDH_FIELD_BYTES, SIDH_FIELD_BYTES)) return false;
    }
    return true;
}

static bool import_to_lane(uint32_t place, unsigned lane, const uint8_t *encoded) {
    bool canonical = engine_import_encoded(AT_STAGING, encoded, SIDH_FIELD_BYTES);
    engine_run(to_lane[lane], POINTER(0, place) | POINTER(1, AT_STAGING));
    return canonical;
}

static void walk_checked(const struct chain *chain, uint32_t require_order) {
    engine_run(require_order, chain_descend(chain, &chain->multiply_alone));
    chain_walk(chain);
}

// Spare lanes repeat the first round. Returns the rule that rejects, or 0.
static unsigned check(unsigned challenge) {
    struct waiting *waiting = &by_challenge[challenge];
    scalar_t scalars[LANES];
    for (unsigned lane = 0; lane < LANES; lane++) {
        const struct round *round = &waiting->rounds[lane < waiting->count ? lane : 0];
        if (!import_to_lane(AT_CLAIMED_A, lane, round->a) || !import_to_lane(AT_CLAIMED_J, lane, round->j) ||
            (challenge && !import_to_lane(AT_CLAIMED_X, lane, round->answer))) {
            return RULE_ENCODING;
        }
        read_scalar(&scalars[lane], SIDE_A, round->answer);
    }
    waiting->count = 0;
    if (challenge) {
        engine_run(ROUTINE(start_from_claim), 0);
        walk_checked(&odd_chain, ROUTINE(require_order_three));
        engine_run(ROUTINE(b_finish_secret), 0);
    } else {
        run_ladder_in_lanes(ROUTINE(start_a), scalars, SIDH_A_BITS, AT_KERNEL);
        walk_from(&even_chain, 0);
        engine_run(ROUTINE(a_finish_and_compare), 0);
        run_ladder_in_lanes(ROUTINE(start_key), scalars, SIDH_A_BITS, AT_KERNEL);
        walk_checked(&even_chain, ROUTINE(require_order_four));
        engine_run(ROUTINE(a_finish_secret), 0);
    }
    engine_run(ROUTINE(compare_j), 0);
    return engine_broken_rule();
}

static unsigned admit(const struct round *round, unsigned slot) {
    ALIGNED uint8_t hash[ANSWER_BYTES];
    if (round->shuffle[0] > 1 || round->shuffle[1]) return RULE_ENCODING;
    hash_answer(hash, round->answer);
    if (memcmp(hash, round->hashes[slot], sizeof hash) != 0) return RULE_ANSWER_HASH;
    const unsigned challenge = round->shuffle[0] ^ slot;
    for (unsigned k = scalar_bytes(SIDE_A); !challenge && k < ANSWER_BYTES; k++) {
        if (round->answer[k]) return RULE_ENCODING;
    }
    struct waiting *waiting = &by_challenge[challenge];
    waiting->rounds[waiting->count++] = *round;
    return waiting->count == LANES ? check(challenge) : 0;
}

static unsigned judge(const uint8_t *key, uint32_t rounds) {
    ALIGNED digest_t digest;
    READ_AS_WORDS(digest_t) challenge;
    READ_AS_WORDS(struct round) round;
    unsigned rule = 0;
    by_challenge[0].count = by_challenge[1].count = 0;
    if (!is_canonical(key, KEY_POINTS)) return RULE_ENCODING;
    key_receive(key);
    engine_run(ROUTINE(keep_key_curve), 0);
    digest_key(digest, rounds, key);
    if (!request_read_message(challenge.words, sizeof challenge / 4)) return RULE_ENCODING;
    for (unsigned index = 0; index < rounds && !rule; index++) {
        if (!request_read_message(round.words, sizeof round / 4)) return RULE_ENCODING;
        digest_round(digest, &round.value);
        rule = admit(&round.value, challenge_bit(challenge.value, index));
    }
    for (unsigned kind = 0; kind < 2 && !rule; kind++) rule = by_challenge[kind].count ? check(kind) : 0;
    if (rule) return rule;
    digest_message(digest);
    return memcmp(digest, challenge.value, sizeof digest) == 0 ? 0 : RULE_CHALLENGE;
}

unsigned yoo_verify(void) {
    const uint8_t *key = request_field(0, SIDH_PUBLIC_KEY_BYTES);
    const uint32_t rounds = take_count(1);
    if (!key || rounds - 1 >= YOO_MOST_ROUNDS) return WRONG_REQUEST;
    return judge(key, rounds);
}
