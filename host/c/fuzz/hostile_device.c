// A libFuzzer target: the library against a device and a link that misbehave as the input says.
// Zeros, and the end of the input, stand for correct behaviour, so that short inputs reach every call.
// Beyond the sanitizers' checks: every call ends, every frame sent is well formed, the frame buffer is
// left zeroed, and ISOLANE_VALID needs an intact ACCEPT for the last frame of that very request, or one
// read from the result of a check that has been sent whole.
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "serial.h"

enum { ROOM = 1 << 20, MOST_STEPS = 1 << 20, CALLS = 4 };

struct bytes {
    size_t length;
    uint8_t data[ROOM];
};

static struct {
    const uint8_t *input, *input_end;
    const char *scheme;
    bool on_serial, escaped_in, escaped_out;
    uint64_t clock;
    size_t steps, delivered, output_length;
    uint8_t last_header[REQUEST_HEADER_BYTES];
    bool has_checks, check_accepted;
    uint32_t check_flags, key[64];
    size_t check_bytes;
} world;
static struct bytes request, wire, received; // the frame arriving; all that is sent back; what the host has read of it

unsigned long fuzz_accepts, fuzz_outputs, fuzz_errors;

static uint8_t choice(void) { return world.input < world.input_end ? *world.input++ : 0; }
static size_t number(size_t limit) {
    const size_t high = choice();
    return (high << 8 | choice()) % limit;
}
static bool mishap(void) { return choice() >= 240; }
static void step(void) { assert(++world.steps < MOST_STEPS); }

static void append(struct bytes *to, uint8_t byte) {
    if (to->length < ROOM) to->data[to->length++] = byte;
}

static uint32_t checksum(const uint8_t *data, size_t length) {
    static uint32_t table[256];
    for (uint32_t i = table[255] ? 256 : 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] & 1 ? table[i] >> 1 ^ 0xedb88320u : table[i] >> 1;
    }
    uint32_t crc = ~0u;
    while (length--) crc = crc >> 8 ^ table[(crc ^ *data++) & 0xff];
    return ~crc;
}

static bool is_sealed(const uint8_t *frame, size_t length) {
    return checksum(frame, length - CRC_BYTES) == load32(frame + length - CRC_BYTES);
}

static void escape(uint8_t code) {
    append(&wire, SLIP_ESCAPE);
    append(&wire, code);
}

static void emit(const uint8_t *frame, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (world.on_serial && frame[i] == SLIP_END) escape(SLIP_ESCAPED_END);
        else if (world.on_serial && frame[i] == SLIP_ESCAPE) escape(SLIP_ESCAPED_ESCAPE);
        else append(&wire, frame[i]);
    }
    if (world.on_serial) append(&wire, SLIP_END);
}

