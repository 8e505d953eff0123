// LiteX's UART. The demonstration defines its registers' addresses.
#include <stdint.h>

#define END_OF_RUN "\004" // stops the simulation

static inline void print(const char *text) {
    for (; *text; text++) {
        while (*(volatile uint32_t *)UART_TXFULL) {}
        *(volatile uint32_t *)UART_RXTX = (uint8_t)*text;
    }
}
