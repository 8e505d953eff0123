// Access to the units on the bus. A native build, for tests and predictions, supplies its own.
#ifndef HARDWARE_H
#define HARDWARE_H

#include <stdint.h>

#include "generated/soc_map.h"

#ifdef __riscv

#define FRAME_WINDOW ((const volatile void *)(UNIT_PERIPHERALS + FRAME_WINDOW_OFFSET))

static inline uint32_t read_register(uint32_t offset) { return *(volatile uint32_t *)(UNIT_PERIPHERALS + offset); }

static inline void write_register(uint32_t offset, uint32_t value) {
    *(volatile uint32_t *)(UNIT_PERIPHERALS + offset) = value;
}

static inline uint32_t engine_read(uint32_t offset) { return *(volatile uint32_t *)(UNIT_ENGINE + offset); }

static inline void engine_write(uint32_t offset, uint32_t data) { *(volatile uint32_t *)(UNIT_ENGINE + offset) = data; }

// FENCE.I empties the instruction cache, so that a cycle count does not depend on the request before.
static inline void flush_instruction_cache(void) { __asm__ volatile(".word 0x0000100f" ::: "memory"); }

#else

extern const volatile void *FRAME_WINDOW;
uint32_t read_register(uint32_t offset);
void write_register(uint32_t offset, uint32_t value);
uint32_t engine_read(uint32_t offset);
void engine_write(uint32_t offset, uint32_t data);
static inline void flush_instruction_cache(void) {}

#endif

// Waits until the engine is idle. Nonzero if it has halted: no result or flag since the last reset then counts.
static inline uint32_t engine_errors(void) {
    uint32_t status;
    do {
        status = engine_read(REGISTER_STATUS);
    } while (status & 1); // busy
    return status >> 1;
}

// The number of the lowest flag; 0 if there is none.
static inline unsigned lowest_flag(uint32_t flags) {
    unsigned number = 0;
    for (; flags && !(flags & 1); flags >>= 1) number++;
    return number;
}

#endif
