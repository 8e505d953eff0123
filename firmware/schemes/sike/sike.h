// SIKE, which is broken and must not protect data.
#ifndef SIKE_H
#define SIKE_H

#include "lib/exchange/exchange.h"

// validation.c. Both concern the key last received, and return a mask.
uint32_t key_replace_if_malformed(void); // by a harmless one, for a walk FOR_SECRET only
uint32_t key_differs(const uint8_t received[SIDH_PUBLIC_KEY_BYTES]); // from the bytes that a walk FOR_KEY has left

#endif