static void answer(void) {
    static const uint32_t statuses[] = {STATUS_ACCEPT,     STATUS_REJECT, STATUS_DONE, STATUS_BAD_LENGTH,
                                        STATUS_UNKNOWN_OP, STATUS_FAULT,  STATUS_MORE, STATUS_NO_REQUEST};
    const uint8_t *in = request.data;
    assert(request.length <= FRAME_BYTES && in[0] == PROTOCOL_VERSION);
    assert(request.length == REQUEST_HEADER_BYTES + padded(load32(in) >> 16) + CRC_BYTES);
    assert(is_sealed(in, request.length));
    request.length = 0;
    memcpy(world.last_header, in, REQUEST_HEADER_BYTES);

    uint8_t frame[2 * FRAME_BYTES] = {0};
    uint32_t status = STATUS_MORE;
    size_t payload = 0;
    if (load32(in + 8) & LAST_FRAME) {
        status = in[1] != OP_VERIFY ? STATUS_DONE : choice() & 1 ? STATUS_REJECT : STATUS_ACCEPT;
        payload = RESULT_BYTES + (in[1] == OP_HELLO ? 2 * NAME_BYTES + 8 : in[1] == OP_VERIFY_GROUP ? 16 : world.output_length);
    }
    if (mishap()) status = statuses[choice() % 8];
    if (mishap()) payload = number(FRAME_BYTES + 64);
    memcpy(frame, in, REQUEST_HEADER_BYTES);
    store32(frame, (load32(in) & 0xffff) | (uint32_t)payload << 16);
    store32(frame + 12, status);
    for (size_t k = 0; in[1] == OP_VERIFY_GROUP && k < 4; k++) store32(frame + REPLY_HEADER_BYTES + 4 * k, k % 2 ? 1 : STATUS_ACCEPT);
    if (in[1] == OP_HELLO) {
        strcpy((char *)frame + REPLY_HEADER_BYTES, world.scheme);
        store32(frame + REPLY_HEADER_BYTES + 2 * NAME_BYTES, FRAME_BYTES | WINDOW_FRAMES << 16);
    }

    size_t length = REPLY_HEADER_BYTES + padded(payload);
    while (mishap()) {
        const size_t at = number(choice() & 1 ? length : REPLY_HEADER_BYTES);
        frame[at] = choice();
    }
    if (mishap()) length = number(length);
    store32(frame + length, checksum(frame, length));
    length += CRC_BYTES;
    if (mishap()) frame[number(length)] ^= 1;
    for (size_t noise = mishap() ? choice() : 0; noise; noise--) append(&wire, choice());
    for (size_t copies = mishap() ? number(2) * number(300) : 1; copies; copies--) emit(frame, length);
}

static uint8_t deliver(void) {
    const uint8_t byte = world.delivered < wire.length ? wire.data[world.delivered++] : 0;
    const bool escaped = world.escaped_out;
    world.escaped_out = world.on_serial && byte == SLIP_ESCAPE;
    if (escaped && byte == SLIP_ESCAPED_END) append(&received, SLIP_END);
    else if (escaped && byte == SLIP_ESCAPED_ESCAPE) append(&received, SLIP_ESCAPE);
    else if (!world.escaped_out && !(escaped && byte == SLIP_BUSY)) append(&received, byte);
    return byte;
}

static uint32_t read_register(void *context, uint32_t offset) {
    (void)context;
    step();
    if (offset == HOST_RESPONSE_DATA) {
        uint8_t word[4];
        for (int i = 0; i < 4; i++) word[i] = deliver();
        return load32(word);
    }
    if (mishap()) return world.check_accepted &= offset != ISOLANE_HOST_CHECK_RESULT, (uint32_t)(int8_t)choice();
    if (offset == HOST_STATUS) return world.delivered < wire.length ? HOST_FLAG_RESPONSE : HOST_FLAG_IDLE;
    if (offset == ISOLANE_HOST_SCHEME) return world.has_checks ? checksum((const uint8_t *)world.scheme, strlen(world.scheme)) : 0;
    if (offset >= ISOLANE_HOST_KEY) return world.key[(offset - ISOLANE_HOST_KEY) / 4];
    if (offset == ISOLANE_HOST_CHECK_STATUS) return world.check_flags;
    if (offset == ISOLANE_HOST_CHECK_RESULT) return (world.check_accepted = !(choice() & 1)) ? STATUS_ACCEPT : STATUS_REJECT;
    if (offset > ISOLANE_HOST_CHECK_RESULT) return 0;
    assert(offset == HOST_IDENTITY || offset == HOST_VERSION);
    return offset == HOST_IDENTITY ? IDENTITY : PROTOCOL_VERSION;
}

