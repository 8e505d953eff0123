// A serial board in software, for tests that need far more requests than the RTL can run.
//
// The firmware's own frame and request layers run here as a coroutine. This file takes the place of the serial bridge,
// the mailbox and the verifier. Time passes in bytes on the line. A signature is valid if it starts with the CRC-32 of
// key and message, so that any byte which goes astray changes the verdict.
#include <string.h>
#include <ucontext.h>

#include "runtime/request.h"
#include "runtime/scheme.h"
#include "runtime/shake.h"

enum { KEY_BYTES = 83, SIGNATURE_BYTES = 200, ITEM_BYTES = 288, RULE_HASH = 19, QUEUE_BYTES = 1 << 16 };
enum { REST_TICKS = 3, WIPE_TICKS = 12 };

void serve(void);
volatile uint32_t stack_guard;
uint32_t verify_ticks, group_ticks; // the test sets them
uint64_t ticks, busy_ticks;

static uint32_t crc(uint32_t state, const void *data, size_t length) {
    for (const uint8_t *next = data; length--; next++) {
        state = ~state ^ *next;
        for (int bit = 0; bit < 8; bit++) state = state >> 1 ^ (state & 1 ? 0xedb88320u : 0);
        state = ~state;
    }
    return state;
}

// ---- The soft core's time

static ucontext_t outside, core;
static bool waits_for_request, waits_for_frame;
static uint64_t counter, started;

static void pass_a_tick(void) { swapcontext(&core, &outside); }

static void work(uint32_t count) {
    for (; count; count--, counter++, busy_ticks++) pass_a_tick();
}

static void run_firmware(void) {
    for (;;) {
        for (int k = 0; k < WIPE_TICKS; k++) pass_a_tick();
        serve();
    }
}

// ---- The verifier

static uint32_t sponge;

static unsigned objection(const uint8_t *signature) { return memcmp(signature, &sponge, 4) ? RULE_HASH : NO_OBJECTION; }

static unsigned verify(void) {
    const uint8_t *key = request_field(0, KEY_BYTES), *signature = request_field(1, SIGNATURE_BYTES);
    if (!key || !signature) return WRONG_REQUEST;
    work(verify_ticks);
    sponge = crc(0, key, KEY_BYTES);
    request_absorb_message();
    return objection(signature);
}

static unsigned verify_group(void) {
    const uint8_t *item = NULL;
    unsigned count = 0;
    while (!item && count < SIGNATURES_IN_A_GROUP) item = request_field(0, ++count * ITEM_BYTES);
    if (!item) return WRONG_REQUEST;
    work(group_ticks);
    for (uint32_t length; count--; item += ITEM_BYTES) {
        memcpy(&length, item + ITEM_BYTES - 4, 4);
        sponge = crc(0, item, KEY_BYTES);
        if (!request_absorb_part(length)) return WRONG_REQUEST;
        const uint32_t verdict = objection(item + KEY_BYTES + 1) ? RULE_HASH : STATUS_ACCEPT;
        response_write(&verdict, 4);
    }
    return NO_OBJECTION;
}

const struct handler scheme_handlers[] = {
    {OP_VERIFY, VERDICT, PUBLIC, verify}, {OP_VERIFY_GROUP, OUTPUT, PUBLIC, verify_group}, {0}};

uint32_t engine_read(uint32_t offset) { return offset & 0; }
void engine_write(uint32_t offset, uint32_t data) { (void)offset, (void)data; }

// ---- The line, and the mailbox

static struct queue {
    uint8_t bytes[QUEUE_BYTES];
    size_t head, tail;
} to_device, to_host;

static struct frame {
    uint32_t words[FRAME_BYTES / 4], length; // a damaged one has the length 0
} slots[WINDOW_FRAMES], arriving, reply;

const volatile void *FRAME_WINDOW = slots;
static uint32_t held, feed_offset, quiet_ticks;
static bool escaped, dropping, ready_due, poll_due, in_escape;

static bool is_empty(const struct queue *queue) { return queue->head == queue->tail; }
static void put(struct queue *queue, uint8_t byte) { queue->bytes[queue->tail++ % QUEUE_BYTES] = byte; }
static uint8_t take(struct queue *queue) { return queue->bytes[queue->head++ % QUEUE_BYTES]; }
static void put_escape(uint8_t code) { put(&to_host, SLIP_ESCAPE), put(&to_host, code); }
static bool is_idle(void) { return (waits_for_request || waits_for_frame) && !held && is_empty(&to_host); }

