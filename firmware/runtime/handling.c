#include "handling.h"

#include "hardware.h"

#if HAS_LIBRARY_ENGINE
#include "lib/engine/engine.h"
#endif
#if HAS_LIBRARY_SECRET
#include "lib/secret/secret.h"
#endif

__attribute__((weak)) void scheme_boot(void) {}

void boot(void) {
#if HAS_LIBRARY_ENGINE
    engine_reset();
#if HAS_LIBRARY_SECRET
    engine_wipe();
#endif
    engine_load_constants();
#endif
    scheme_boot();
    // No request's cycles include any of this, and none finds a flag that it has not raised.
    engine_errors();
    engine_write(REGISTER_FLAGS, ~0u);
}

struct conclusion handle(const struct handler *handler) {
    unsigned objection = handler->run();
    // A halted engine computes nothing and raises no flags, so its errors come before any result.
    const uint32_t errors = engine_errors(), unread = engine_read(REGISTER_FLAGS) & RULE_FLAGS;
    engine_write(REGISTER_FLAGS, ~0u);
    if (errors) return (struct conclusion){STATUS_FAULT, errors};
    if (objection > WRONG_REQUEST) return (struct conclusion){STATUS_FAULT, objection};
    if (objection == WRONG_REQUEST) return (struct conclusion){STATUS_BAD_LENGTH, 0};
    if (objection == NO_OBJECTION) objection = lowest_flag(unread);
    if (objection != NO_OBJECTION) return (struct conclusion){STATUS_REJECT, objection};
    return (struct conclusion){handler->answer == VERDICT ? STATUS_ACCEPT : STATUS_DONE, 0};
}
