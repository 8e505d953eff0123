// What a flex build runs until it has a program, and at every restart before that program.
//
// A program is the microcode and a whole firmware, which holds the modulus and the constants. The firmware's first
// word is stored last, once the digest is right, and only a firmware with a first word is ever started.
#include "frames.h"
#include "loader.h"
#include "memory.h"
#include "request.h"
#include "scheme.h"
#include "shake.h"

static volatile uint32_t *const loaded = (volatile uint32_t *)LOADED_AT;

struct sizes {
    uint32_t shape, microcode_words, firmware_words;
};

static bool take(uint32_t *words, unsigned count) {
    if (!body_read(words, count)) return false;
    for (unsigned k = 0; k < count; k++) shake_absorb_word(words[k]);
    return true;
}

// The words past the program's become illegal instructions, as in a fixed build.
static bool take_microcode(uint32_t count) {
    static const uint32_t unused[MICROCODE_PARTS] = UNUSED_MICROCODE_WORD;
    volatile uint32_t *target = (volatile uint32_t *)(UNIT_ENGINE + MICROCODE_ADDRESS);
    for (uint32_t word = 0; word < MICROCODE_WORDS; word++, target += 4) {
        uint32_t parts[MICROCODE_PARTS];
        if (word < count && !take(parts, MICROCODE_PARTS)) return false;
        for (unsigned k = 0; k < MICROCODE_PARTS; k++) target[k] = word < count ? parts[k] : unused[k];
    }
    return true;
}

static uint32_t load(void) {
    const struct sizes *sizes = (const struct sizes *)request_field(0, sizeof *sizes);
    const uint8_t *expected = request_field(1, LOAD_DIGEST_BYTES);
    if (!sizes || !expected || sizes->shape != ENGINE_SHAPE || sizes->microcode_words > MICROCODE_WORDS ||
        sizes->firmware_words - 1 >= RAM_BYTES / 4) {
        return STATUS_BAD_LENGTH;
    }
    uint32_t first_word;
    uint8_t digest[LOAD_DIGEST_BYTES];
    shake_init();
    shake_absorb(sizes, sizeof *sizes);
    if (!take_microcode(sizes->microcode_words) || !take(&first_word, 1) ||
        !take((uint32_t *)LOADED_AT + 1, sizes->firmware_words - 1) || !body_skip()) {
        return STATUS_BAD_LENGTH;
    }
    shake_finish();
    shake_squeeze(digest, sizeof digest);
    if (memcmp(digest, expected, sizeof digest)) {
        response_detail(FAULT_DAMAGED_PROGRAM);
        return STATUS_FAULT;
    }
    *loaded = first_word;
    return STATUS_DONE;
}

const struct handler scheme_handlers[] = {{OP_LOAD, true, load}, {0, false, 0}};

void scheme_wipe(void) {
    flush_instruction_cache();
    if (*loaded) ((void (*)(void))LOADED_AT)();
}

void scheme_boot(void) {}
