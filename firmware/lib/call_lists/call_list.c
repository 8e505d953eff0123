#include "call_list.h"

#include "lib/engine/engine.h"

enum { REPEAT = 0x4000, WITH_POINTERS = 0x8000, NESTED = 0xc000 };

void run_call_list(unsigned start) {
    for (const uint16_t *next = call_list_words + start; *next;) {
        unsigned word = *next++;
        if (word < REPEAT) {
            engine_run(word, 0);
        } else if (word < WITH_POINTERS) {
            engine_command(COMMAND_REPEAT, 0, word - REPEAT);
        } else if (word < NESTED) {
            const uint32_t *pointers = call_list_pointers + *next++;
            const uint16_t *end = next + (word - WITH_POINTERS);
            do {
                engine_write((COMMAND_RUN << 16) + *next++, *pointers++);
            } while (next != end);
        } else {
            run_call_list(word - NESTED);
        }
    }
}
