// Boards and the simulator under Linux. A device is held against other processes, and calls from several threads take turns.
#ifndef ISOLANE_LINUX_H
#define ISOLANE_LINUX_H

#include "isolane.h"

#ifdef __cplusplus
extern "C" {
#endif

// `name` is "uart:PORT", "pcie:ADDRESS", or "sim" or "sim:CONFIG" for the simulated RTL. A `baud` of 0 means 3,000,000.
enum isolane_status isolane_open(struct isolane_device *device, const char *name, uint32_t baud, const char *scheme);

// No call may be in progress. Does nothing to a device that is closed or failed to open.
void isolane_close(struct isolane_device *device);

#ifdef __cplusplus
}
#endif
#endif
