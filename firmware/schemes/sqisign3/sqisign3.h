// The phases that belong to SQIsign 3.0 alone. A check raises the flag that has its rule's number.
#ifndef SQISIGN3_H
#define SQISIGN3_H

#include "lib/twodim/twodim.h"

#define MATRIX_OFFSET CURVE_BYTES
#define CHALLENGE_OFFSET (MATRIX_OFFSET + 4 * SQISIGN_MATRIX_ENTRY_BYTES)
#define HINTS_OFFSET (CHALLENGE_OFFSET + SQISIGN_CHALLENGE_BYTES)
#define KEY_DOUBLINGS (SQISIGN_TWO_POWER - SQISIGN_CHALLENGE_BITS - 2)
#define RESPONSE_DOUBLINGS (SQISIGN_TWO_POWER - SQISIGN_MATRIX_BITS)

_Static_assert(RESPONSE_DOUBLINGS % 2 == 0, "they are made in twos");

// pair.c. It objects unless both are valid. The request's message starts with the first one's length and text, padded.
unsigned verify_pair(void);

// verify.c. The hash takes the key, the commitment and the message, in this order.
bool start_basis(struct curve *curve); // basis_start, and the cofactor cleared
void hash_key(const uint8_t *key);
void hash_commitment(uint32_t commitment, const field_t *imaginary);
bool hash_is(const uint8_t *challenge);

// parse.c. Returns the number of the rule that rejects, or 0.
unsigned check_matrix(const uint8_t *matrix);

// canonical.c
void canonical_start(void); // queues the coefficients for the pair at the bottom of the stack
uint32_t canonical_choose(const field_t **imaginary); // the register of the largest; its part lasts until the next call

#endif
