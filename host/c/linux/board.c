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

// Refuses a forked child, which shares its parent's lock on the file, and a call from within a call. A verification
// that spans calls ends when another thread comes, or that thread could be given its verdict.
static enum isolane_status enter(struct isolane_device *device) {
    struct board *board = device->platform;
    if (getpid() != board->owner || pthread_mutex_lock(&board->turn) != 0) return ISOLANE_BUSY;
    if (!pthread_equal(board->last_thread, pthread_self())) device->check.status = ISOLANE_NOT_STARTED;
    board->last_thread = pthread_self();
    return ISOLANE_OK;
}

static void leave(struct isolane_device *device) { pthread_mutex_unlock(&((struct board *)device->platform)->turn); }

static bool has_patience(uint64_t *deadline) {
    if (!*deadline) *deadline = monotonic_time() + BOARD_PATIENCE;
    return monotonic_time() <= *deadline;
}

static const char *after(const char *prefix, const char *name) {
    const size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && name[length] ? name + length : NULL;
}

static enum isolane_status attach(struct isolane_device *device, const char *name, uint32_t baud, const char *scheme) {
    static const struct isolane_transport
        uart = {isolane_serial_send, isolane_serial_receive, isolane_serial_abort, isolane_exchange, NULL, enter, leave},
        pcie = {isolane_bus_send, isolane_bus_receive, isolane_bus_abort, isolane_exchange, has_patience, enter, leave},
        sim = {isolane_bus_send, isolane_bus_receive, isolane_bus_abort, isolane_exchange, NULL, enter, leave};
    if (!name) return ISOLANE_BAD_NAME;
    const char *port = after("uart:", name), *address = after("pcie:", name);
    const char *config = strcmp(name, "sim") == 0 ? DEFAULT_BUILD : after("sim:", name);
    if (!port && !address && !config) return ISOLANE_BAD_NAME;
    if (config && !isolane_scheme_named(scheme)) return ISOLANE_UNKNOWN_SCHEME;

    uint8_t tag[4];
    if (!system_random(tag, sizeof tag)) return ISOLANE_NO_RESOURCES;
    const enum isolane_status status = port      ? isolane_attach_uart(device->platform, port, baud ? baud : DEFAULT_BAUD)
                                       : address ? isolane_attach_pcie(device, address)
                                                 : isolane_attach_simulator(device, config, scheme);
    return status ? status : isolane_start(device, port ? &uart : address ? &pcie : &sim, load32(tag), scheme);
}

enum isolane_status isolane_open(struct isolane_device *device, const char *name, uint32_t baud, const char *scheme) {
    struct board *board = malloc(sizeof *board);
    *device = (struct isolane_device){.platform = board};
    if (!board) return ISOLANE_NO_RESOURCES;
    *board = (struct board){.descriptor = -1, .owner = getpid(), .last_thread = pthread_self()};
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
        if (board->simulator > 0 && board->owner == getpid()) isolane_stop_simulator(board);
        pthread_mutex_destroy(&board->turn);
        erase(board, sizeof *board);
        free(board);
    }
    *device = (struct isolane_device){0};
}
