// What a flex build runs until it has a program, and at every restart before that program.
//
// A program is the microcode and a whole firmware, which holds the modulus and the constants. The firmware's first
// word is stored last, once the digest is right, and only a firmware with a first word is ever started.
#include "generated/loader.h"
#include "runtime/frames.h"
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/scheme.h"
#include "runtime/shake.h"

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

static unsigned load(void) {
    const struct sizes *sizes = (const struct sizes *)request_field(0, sizeof *sizes);
    const uint8_t *expected = request_field(1, LOAD_DIGEST_BYTES);
    if (!sizes || !expected || sizes->shape != ENGINE_SHAPE || sizes->microcode_words > MICROCODE_WORDS ||
        sizes->firmware_words - 1 >= FIRMWARE_WORDS) {
        return WRONG_REQUEST;
    }
    uint32_t first_word;
    uint8_t digest[LOAD_DIGEST_BYTES];
    shake_init();
    shake_absorb(sizes, sizeof *sizes);
    if (!take_microcode(sizes->microcode_words) || !take(&first_word, 1) ||
        !take((uint32_t *)LOADED_AT + 1, sizes->firmware_words - 1) || !body_skip()) {
        return WRONG_REQUEST;
    }
    shake_finish();
    shake_squeeze(digest, sizeof digest);
    if (memcmp(digest, expected, sizeof digest)) return FAULT_DAMAGED_PROGRAM;
    *loaded = first_word;
    return NO_OBJECTION;
}

// The wipe after the answer starts the program.
const struct handler scheme_handlers[] = {{OP_LOAD, OUTPUT, SECRET, load}, {0}};

void scheme_boot(void) {
    flush_instruction_cache();
    if (*loaded) ((void (*)(void))LOADED_AT)();
}
