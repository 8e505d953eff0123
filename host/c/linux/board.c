#include "board.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "isolane_linux.h"
#include "random.h"

enum isolane_status isolane_claim(struct board *board, const char *path) {
    board->descriptor = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (board->descriptor >= 0 && flock(board->descriptor, LOCK_EX | LOCK_NB) == 0) return ISOLANE_OK;
    if (errno == EWOULDBLOCK || errno == EBUSY) return ISOLANE_BUSY;
    if (errno == EACCES || errno == EPERM) return ISOLANE_NO_PERMISSION;
    return errno == EMFILE || errno == ENFILE || errno == ENOMEM ? ISOLANE_NO_RESOURCES : ISOLANE_ABSENT;
}

// Refuses a forked child, which shares its parent's lock on the file, and a call from within a call.
static enum isolane_status enter(struct isolane_device *device) {
    struct board *board = device->platform;
    return getpid() == board->owner && pthread_mutex_lock(&board->turn) == 0 ? ISOLANE_OK : ISOLANE_BUSY;
}

static void leave(struct isolane_device *device) { pthread_mutex_unlock(&((struct board *)device->platform)->turn); }

static enum isolane_status attach(struct isolane_device *device, const char *name, uint32_t baud, const char *scheme) {
    static const struct isolane_transport uart = {isolane_serial_send, isolane_serial_receive, isolane_serial_abort,
                                                  enter, leave};
    static const struct isolane_transport pcie = {isolane_bus_send, isolane_pcie_receive, isolane_pcie_abort,
                                                  enter, leave};
    const bool is_uart = name && strncmp(name, "uart:", 5) == 0, is_pcie = name && strncmp(name, "pcie:", 5) == 0;
    if (!(is_uart || is_pcie) || !name[5]) return ISOLANE_BAD_NAME;

    uint8_t tag[4];
    if (!system_random(tag, sizeof tag)) return ISOLANE_NO_RESOURCES;
    const enum isolane_status status = is_uart
                                           ? isolane_attach_uart(device->platform, name + 5, baud ? baud : DEFAULT_BAUD)
                                           : isolane_attach_pcie(device->platform, name + 5, &device->bus);
    return status ? status : isolane_start(device, is_uart ? &uart : &pcie, load32(tag), scheme);
}

enum isolane_status isolane_open(struct isolane_device *device, const char *name, uint32_t baud, const char *scheme) {
    struct board *board = malloc(sizeof *board);
    *device = (struct isolane_device){.platform = board};
    if (!board) return ISOLANE_NO_RESOURCES;
    *board = (struct board){.descriptor = -1, .owner = getpid()};
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutex_init(&board->turn, &attributes);
    pthread_mutexattr_destroy(&attributes);

    const enum isolane_status status = attach(device, name, baud, scheme);
    if (status) isolane_close(device);
    return status;
}

void isolane_close(struct isolane_device *device) {
    struct board *board = device->platform;
    if (board) {
        if (board->registers) munmap(board->registers, BAR_BYTES);
        if (board->descriptor >= 0) close(board->descriptor);
        pthread_mutex_destroy(&board->turn);
        erase(board, sizeof *board);
        free(board);
    }
    *device = (struct isolane_device){0};
}