static void send_reply(void) {
    reply.words[reply.length / 4] = crc(0, reply.words, reply.length);
    for (size_t k = 0; k < reply.length + CRC_BYTES; k++) {
        const uint8_t byte = ((uint8_t *)reply.words)[k];
        if (byte == SLIP_END) put_escape(SLIP_ESCAPED_END);
        else if (byte == SLIP_ESCAPE) put_escape(SLIP_ESCAPED_ESCAPE);
        else put(&to_host, byte);
    }
    put(&to_host, SLIP_END);
    reply.length = 0;
}

uint32_t read_register(uint32_t offset) {
    if (offset == READ_STARTED) return (uint32_t)started;
    if (offset == READ_CYCLES) return (uint32_t)counter;
    if (offset != READ_NEXT_REQUEST && offset != READ_NEXT_FRAME) return 0;
    bool *waits = offset == READ_NEXT_REQUEST ? &waits_for_request : &waits_for_frame;
    for (*waits = true; !held;) pass_a_tick();
    *waits = false;
    if (offset == READ_NEXT_REQUEST) started = counter;
    return slots[0].length;
}

void write_register(uint32_t offset, uint32_t value) {
    if (offset == WRITE_RELEASE) memmove(slots, slots + 1, --held * sizeof *slots);
    if (offset == WRITE_RESPONSE_WORD) reply.words[reply.length / 4] = value, reply.length += 4;
    if (offset == WRITE_RESPONSE_END) send_reply();
    if (offset == WRITE_FEED_OFFSET) feed_offset = value;
    if (offset == WRITE_FEED_BYTES) sponge = crc(sponge, (uint8_t *)slots[0].words + feed_offset, value);
}

void reset(void) {
    static char stack[1 << 16];
    held = arriving.length = reply.length = quiet_ticks = 0;
    to_host.head = to_host.tail;
    escaped = dropping = poll_due = in_escape = waits_for_request = waits_for_frame = false;
    ready_due = true;
    getcontext(&core);
    core.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&core, run_firmware, 0);
}

static void end_frame(void) {
    const uint32_t length = arriving.length;
    const bool is_whole = length > CRC_BYTES && length <= FRAME_BYTES && length % 4 == 0;
    if (!is_whole || crc(0, arriving.words, length - CRC_BYTES) != arriving.words[length / 4 - 1]) arriving.length = 0;
    if (length && !dropping) slots[held++] = arriving;
    arriving.length = 0, dropping = false;
}

static void receive(uint8_t byte) {
    const bool is_code = escaped;
    escaped = byte == SLIP_ESCAPE;
    if (is_code && byte == SLIP_ABORT) reset();
    else if (is_code && byte == SLIP_POLL) poll_due = true;
    else if (byte == SLIP_END) end_frame();
    else if (!escaped) {
        if (is_code) byte = byte == SLIP_ESCAPED_END ? SLIP_END : byte == SLIP_ESCAPED_ESCAPE ? SLIP_ESCAPE : byte;
        if (arriving.length < FRAME_BYTES) ((uint8_t *)arriving.words)[arriving.length] = byte;
        arriving.length++;
        dropping |= held == WINDOW_FRAMES;
    }
}

// A signal may come in the middle of a frame. Returns the count of bytes.
static size_t transmit(uint8_t *out) {
    if (!in_escape && ((ready_due && is_idle()) || poll_due)) {
        const bool is_ready = ready_due && is_idle();
        out[0] = SLIP_ESCAPE, out[1] = is_ready ? SLIP_READY : is_idle() ? SLIP_IDLE : SLIP_BUSY;
        *(is_ready ? &ready_due : &poll_due) = false;
        return 2;
    }
    if (is_empty(&to_host)) return 0;
    in_escape = (*out = take(&to_host)) == SLIP_ESCAPE;
    return 1;
}

bool at_rest(void) { return quiet_ticks > REST_TICKS; }

// Queues `data`, and runs for at most `count` ticks: until all is at rest, or the device has said something and falls
// silent. `out` takes two bytes for each tick.
size_t run(const uint8_t *data, size_t length, uint32_t count, uint8_t *out) {
    size_t sent = 0;
    for (quiet_ticks *= !length; length--;) put(&to_device, *data++);
    for (; count-- && !at_rest(); ticks++) {
        if (!is_empty(&to_device)) receive(take(&to_device));
        if (held || !(waits_for_request || waits_for_frame)) swapcontext(&outside, &core);
        const size_t more = transmit(out + sent);
        quiet_ticks = is_idle() && is_empty(&to_device) && !more ? quiet_ticks + 1 : 0;
        count *= more || !sent;
        sent += more;
    }
    return sent;
}
