// One request over any transport: its frames, the window and the recovery from loss.
// A frame is built again whenever it is sent again, so one buffer serves both directions.
#include "internal.h"

enum { LENGTHS_BYTES = 2 * FIELD_COUNT, MOST_STRAY_FRAMES = 256 };

_Static_assert(sizeof((struct isolane_device *)0)->frame == FRAME_BYTES, "the buffer holds one frame");
_Static_assert(ISOLANE_ACCEPT == STATUS_ACCEPT, "an accept keeps its many bits all the way to the caller");

// Four bits at a time. Frames carry secrets, so the table is one line of a cache.
uint32_t isolane_crc32(const uint8_t *data, size_t length) {
#define STEP(crc) ((crc) >> 1 ^ (0xedb88320u & (0u - ((crc) & 1))))
#define ENTRY(nibble) STEP(STEP(STEP(STEP(nibble))))
#define FOUR(first) ENTRY(first), ENTRY(first + 1), ENTRY(first + 2), ENTRY(first + 3)
    static _Alignas(64) const uint32_t table[16] = {FOUR(0u), FOUR(4u), FOUR(8u), FOUR(12u)};
    uint32_t crc = 0xffffffffu;
    while (length--) {
        crc ^= *data++;
        crc = crc >> 4 ^ table[crc & 15];
        crc = crc >> 4 ^ table[crc & 15];
    }
    return ~crc;
}

// 0 if the request is too long.
static size_t body_length(const struct request *request) {
    size_t length = LENGTHS_BYTES;
    for (size_t i = 0; i < request->part_count; i++) length += padded(request->parts[i].length);
    if (request->read_length > SIZE_MAX - length) return 0;
    length += request->read_length;
    return (length - 1) / PAYLOAD_BYTES < LAST_FRAME ? length : 0;
}

static uint32_t last_frame(const struct request *request) { return (uint32_t)((body_length(request) - 1) / PAYLOAD_BYTES); }

static enum isolane_status send_frame(struct isolane_device *device, const struct request *request, uint32_t tag,
                                      uint32_t index) {
    const size_t start = (size_t)index * PAYLOAD_BYTES, rest = body_length(request) - start;
    const size_t length = rest < PAYLOAD_BYTES ? rest : PAYLOAD_BYTES;
    uint8_t *frame = device->frame, *payload = frame + REQUEST_HEADER_BYTES;
    store32(frame, PROTOCOL_VERSION | (uint32_t)request->opcode << 8 | (uint32_t)length << 16);
    store32(frame + 4, tag);
    store32(frame + 8, length == rest ? index | LAST_FRAME : index);

    size_t done = 0, skip = start - LENGTHS_BYTES; // of the parts, and then of what is read
    if (index == 0) {
        store32(payload, request->lengths);
        store32(payload + 4, 0);
        done = LENGTHS_BYTES, skip = 0;
    }
    for (size_t i = 0; i < request->part_count && done < length; i++) {
        const struct part part = request->parts[i];
        for (; skip < padded(part.length) && done < length; skip++) payload[done++] = skip < part.length ? part.data[skip] : 0;
        skip -= padded(part.length);
    }
    if (done < length && !request->read(request->context, skip, payload + done, length - done)) return ISOLANE_UNREADABLE;
    erase(payload + length, padded(length) - length);

    const size_t sealed = REQUEST_HEADER_BYTES + padded(length);
    store32(frame + sealed, isolane_crc32(frame, sealed));
    return device->transport->send(device, sealed + CRC_BYTES);
}

enum isolane_status isolane_conclude(struct isolane_device *device, uint32_t word) {
    device->accept = word == STATUS_ACCEPT ? word : 0;
    if (word == STATUS_BAD_LENGTH) return ISOLANE_BAD_LENGTH;
    if (word == STATUS_UNKNOWN_OP) return ISOLANE_WRONG_SCHEME;
    if (word == STATUS_FAULT) return ISOLANE_FAULT;
    return word == STATUS_ACCEPT ? ISOLANE_VALID : word == STATUS_REJECT ? ISOLANE_INVALID : ISOLANE_NONSENSE;
}

// device->frame holds an intact answer to the request's last frame.
static enum isolane_status take_result(struct isolane_device *device, const struct request *request, size_t length) {
    const uint8_t *frame = device->frame, *result = frame + length - CRC_BYTES - RESULT_BYTES;
    const size_t output_length = (load32(frame) >> 16) - RESULT_BYTES;
    const uint32_t status = load32(frame + 12);
    device->detail = load32(result);
    device->cycles = ((uint64_t)(load32(result + 16) - load32(result + 8)) << 32) + load32(result + 12) - load32(result + 4);

