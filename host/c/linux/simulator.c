// The simulated RTL as a bus. `isolane simulator` builds it and becomes it; sim/device/harness.cpp has its commands.
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "board.h"

extern char **environ;

enum { RESET, WRITE, READ, WAIT };
enum {
    SLICE_CLOCKS = 2048,
    POLL_LIMIT = 100000, // such slices are over twice the longest verification
    ANSWER_MILLISECONDS = 60000,
    NO_LIMIT = -1,
};

static bool receive(const struct board *board, uint32_t *word, int milliseconds) {
    for (size_t have = 0; have < sizeof *word;) {
        const int ready = poll(&(struct pollfd){.fd = board->descriptor, .events = POLLIN}, 1, milliseconds);
        const ssize_t count = ready > 0 ? recv(board->descriptor, (char *)word + have, sizeof *word - have, 0) : ready;
        if (count > 0) have += (size_t)count;
        else if (count == 0 || errno != EINTR) return false;
    }
    return true;
}

// A simulator that has died or stopped reads as all ones from then on, as a card that has gone does.
static uint32_t command(const struct board *board, uint32_t code, uint32_t argument, uint32_t word) {
    const uint32_t words[] = {code, argument, code == READ, code == WRITE ? sizeof word : 0, word};
    const size_t length = 4 * sizeof *words + words[3];
    ssize_t sent;
    do sent = send(board->descriptor, words, length, MSG_NOSIGNAL);
    while (sent < 0 && errno == EINTR);
    const int patience = code == RESET ? NO_LIMIT : ANSWER_MILLISECONDS; // the first answer waits for the build
    uint32_t answer = 0;
    if (sent == (ssize_t)length && receive(board, &answer, patience) && (!answer || receive(board, &answer, patience))) {
        return answer;
    }
    shutdown(board->descriptor, SHUT_RDWR);
    return UINT32_MAX;
}

static uint32_t read_register(void *board, uint32_t offset) { return command(board, READ, offset, 0); }

static void write_register(void *board, uint32_t offset, uint32_t word) { command(board, WRITE, offset, word); }

static void run_briefly(void *board) { command(board, WAIT, SLICE_CLOCKS, 0); }

static bool spawn(struct board *board, int its_end, const char *program, const char *config, const char *scheme) {
    const char *arguments[] = {program, "simulator", "--config", config, "--scheme", scheme, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, its_end, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, its_end, STDOUT_FILENO);
    const int error = posix_spawnp(&board->simulator, program, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) board->simulator = 0;
    return !error;
}

enum isolane_status isolane_attach_simulator(struct isolane_device *device, const char *config, const char *scheme) {
    struct board *board = device->platform;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) return ISOLANE_NO_RESOURCES;
    board->descriptor = ends[0];
    const bool runs = spawn(board, ends[1], "isolane", config, scheme) || spawn(board, ends[1], CHECKOUT_COMMAND, config, scheme);
    close(ends[1]);
    device->bus = (struct isolane_bus){read_register, write_register, run_briefly, board, POLL_LIMIT};
    return runs && command(board, RESET, 0, 0) == 0 ? ISOLANE_OK : ISOLANE_ABSENT;
}

void isolane_stop_simulator(struct board *board) {
    kill(board->simulator, SIGTERM);
    kill(board->simulator, SIGCONT);
    while (waitpid(board->simulator, NULL, 0) < 0 && errno == EINTR) {}
}
