// Access to the peripherals. A native build, for fuzzing, supplies its own.
#ifndef HARDWARE_H
#define HARDWARE_H

#include <stdint.h>

#include "soc_map.h"

#ifdef __riscv

#define FRAME_WINDOW ((const volatile void *)(UNIT_PERIPHERALS + FRAME_WINDOW_OFFSET))

static inline uint32_t read_register(uint32_t offset) { return *(volatile uint32_t *)(UNIT_PERIPHERALS + offset); }

static inline void write_register(uint32_t offset, uint32_t value) {
    *(volatile uint32_t *)(UNIT_PERIPHERALS + offset) = value;
}

// FENCE.I empties the instruction cache, so that a cycle count does not depend on the request before.
static inline void flush_instruction_cache(void) { __asm__ volatile(".word 0x0000100f" ::: "memory"); }

#else

extern const volatile void *FRAME_WINDOW;
uint32_t read_register(uint32_t offset);
void write_register(uint32_t offset, uint32_t value);
static inline void flush_instruction_cache(void) {}

#endif
#endif