    if (request->opcode == OP_VERIFY) return isolane_conclude(device, status);
    if (status == STATUS_ACCEPT || status == STATUS_REJECT) return ISOLANE_NONSENSE;
    if (status != STATUS_DONE) return isolane_conclude(device, status);
    if (output_length < request->output_length) return ISOLANE_NONSENSE;
    if (output_length > request->output_length && request->opcode != OP_HELLO) return ISOLANE_NONSENSE;
    for (const struct output *output = request->outputs; output < request->outputs + MOST_OUTPUTS; output++) {
        copy(output->data, frame + REPLY_HEADER_BYTES + output->offset, output->length);
    }
    return ISOLANE_OK;
}

static enum isolane_status converse(struct isolane_device *device, const struct request *request) {
    const uint8_t *frame = device->frame;
    const uint32_t last = last_frame(request);
    uint32_t answered = 0, sent = device->frames_ahead, tag = sent ? device->tag_ahead : ++device->tag;
    unsigned restarts = 0, rounds = 0, strays = 0; // the last two since any progress
    bool forgotten = false;                        // the device does not know this request
    const struct request *next = request->next;
    enum isolane_status status;

    device->frames_ahead = 0;
    for (;;) {
        for (; sent <= last && sent - answered < WINDOW_FRAMES; sent++) {
            if ((status = send_frame(device, request, tag, sent))) return status;
        }
        while (next && sent - answered + device->frames_ahead < WINDOW_FRAMES && device->frames_ahead <= last_frame(next)) {
            if (!device->frames_ahead) device->tag_ahead = ++device->tag;
            if ((status = send_frame(device, next, device->tag_ahead, device->frames_ahead++))) return status;
        }
        size_t length = 0;
        if ((status = device->transport->receive(device, &length))) return status;
        if (length == 0) {
            if (++rounds == ATTEMPTS || (forgotten && ++restarts == ATTEMPTS)) return ISOLANE_LOST;
            if (forgotten) {
                tag = ++device->tag;
                answered = 0;
                forgotten = false;
            }
            sent = answered;
            next = NULL, device->frames_ahead = 0; // it would abandon this request each time
            continue;
        }

        if (++strays > MOST_STRAY_FRAMES) return ISOLANE_NONSENSE;
        if (length <= CRC_BYTES || isolane_crc32(frame, length - CRC_BYTES) != load32(frame + length - CRC_BYTES)) continue;
        if (frame[0] != PROTOCOL_VERSION) return ISOLANE_OTHER_VERSION;
        if (length != reply_bytes(load32(frame))) continue;
        if (frame[1] != request->opcode || load32(frame + 4) != tag) continue;

        const uint32_t index = load32(frame + 8), code = load32(frame + 12);
        if (code == STATUS_NO_REQUEST) {
            forgotten = true;
        } else if (code == STATUS_MORE && index >= answered && index < sent && index < last) {
            answered = index + 1;
            rounds = strays = 0;
            forgotten = false;
        } else if (index == (last | LAST_FRAME) && sent > last && load32(frame) >> 16 >= RESULT_BYTES) {
            return take_result(device, request, length);
        }
    }
}

enum isolane_status isolane_enter(struct isolane_device *device) {
    if (!device->transport) return ISOLANE_CLOSED;
    return device->transport->enter ? device->transport->enter(device) : ISOLANE_OK;
}

enum isolane_status isolane_leave(struct isolane_device *device, enum isolane_status status) {
    if (device->transport->leave) device->transport->leave(device);
    return status;
}

enum isolane_status isolane_reset(struct isolane_device *device) {
    const enum isolane_status status = device->transport->abort(device);
    device->needs_abort = status != ISOLANE_OK;
    device->frames_ahead = 0;
    device->check.status = ISOLANE_NOT_STARTED;
    return status;
}

enum isolane_status isolane_exchange(struct isolane_device *device, const struct request *request) {
    device->accept = 0;
    if (!body_length(request)) return ISOLANE_BAD_LENGTH;
    enum isolane_status status = device->needs_abort ? isolane_reset(device) : ISOLANE_OK;
    if (!status && (status = converse(device, request)) < ISOLANE_INVALID) {
        // The device may hold secrets, or part of a request. One that does not answer is reset by the next call.
        device->needs_abort = true;
        if (status != ISOLANE_SILENT) isolane_reset(device);
    }
    erase(device->frame, FRAME_BYTES);
    return status;
}

enum isolane_status isolane_request(struct isolane_device *device, const struct request *request) {
    const enum isolane_status status = isolane_enter(device);
    if (status) return refuse(device, status);
    device->needs_abort |= device->frames_ahead != 0;
    return isolane_leave(device, isolane_exchange(device, request));
}

enum isolane_status isolane_wipe(struct isolane_device *device) {
    enum isolane_status status = isolane_enter(device);
    if (status) return status;
    status = isolane_reset(device);
    erase(device->frame, FRAME_BYTES);
    return isolane_leave(device, status);
}
