// What all SQIsign formats share. Everything that they handle is public, so time may depend on it.
//
// Most checks run on the engine and raise a flag. A phase that follows a failed check computes on
// meaningless values, but ends in bounded time; the verdict looks at the flags.
#ifndef VERIFIER_H
#define VERIFIER_H

#include "lib/engine/engine.h"

#define COUNT(table) (sizeof table / sizeof *table)
#define CURVE_BYTES (2 * SQISIGN_FIELD_BYTES)

// The handler of OP_VERIFY.
unsigned verify_signature(void);

// Each format has its own. It returns the rule that rejects, or NO_OBJECTION.
unsigned judge(const uint8_t *key, const uint8_t *signature);

// Hands the sponge a register's value, encoded as in a key.
void absorb_element(uint32_t place);

#endif
