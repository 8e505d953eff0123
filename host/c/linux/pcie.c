// A card's BAR 0, mapped through sysfs.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board.h"

#ifndef SYSFS_DEVICES
#define SYSFS_DEVICES "/sys/bus/pci/devices"
#endif

enum { PAUSE_NANOSECONDS = 20000, POLL_LIMIT = 100 }; // between two looks at the clock

static void pause_briefly(void *context) {
    (void)context;
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
}

// `address` is as lspci prints it, with or without the domain.
static bool sysfs_path(char *path, size_t room, const char *address) {
    if (strlen(address) > sizeof "00000000:00:00.0" - 1 || address[strspn(address, "0123456789abcdefABCDEF:.")]) {
        return false;
    }
    unsigned domain = 0, bus, slot, function;
    const char *colon = strchr(address, ':');
    if (colon != strrchr(address, ':')) {
        if (sscanf(address, "%8x:", &domain) != 1) return false;
        address = colon + 1;
    }
    char more;
    if (sscanf(address, "%2x:%2x.%1o%c", &bus, &slot, &function, &more) != 3) return false;
    return snprintf(path, room, "%s/%04x:%02x:%02x.%o/resource0", SYSFS_DEVICES, domain, bus, slot, function) > 0;
}

// A function that no driver has claimed may not decode its BARs yet (Linux's Documentation/PCI/sysfs-pci.rst).
// Only root may turn it on. For anyone else the BAR then reads all ones, and that error gives the remedy.
static void enable(const char *bar) {
    char path[PATH_MAX], state = 0;
    char *name = realpath(bar, path) ? strrchr(path, '/') + 1 : NULL;
    if (!name || strcmp(name, "resource0") != 0) return;
    strcpy(name, "enable");
    const int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0) return;
    if (read(descriptor, &state, 1) == 1 && state == '0') (void)!pwrite(descriptor, "1", 1, 0);
    close(descriptor);
}

enum isolane_status isolane_attach_pcie(struct isolane_device *device, const char *address) {
    struct board *board = device->platform;
    char path[PATH_MAX];
    const bool is_path = address[0] == '/';
    if (!is_path && !sysfs_path(path, sizeof path, address)) return ISOLANE_BAD_NAME;
    const enum isolane_status status = isolane_claim(board, is_path ? address : path);
    if (status) return status;

    enable(is_path ? address : path);
    struct stat file;
    if (fstat(board->descriptor, &file) || (S_ISREG(file.st_mode) && file.st_size < BAR_BYTES)) return ISOLANE_FOREIGN;
    void *registers = mmap(NULL, BAR_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, board->descriptor, 0);
    if (registers == MAP_FAILED) return errno == EACCES || errno == EPERM ? ISOLANE_NO_PERMISSION : ISOLANE_FOREIGN;
    device->registers = board->registers = registers;
    device->bus = (struct isolane_bus){.pause = pause_briefly, .poll_limit = POLL_LIMIT};
    return ISOLANE_OK;
}
