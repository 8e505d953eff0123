// An open board under Linux. device->platform points to one.
#ifndef ISOLANE_BOARD_H
#define ISOLANE_BOARD_H

#include <pthread.h>
#include <sys/types.h>
#include <time.h>

#include "serial.h"
#include "simulator.h"

enum { BAR_BYTES = 4096 };

// Times are in microseconds.
#define SECOND UINT64_C(1000000)
#define BOARD_PATIENCE (8 * SECOND) // over twice the longest verification on flex at 50 MHz

static inline uint64_t monotonic_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec / 1000;
}

struct board {
    struct serial line; // first, so that a pointer to it is a pointer to the board
    int descriptor;     // or -1
    void *registers;    // a mapping of BAR_BYTES, or NULL
    uint64_t write_time;           // for which the port may refuse data
    uint64_t quiet, longest_quiet; // how long it has sent nothing, and the limit; 0 for none
    pid_t owner, simulator;
    pthread_mutex_t turn;
    pthread_t last_thread;
};

// Opens `path` into board->descriptor and takes the lock that the Python package takes too.
enum isolane_status isolane_claim(struct board *board, const char *path);

enum isolane_status isolane_attach_uart(struct board *board, const char *port, uint32_t baud);
enum isolane_status isolane_attach_pcie(struct isolane_device *device, const char *address);
enum isolane_status isolane_attach_simulator(struct isolane_device *device, const char *config, const char *scheme);
void isolane_stop_simulator(struct board *board);

#endif
