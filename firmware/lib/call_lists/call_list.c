#include "call_list.h"

#include "lib/engine/engine.h"

void run_call_list(unsigned start) {
    for (const uint16_t *next = call_list_words + start; *next;) {
        unsigned word = *next++;
        if (word < CALL_REPEAT) {
            engine_run(word, 0);
        } else if (word < CALL_WITH_POINTERS) {
            engine_command(COMMAND_REPEAT, 0, word - CALL_REPEAT);
        } else if (word < CALL_NESTED) {
            const uint32_t *pointers = call_list_pointers + *next++;
            const uint16_t *end = next + (word - CALL_WITH_POINTERS);
            do {
                engine_write((COMMAND_RUN << 16) + *next++, *pointers++);
            } while (next != end);
        } else {
            run_call_list(word - CALL_NESTED);
        }
    }
}
