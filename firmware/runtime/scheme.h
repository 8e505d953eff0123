// What a family of schemes gives the runtime.
#ifndef SCHEME_H
#define SCHEME_H

#include <stdint.h>

#include "generated/identity.h"

// A handler returns its objection: one of these, the number of a RULE_ that the input breaks, or a FAULT_.
// The runtime alone gives the status, and it has objections of its own.
enum { NO_OBJECTION = 0, WRONG_REQUEST = 0x100 };

enum answer { OUTPUT, VERDICT };

// The runtime wipes the device by starting the firmware afresh.
enum secrecy {
    PUBLIC,
    SECRET,         // it is wiped after the answer
    OPENS_SESSION,  // secrets stay for the next request if that is one of the two below; any other wipes first
    IN_SESSION,     // refused unless a session is open
    CLOSES_SESSION, // it is wiped after the answer
};

struct handler {
    uint8_t opcode;
    uint8_t answer;  // an enum answer
    uint8_t secrecy; // an enum secrecy
    unsigned (*run)(void);
};

// Ends with a zero opcode.
extern const struct handler scheme_handlers[];

// Optional: prepares what every request needs. It runs at each start: after a reset, and after any wipe.
void scheme_boot(void);

#endif
