// A serial port at any baud rate, 8N1, raw.
#include <asm/termbits.h>
#include <errno.h>
#include <limits.h>
#include <linux/serial.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "board.h"

static int descriptor(struct serial *line) { return ((struct board *)line)->descriptor; }

static uint64_t now(struct serial *line) {
    (void)line;
    return monotonic_time();
}

static bool is_ready(struct serial *line, short events, uint64_t time) {
    return poll(&(struct pollfd){.fd = descriptor(line), .events = events}, 1, (int)(time / 1000)) > 0;
}

static enum isolane_status write_port(struct serial *line, const uint8_t *data, size_t length) {
    const uint64_t deadline = now(line) + ((struct board *)line)->write_time;
    while (length) {
        const ssize_t count = write(descriptor(line), data, length);
        if (count > 0) {
            data += count;
            length -= (size_t)count;
        } else if (count < 0 && errno != EAGAIN && errno != EINTR) {
            return ISOLANE_ABSENT;
        } else if (!is_ready(line, POLLOUT, SECOND) && now(line) > deadline) {
            return ISOLANE_SILENT;
        }
    }
    return ISOLANE_OK;
}

static enum isolane_status read_port(struct serial *line, uint64_t time) {
    struct board *board = (struct board *)line;
    if (!is_ready(line, POLLIN, time)) {
        if (!board->longest_quiet || (board->quiet += time) <= board->longest_quiet) return ISOLANE_OK;
        board->quiet = 0;
        return ISOLANE_SILENT;
    }
    board->quiet = 0;
    const ssize_t count = read(descriptor(line), line->input, sizeof line->input);
    if (count > 0) line->held = (size_t)count;
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR)) ? ISOLANE_OK : ISOLANE_ABSENT;
}

enum isolane_status isolane_attach_uart(struct board *board, const char *port, uint32_t baud) {
    const enum isolane_status status = isolane_claim(board, port);
    if (status) return status;
    struct termios2 settings;
    if (ioctl(board->descriptor, TCGETS2, &settings)) return ISOLANE_FOREIGN;
    settings.c_iflag = settings.c_oflag = settings.c_lflag = 0;
    settings.c_cflag = CS8 | CREAD | CLOCAL | BOTHER;
    settings.c_ispeed = settings.c_ospeed = baud;
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    if (ioctl(board->descriptor, TCSETS2, &settings)) return ISOLANE_BAD_BAUD;
    if (ioctl(board->descriptor, TCFLSH, TCIOFLUSH)) return ISOLANE_ABSENT;

    // Linux's ftdi_sio holds a short reply for 16 ms, or for 1 ms with this flag. Other ports may refuse it.
    struct serial_struct adapter;
    if (ioctl(board->descriptor, TIOCGSERIAL, &adapter) == 0) {
        adapter.flags |= (int)ASYNC_LOW_LATENCY;
        ioctl(board->descriptor, TIOCSSERIAL, &adapter);
    }

    // Behind a pseudo-terminal is `isolane serve`. It is thousands of times slower than a board, but never silent.
    char path[PATH_MAX];
    const bool simulated = realpath(port, path) && strncmp(path, "/dev/pts/", 9) == 0;
    const uint64_t byte_time = 10 * SECOND / baud + 1;
    board->write_time = 2 * SECOND + MOST_BYTES_AHEAD * byte_time;
    board->longest_quiet = simulated ? 5 * SECOND : 0;
    board->line = (struct serial){
        .write = write_port,
        .read = read_port,
        .now = now,
        .byte_time = simulated ? 30000 : byte_time,
        .patience = simulated ? 1800 * SECOND : BOARD_PATIENCE,
    };
    return ISOLANE_OK;
}
