// From a handler's objection to a status. It is inline because every request starts with a cold instruction cache.
#ifndef HANDLING_H
#define HANDLING_H

#include "hardware.h"
#include "scheme.h"

struct conclusion {
    uint32_t status, detail;
};

// Runs a handler, and weighs its objection against what the engine reports.
static inline struct conclusion handle(const struct handler *handler) {
    unsigned objection = handler->run();
    if (objection == WRONG_REQUEST) return (struct conclusion){STATUS_BAD_LENGTH, 0}; // a wipe follows
    // A halted engine computes nothing and raises no flags, so its errors come before any result.
    const uint32_t errors = engine_errors(), unread = engine_read(REGISTER_FLAGS) & RULE_FLAGS;
    engine_write(REGISTER_FLAGS, ~0u);
    if (errors) return (struct conclusion){STATUS_FAULT, errors};
    if (objection > WRONG_REQUEST) return (struct conclusion){STATUS_FAULT, objection};
    if (objection == NO_OBJECTION) objection = lowest_flag(unread);
    if (objection != NO_OBJECTION) return (struct conclusion){STATUS_REJECT, objection};
    return (struct conclusion){handler->answer == VERDICT ? STATUS_ACCEPT : STATUS_DONE, 0};
}

#endif