static void write_register(void *context, uint32_t offset, uint32_t word) {
    (void)context;
    step();
    if (offset >= ISOLANE_HOST_KEY) world.key[(offset - ISOLANE_HOST_KEY) / 4] = word;
    if (offset == ISOLANE_HOST_CHECK_START) {
        world.check_flags = ISOLANE_HOST_CHECK_STATUS_BUSY | ISOLANE_HOST_CHECK_STATUS_ROOM;
        world.check_bytes = world.check_accepted = 0;
    }
    if (offset == ISOLANE_HOST_CHECK_DATA) world.check_bytes += 4;
    if (offset == ISOLANE_HOST_CHECK_END) {
        world.check_bytes += word >> ISOLANE_HOST_CHECK_END_COUNT_SHIFT;
        world.check_flags = ISOLANE_HOST_CHECK_STATUS_DONE;
    }
    if (offset >= ISOLANE_HOST_CHECK_START) return;
    assert(offset == HOST_REQUEST_DATA || offset == HOST_REQUEST_END || offset == HOST_ABORT);
    for (int i = 0; offset == HOST_REQUEST_DATA && i < 4; i++) append(&request, (uint8_t)(word >> 8 * i));
    if (offset == HOST_REQUEST_END) answer();
    if (offset == HOST_ABORT && !mishap()) wire.length = world.delivered;
}

static enum isolane_status line_write(struct serial *line, const uint8_t *data, size_t length) {
    (void)line;
    step();
    if (mishap() && mishap()) return ISOLANE_ABSENT;
    for (const uint8_t *end = data + length; data < end; data++) {
        const bool escaped = world.escaped_in;
        world.escaped_in = *data == SLIP_ESCAPE;
        if (escaped && (*data == SLIP_POLL || *data == SLIP_ABORT)) {
            if (!mishap()) escape(*data == SLIP_ABORT ? SLIP_READY : mishap() ? SLIP_BUSY : SLIP_IDLE);
        } else if (escaped) {
            assert(*data == SLIP_ESCAPED_END || *data == SLIP_ESCAPED_ESCAPE);
            append(&request, *data == SLIP_ESCAPED_END ? SLIP_END : SLIP_ESCAPE);
        } else if (*data == SLIP_END) {
            if (request.length) answer();
        } else if (!world.escaped_in) {
            append(&request, *data);
        }
    }
    return ISOLANE_OK;
}

static enum isolane_status line_read(struct serial *line, uint64_t time) {
    step();
    const size_t most = mishap() ? choice() : sizeof line->input;
    while (line->held < most && world.delivered < wire.length) line->input[line->held++] = deliver();
    world.clock += line->held ? line->held * line->byte_time : time;
    return ISOLANE_OK;
}

static uint64_t line_now(struct serial *line) {
    (void)line;
    return world.clock;
}

static bool accept_was_received(void) {
    const uint8_t *asked = world.last_header;
    if (asked[1] != OP_VERIFY || !(load32(asked + 8) & LAST_FRAME)) return false;
    for (size_t at = 0; at + REPLY_HEADER_BYTES <= received.length; at++) {
        const uint8_t *frame = received.data + at;
        if (load32(frame + 12) != STATUS_ACCEPT || memcmp(frame, asked, 2) || memcmp(frame + 4, asked + 4, 8)) continue;
        const size_t length = reply_bytes(load32(frame));
        if (at + length <= received.length && is_sealed(frame, length)) return true;
    }
    return received.length == ROOM;
}

static bool read_message(void *length, size_t offset, uint8_t *buffer, size_t count) {
    assert(offset + count <= *(size_t *)length);
    memset(buffer, SLIP_END, count);
    if (offset + count == *(size_t *)length) buffer[count - 1] = SLIP_ESCAPE;
    return !(mishap() && mishap());
}

static void run_jobs(struct isolane_device *device) {
    static const uint8_t zeros[2 * FRAME_BYTES];
    struct isolane_job jobs[9];
    world.output_length = 0;
    for (size_t k = 0; k < sizeof jobs / sizeof *jobs; k++) {
        jobs[k] = (struct isolane_job){.public_key = zeros, .message = zeros, .signature = zeros};
        jobs[k].public_key_length = device->scheme->public_key;
        jobs[k].signature_length = mishap() ? 1 : device->scheme->signature;
        jobs[k].message_length = number(sizeof zeros);
        isolane_submit(device, &jobs[k]);
    }
    for (size_t k = 0; k < sizeof jobs / sizeof *jobs; k++) {
        assert(isolane_collect(device) == &jobs[k] && jobs[k].status != ISOLANE_NOT_STARTED);
    }
    assert(!isolane_collect(device));
}

