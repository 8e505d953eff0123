#include "boot.h"

#include "hardware.h"
#include "scheme.h"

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
#else
    engine_write(REGISTER_STATUS, 0); // the errors of the request or the program before
#endif
    scheme_boot();
    // No request's cycles include any of this, and none finds a flag that it has not raised.
    engine_errors();
    engine_write(REGISTER_FLAGS, ~0u);
}
