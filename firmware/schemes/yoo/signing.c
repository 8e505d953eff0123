// Keys and signatures. Each request of a signature may be repeated, as the link does when it loses a reply.
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/shake.h"
#include "yoo.h"

#define BATCH_ROUNDS (BATCH_GROUPS * LANES)
#define FRACTION(group, k) (AT_FRACTIONS + ((group) * ROUND_FRACTIONS + (k)) * FRACTION_REGISTERS)

enum { CURVE_FRACTION, INVARIANT_FRACTION, IMAGE_FRACTION };

static const struct chain key_chain = SIDE_CHAIN(b, key, 0), second_chain = SIDE_CHAIN(b, secret, KEY_POINTS);
static const struct chain first_chain = SIDE_CHAIN(a, signing, KEY_POINTS - 1);

static struct {
    uint32_t rounds, committed;
    bool is_challenged, is_opened;
    ALIGNED uint8_t seed[YOO_SEED_BYTES];
    ALIGNED digest_t digest, challenge;
    struct round latest;
} signing;

// What a round takes from the seed. The host keeps the secret point's image until the challenge, under the pad.
struct draws {
    ALIGNED uint8_t scalar[SIDH_A_BITS / 8];
    uint8_t shuffle, pad[ANSWER_BYTES];
};

static void draw(struct draws *draws, uint32_t index, size_t bytes) {
    hash_start('R');
    shake_absorb(signing.seed, sizeof signing.seed);
    shake_absorb_word(index);
    shake_finish();
    shake_squeeze(draws, bytes);
}

static void divide(unsigned count) {
    const unsigned batch = USE_SHARED_INVERSION ? count : 1;
    for (unsigned first = 0; first < count; first += batch) {
        engine_run(ROUTINE(batch_start), 0);
        for (unsigned k = 0; k < batch; k++) engine_run(ROUTINE(batch_add), POINTER(0, FRACTION(0, first + k)));
        RAISE(inverse_runs);
        for (unsigned k = batch; k-- > 0;) engine_run(ROUTINE(batch_divide), POINTER(0, FRACTION(0, first + k)));
    }
}

static void export_quotient(uint32_t place, unsigned lane, uint8_t *bytes) {
    engine_run(from_lane[lane], POINTER(0, AT_STAGING) | POINTER(1, place));
    encode_element(AT_STAGING, bytes);
}

static void make_secret_point(const uint8_t *secret_key, uint32_t place) {
    scalar_t scalars[LANES];
    for (unsigned lane = 0; lane < LANES; lane++) read_scalar(&scalars[lane], SIDE_B, secret_key);
    run_ladder_in_lanes(ROUTINE(start_b), scalars, SIDH_B_BITS, place);
}

unsigned yoo_keygen(void) {
    const uint8_t *scalar = request_field(0, scalar_bytes(SIDE_B));
    if (!scalar) return WRONG_REQUEST;
    ALIGNED uint8_t key[SIDH_PUBLIC_KEY_BYTES];
    make_secret_point(scalar, AT_KERNEL);
    engine_run(ROUTINE(carry_basis), 0);
    walk_from(&key_chain, KEY_POINTS);
    engine_run(ROUTINE(b_finish_key), 0);
    for (unsigned k = 0; k < KEY_POINTS; k++) {
        engine_run(ROUTINE(copy_point), POINTER(0, FRACTION(0, k)) | POINTER(1, AT_STACK + POINT_REGISTERS * k));
    }
    divide(KEY_POINTS);
    for (unsigned k = 0; k < KEY_POINTS; k++) export_quotient(FRACTION(0, k), 0, key + k * SIDH_ELEMENT_BYTES);
    response_write(scalar, scalar_bytes(SIDE_B));
    response_write(key, sizeof key);
    return NO_OBJECTION;
}

unsigned yoo_start(void) {
    const uint8_t *secret_key = request_field(0, YOO_SECRET_KEY_BYTES), *seed = request_field(1, YOO_SEED_BYTES);
    const uint32_t rounds = take_count(2);
    if (!secret_key || !seed || rounds - 1 >= YOO_MOST_ROUNDS) return WRONG_REQUEST;
    signing.rounds = rounds;
    memcpy(signing.seed, seed, sizeof signing.seed);
    make_secret_point(secret_key, AT_SECRET_POINT);
    digest_key(signing.digest, rounds, secret_key + scalar_bytes(SIDE_B));
    return NO_OBJECTION;
}

