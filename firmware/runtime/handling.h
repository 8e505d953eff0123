// The runtime's part before and after a family's handlers.
#ifndef HANDLING_H
#define HANDLING_H

#include "scheme.h"

// Erases what the engine holds of secrets, and makes it and the scheme ready.
void boot(void);

struct conclusion {
    uint32_t status, detail;
};

// Runs a handler, and weighs its objection against what the engine reports.
struct conclusion handle(const struct handler *handler);

#endif
