#include "internal.h"

static const struct {
    const char *scheme;
    const char *const *reasons; // by the rule's number
    size_t count;
} tables[] = {
#include "reasons.inc"
};

const char *isolane_reason(const struct isolane_device *device) {
    for (size_t i = 0; device->scheme && i < sizeof tables / sizeof *tables; i++) {
        if (!same_text(tables[i].scheme, device->scheme->name) || device->detail >= tables[i].count) continue;
        if (tables[i].reasons[device->detail]) return tables[i].reasons[device->detail];
    }
    return "the device named no rule that this library knows";
}