static void walk_group(unsigned group, uint32_t first_round) {
    scalar_t scalars[LANES];
    struct draws draws;
    for (unsigned lane = 0; lane < LANES; lane++) {
        draw(&draws, first_round + lane, sizeof draws.scalar);
        read_scalar(&scalars[lane], SIDE_A, draws.scalar);
    }
    run_ladder_in_lanes(ROUTINE(start_a), scalars, SIDH_A_BITS, AT_KERNEL);
    engine_run(ROUTINE(carry_secret), 0);
    walk_from(&first_chain, 1);
    engine_run(ROUTINE(a_finish_signing),
               POINTER(0, FRACTION(group, CURVE_FRACTION)) | POINTER(1, FRACTION(group, IMAGE_FRACTION)));
    walk_from(&second_chain, 0);
    engine_run(ROUTINE(b_finish_secret), 0);
    engine_run(ROUTINE(copy_point), POINTER(0, FRACTION(group, INVARIANT_FRACTION)) | POINTER(1, AT_KERNEL));
}

static void walk_batch(uint32_t first_round) {
    unsigned groups = 0;
    for (; groups < BATCH_GROUPS && first_round < signing.rounds; groups++, first_round += LANES) {
        walk_group(groups, first_round);
    }
    divide(groups * ROUND_FRACTIONS);
}

// Challenge 0 is answered by the scalar, and challenge 1 by the image. The pad is put on the image, or taken off.
static void answer_with_scalar(uint8_t *answer, const struct draws *draws) {
    memset(answer, 0, ANSWER_BYTES);
    memcpy(answer, draws->scalar, sizeof draws->scalar);
}

static void apply_pad(uint8_t *output, const uint8_t *input, const struct draws *draws) {
    for (unsigned k = 0; k < ANSWER_BYTES; k++) output[k] = input[k] ^ draws->pad[k];
}

static void commit(struct round *round, uint32_t index) {
    const unsigned group = index % BATCH_ROUNDS / LANES, lane = index % LANES;
    struct draws draws;
    if (index % BATCH_ROUNDS == 0) walk_batch(index);
    draw(&draws, index, sizeof draws);
    const unsigned shuffle = round->shuffle[0] = draws.shuffle % 2; // it is published
    export_quotient(FRACTION(group, CURVE_FRACTION), lane, round->a);
    export_quotient(FRACTION(group, INVARIANT_FRACTION), lane, round->j);
    answer_with_scalar(round->answer, &draws);
    hash_answer(round->hashes[shuffle], round->answer);
    export_quotient(FRACTION(group, IMAGE_FRACTION), lane, round->answer);
    hash_answer(round->hashes[!shuffle], round->answer);
    apply_pad(round->answer, round->answer, &draws);
    digest_round(signing.digest, round);
}

unsigned yoo_commit(void) {
    const uint32_t index = take_count(0);
    if (index >= signing.rounds || signing.committed - index > 1) return WRONG_REQUEST;
    if (index == signing.committed) commit(&signing.latest, signing.committed++);
    response_write(&signing.latest, sizeof signing.latest);
    return NO_OBJECTION;
}

// The first OPEN fixes the challenge: both answers of a round would give the key away.
unsigned yoo_challenge(void) {
    if (signing.committed != signing.rounds || signing.is_opened) return WRONG_REQUEST;
    memcpy(signing.challenge, signing.digest, sizeof(digest_t));
    digest_message(signing.challenge);
    signing.is_challenged = true;
    response_write(signing.challenge, sizeof(digest_t));
    return NO_OBJECTION;
}

unsigned yoo_open(void) {
    const uint32_t index = take_count(0);
    const uint8_t *sealed = request_field(1, ANSWER_BYTES);
    if (!signing.is_challenged || index >= signing.rounds || !sealed) return WRONG_REQUEST;
    ALIGNED uint8_t opened[ANSWER_BYTES];
    struct draws draws;
    signing.is_opened = true;
    draw(&draws, index, sizeof draws);
    if (draws.shuffle % 2 == challenge_bit(signing.challenge, index)) answer_with_scalar(opened, &draws);
    else apply_pad(opened, sealed, &draws);
    response_write(opened, sizeof opened);
    return NO_OBJECTION;
}

unsigned yoo_finish(void) { return NO_OBJECTION; }
