// Preloaded into a client, this gives a pseudo-terminal the two calls of a USB serial adapter, and reports their use.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/serial.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>

int ioctl(int descriptor, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    struct serial_struct *settings = va_arg(rest, struct serial_struct *);
    va_end(rest);
    if (request == TIOCGSERIAL) {
        *settings = (struct serial_struct){0};
        return 0;
    }
    if (request == TIOCSSERIAL) return settings->flags == ASYNC_LOW_LATENCY && fputs("low latency\n", stderr) >= 0 ? 0 : -1;
    return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(descriptor, request, settings);
}