// Each buffer has exactly the length that is passed with it, so that the sanitizer sees any overrun.
static enum isolane_status call(struct isolane_device *device) {
    const struct isolane_scheme *scheme = device->scheme;
    size_t n[] = {scheme->public_key,    scheme->signature,     scheme->secret_key,   scheme->ciphertext,
                  scheme->shared_secret, scheme->keygen_random, scheme->encaps_random};
    enum { PK, SIG, SK, CT, SS, FOR_KEYGEN, FOR_ENCAPS, COUNT };
    uint8_t *b[COUNT];
    if (mishap()) {
        const size_t which = choice() % COUNT;
        n[which] = number(2 * FRAME_BYTES);
    }
    for (int i = 0; i < COUNT; i++) b[i] = calloc(n[i], 1);

    enum isolane_status status;
    const size_t operation = mishap() ? number(5) : scheme->signature ? 0 : 1 + number(3);
    world.output_length = (size_t[]){0, n[SK], n[CT] + n[SS], n[SS], 0}[operation] % FRAME_BYTES;
    if (operation == 0) {
        size_t length = number(8 * FRAME_BYTES);
        status = isolane_verify_from(device, b[PK], n[PK], read_message, &length, length, b[SIG], n[SIG]);
        const bool checked = world.check_accepted && world.check_bytes == padded(n[SIG]) + length;
        assert(status < 0 || (status == ISOLANE_VALID && (device->has_checks ? checked : accept_was_received())));
        assert(device->accept == (status == ISOLANE_VALID ? ISOLANE_ACCEPT : 0));
        assert(status != ISOLANE_INVALID || isolane_reason(device)[0]);
        fuzz_accepts += status == ISOLANE_VALID;
    } else {
        if (operation == 1) {
            status = isolane_kem_keygen(device, b[PK], n[PK], b[SK], n[SK], b[FOR_KEYGEN], n[FOR_KEYGEN]);
        } else if (operation == 2) {
            status = isolane_kem_encaps(device, b[CT], n[CT], b[SS], n[SS], b[PK], n[PK], b[FOR_ENCAPS], n[FOR_ENCAPS]);
        } else {
            status = operation == 3 ? isolane_kem_decaps(device, b[SS], n[SS], b[SK], n[SK], b[CT], n[CT])
                                    : isolane_wipe(device);
        }
        assert(status == ISOLANE_OK || status < ISOLANE_INVALID);
        fuzz_outputs += status == ISOLANE_OK;
    }
    for (int i = 0; i < COUNT; i++) free(b[i]);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct isolane_transport serial = {
        .send = isolane_serial_send, .receive = isolane_serial_receive, .abort = isolane_serial_abort, .exchange = isolane_exchange};
    static const uint8_t zeros[FRAME_BYTES];
    memset(&world, 0, sizeof world);
    request.length = wire.length = received.length = 0;
    world.input = data;
    world.input_end = size ? data + size : data;
    const uint8_t link = choice();
    world.on_serial = link & 1;
    world.has_checks = link & 2;
    world.scheme = (const char *[]){"sqisign3-1", "sike-p434", "sqisign3-1", "sike-p751"}[choice() % 4];

    struct serial line = {.write = line_write, .read = line_read, .now = line_now, .byte_time = 4, .patience = 3000000};
    const struct isolane_bus bus = {.read = read_register, .write = write_register, .poll_limit = 3};
    struct isolane_device device = {.platform = &line};
    enum isolane_status status = world.on_serial ? isolane_start(&device, &serial, 0u - choice(), world.scheme)
                                                 : isolane_open_bus(&device, &bus, world.scheme);
    for (int i = 0; i < CALLS && device.scheme; i++) {
        if (link & 4 && i == 1) run_jobs(&device);
        status = call(&device);
        assert(memcmp(device.frame, zeros, FRAME_BYTES) == 0);
        fuzz_errors += status < ISOLANE_INVALID;
    }
    assert(strcmp(isolane_describe(status), "unknown status") != 0);
    return 0;
}
