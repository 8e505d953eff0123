// One request over any transport: its frames, the window and the recovery from loss.
// A frame is built again whenever it is sent again, so one buffer serves both directions.
#include "internal.h"

enum { LENGTHS_BYTES = 2 * FIELD_COUNT, MOST_STRAY_FRAMES = 256 };

_Static_assert(sizeof((struct isolane_device *)0)->frame == FRAME_BYTES, "the buffer holds one frame");
_Static_assert(ISOLANE_ACCEPT == STATUS_ACCEPT, "an accept keeps its many bits all the way to the caller");

// No table and no branch: frames carry secrets.
static uint32_t crc32(const uint8_t *data, size_t length) {
    uint32_t crc = 0xffffffffu;
    while (length--) {
        crc ^= *data++;
        for (unsigned bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xedb88320u & (0u - (crc & 1)));
    }
    return ~crc;
}

static size_t message_start(const struct request *request) {
    return LENGTHS_BYTES + padded(request->fields[0].length) + padded(request->fields[1].length);
}

// A byte of the body ahead of the message.
static uint8_t head_byte(const struct request *request, size_t offset) {
    if (offset < LENGTHS_BYTES) {
        return offset / 2 < MOST_FIELDS ? (uint8_t)(request->fields[offset / 2].length >> offset % 2 * 8) : 0;
    }
    const struct field *field = request->fields;
    offset -= LENGTHS_BYTES;
    if (offset >= padded(field->length)) offset -= padded(field++->length);
    return offset < field->length ? field->data[offset] : 0;
}

static enum isolane_status send_frame(struct isolane_device *device, const struct request *request, uint32_t index) {
    const size_t head = message_start(request), start = (size_t)(index & ~LAST_FRAME) * PAYLOAD_BYTES;
    const size_t length = index & LAST_FRAME ? head + request->message_length - start : PAYLOAD_BYTES;
    uint8_t *frame = device->frame, *payload = frame + REQUEST_HEADER_BYTES;
    store32(frame, PROTOCOL_VERSION | (uint32_t)request->opcode << 8 | (uint32_t)length << 16);
    store32(frame + 4, device->tag);
    store32(frame + 8, index);

    size_t done = 0;
    for (; done < length && start + done < head; done++) payload[done] = head_byte(request, start + done);
    if (done < length && !request->read(request->context, start + done - head, payload + done, length - done)) {
        return ISOLANE_UNREADABLE;
    }
    erase(payload + length, padded(length) - length);

    const size_t sealed = REQUEST_HEADER_BYTES + padded(length);
    store32(frame + sealed, crc32(frame, sealed));
    return device->transport->send(device, sealed + CRC_BYTES);
}

// device->frame holds an intact answer to the request's last frame.
static enum isolane_status take_result(struct isolane_device *device, const struct request *request, size_t length) {
    const uint8_t *frame = device->frame, *result = frame + length - CRC_BYTES - RESULT_BYTES;
    const size_t output_length = (load32(frame) >> 16) - RESULT_BYTES;
    const uint32_t status = load32(frame + 12);
    device->detail = load32(result);
    device->cycles = ((uint64_t)(load32(result + 16) - load32(result + 8)) << 32) + load32(result + 12) - load32(result + 4);

    if (status == STATUS_BAD_LENGTH) return ISOLANE_BAD_LENGTH;
    if (status == STATUS_UNKNOWN_OP) return ISOLANE_WRONG_SCHEME;
    if (status == STATUS_FAULT) return ISOLANE_FAULT;
    if (request->opcode == OP_VERIFY) {
        device->accept = status == STATUS_ACCEPT ? status : 0;
        return status == STATUS_ACCEPT ? ISOLANE_VALID : status == STATUS_REJECT ? ISOLANE_INVALID : ISOLANE_NONSENSE;
    }
    if (status != STATUS_DONE || output_length < request->output_length) return ISOLANE_NONSENSE;
    if (output_length > request->output_length && request->opcode != OP_HELLO) return ISOLANE_NONSENSE;
    for (const struct output *output = request->outputs; output < request->outputs + MOST_OUTPUTS; output++) {
        copy(output->data, frame + REPLY_HEADER_BYTES + output->offset, output->length);
    }
    return ISOLANE_OK;
}

static enum isolane_status exchange(struct isolane_device *device, const struct request *request, uint32_t last) {
    const uint8_t *frame = device->frame;
    uint32_t answered = 0, sent = 0;
    unsigned restarts = 0, rounds = 0, strays = 0; // the last two since any progress
    bool forgotten = false;                        // the device does not know this request
    enum isolane_status status;

    device->tag++;
    for (;;) {
        for (; sent <= last && sent - answered < WINDOW_FRAMES; sent++) {
            if ((status = send_frame(device, request, sent == last ? sent | LAST_FRAME : sent))) return status;
        }
        size_t length = 0;
        if ((status = device->transport->receive(device, &length))) return status;
        if (length == 0) {
            if (++rounds == ATTEMPTS || (forgotten && ++restarts == ATTEMPTS)) return ISOLANE_LOST;
            if (forgotten) {
                device->tag++;
                answered = 0;
                forgotten = false;
            }
            sent = answered;
            continue;
        }

        if (++strays > MOST_STRAY_FRAMES) return ISOLANE_NONSENSE;
        if (length <= CRC_BYTES || crc32(frame, length - CRC_BYTES) != load32(frame + length - CRC_BYTES)) continue;
        if (frame[0] != PROTOCOL_VERSION) return ISOLANE_OTHER_VERSION;
        if (length != reply_bytes(load32(frame))) continue;
        if (frame[1] != request->opcode || load32(frame + 4) != device->tag) continue;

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

static enum isolane_status enter(struct isolane_device *device) {
    if (!device->transport) return ISOLANE_CLOSED;
    return device->transport->enter ? device->transport->enter(device) : ISOLANE_OK;
}

static enum isolane_status leave(struct isolane_device *device, enum isolane_status status) {
    erase(device->frame, FRAME_BYTES);
    if (device->transport->leave) device->transport->leave(device);
    return status;
}

static enum isolane_status abort_device(struct isolane_device *device) {
    const enum isolane_status status = device->transport->abort(device);
    device->needs_abort = status != ISOLANE_OK;
    return status;
}

enum isolane_status isolane_request(struct isolane_device *device, const struct request *request) {
    const size_t head = message_start(request);
    if (request->message_length > SIZE_MAX - head) return refuse(device, ISOLANE_BAD_LENGTH);
    const size_t last = (head + request->message_length - 1) / PAYLOAD_BYTES;
    if (last >= LAST_FRAME) return refuse(device, ISOLANE_BAD_LENGTH);

    enum isolane_status status = enter(device);
    if (status) return refuse(device, status);
    device->accept = 0;
    if (device->needs_abort && (status = abort_device(device))) return leave(device, status);
    status = exchange(device, request, (uint32_t)last);
    if (status < ISOLANE_INVALID) {
        // The device may hold secrets, or part of a request. One that does not answer is reset by the next call.
        device->needs_abort = true;
        if (status != ISOLANE_SILENT) abort_device(device);
    }
    return leave(device, status);
}

enum isolane_status isolane_wipe(struct isolane_device *device) {
    const enum isolane_status status = enter(device);
    return status ? status : leave(device, abort_device(device));
}
