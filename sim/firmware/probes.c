// Handlers that take the runtime where no scheme does. sim/devices.py has their opcodes.
#include "lib/engine/engine.h"
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/scheme.h"
#include "runtime/shake.h"

enum { OP_SECRET = 0x70, OP_WORK, OP_TRAP, OP_ILLEGAL, OP_DEEP_STACK, OP_LONG_OUTPUT, OP_COUNT, OP_HANG };
enum { OP_UNREAD_FLAG = 0x78, OP_CLAIM, OP_OPEN, OP_USE, OP_HALT };
enum { SECRET_BYTES = 1200 };

static uint32_t requests_counted = 100;

// Spreads a secret over the stack, the sponge, the core's multiplier and divider, and the output.
static unsigned secret(void) {
    const uint8_t *field = request_field(0, SECRET_BYTES);
    uint32_t copy[64];
    if (!field) return WRONG_REQUEST;
    memcpy(copy, field, sizeof copy);
    shake_init();
    shake_absorb(field, SECRET_BYTES);
    shake_finish();
    shake_squeeze(copy, 64);
    copy[0] = copy[1] * copy[2] / (copy[3] | 1);
    response_write(copy, sizeof copy);
    return NO_OBJECTION;
}

// Starts the engine on so many copies, and takes the message meanwhile.
static unsigned work(void) {
    const uint8_t *field = request_field(0, 4);
    uint32_t times;
    if (!field) return WRONG_REQUEST;
    memcpy(&times, field, sizeof times);
    engine_repeat(times, ROUTINE(copy), POINTER(0, 0) | POINTER(1, 2));
    request_absorb_message();
    return NO_OBJECTION;
}

static unsigned trap(void) { __builtin_trap(); }

static unsigned illegal(void) {
    __asm__ volatile(".word 0");
    return NO_OBJECTION;
}

static unsigned deep_stack(void) {
    volatile uint32_t words[STACK_BYTES / 4];
    for (size_t i = 0; i < STACK_BYTES / 4; i++) words[i] = 0;
    return words[0] == 0 ? NO_OBJECTION : 1;
}

static unsigned long_output(void) {
    for (uint32_t i = 0; i <= (MOST_PARTS + 1) * OUTPUT_BYTES / 4; i++) response_write(&i, sizeof i);
    return NO_OBJECTION;
}

static unsigned count(void) {
    response_write(&requests_counted, 1);
    requests_counted++;
    return NO_OBJECTION;
}

static unsigned hang(void) {
    for (;;) engine_errors();
}

// A null point of zeros does not split, so the engine raises that rule's flag. This handler forgets to look.
static unsigned unread_flag(void) {
    const field_t zero = {{0}};
    engine_import(AT_KEY, &zero, &zero);
    for (unsigned k = 0; k < 32; k += 2) engine_run(ROUTINE(copy), POINTER(0, AT_STACK + k) | POINTER(1, AT_KEY));
    engine_run(ROUTINE(split), 0);
    return NO_OBJECTION;
}

// No register has this offset, so the engine halts.
static unsigned halt(void) {
    engine_write(REGISTER_IO + 4, 0);
    for (uint32_t i = 0; i < 2 * OUTPUT_BYTES / 4; i++) response_write(&i, sizeof i);
    return NO_OBJECTION;
}

static unsigned claim(void) { return STATUS_ACCEPT; }

const struct handler scheme_handlers[] = {
    {OP_SECRET, OUTPUT, SECRET, secret},
    {OP_WORK, OUTPUT, PUBLIC, work},
    {OP_TRAP, VERDICT, PUBLIC, trap},
    {OP_ILLEGAL, VERDICT, PUBLIC, illegal},
    {OP_DEEP_STACK, VERDICT, PUBLIC, deep_stack},
    {OP_LONG_OUTPUT, OUTPUT, PUBLIC, long_output},
    {OP_COUNT, OUTPUT, PUBLIC, count},
    {OP_HANG, VERDICT, PUBLIC, hang},
    {OP_UNREAD_FLAG, VERDICT, PUBLIC, unread_flag},
    {OP_CLAIM, VERDICT, PUBLIC, claim},
    {OP_OPEN, OUTPUT, OPENS_SESSION, secret},
    {OP_USE, OUTPUT, IN_SESSION, count},
    {OP_HALT, OUTPUT, PUBLIC, halt},
    {0},
};
