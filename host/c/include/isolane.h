// The Isolane accelerator from C. This part needs no heap, no C library and no operating system.
// isolane_linux.h opens a serial port, a PCIe card or the simulator, and isolane_boot.h checks a boot image.
#ifndef ISOLANE_H
#define ISOLANE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "isolane_sizes.h"

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) || defined(__clang__)
#define ISOLANE_MUST_CHECK __attribute__((warn_unused_result))
#else
#define ISOLANE_MUST_CHECK
#endif

// As in NIST's interface, 0 is success and everything else is not: only a valid signature gives 0.
enum isolane_status {
    ISOLANE_VALID = 0,    // the signature is valid
    ISOLANE_OK = 0,       // any other call succeeded
    ISOLANE_INVALID = -1, // the signature is invalid; isolane_reason says why
    // The rest mean "could not tell".
    ISOLANE_BAD_LENGTH = -2,     // a buffer's length is not the scheme's; device->scheme has the right ones
    ISOLANE_BAD_NAME = -3,       // the device's name is none of sim, uart:PORT and pcie:ADDRESS
    ISOLANE_BAD_BAUD = -4,       // the port cannot run at this baud rate
    ISOLANE_UNKNOWN_SCHEME = -5, // this library has no scheme of that name
    ISOLANE_WRONG_SCHEME = -6,   // the device runs another scheme, or its scheme lacks this operation
    ISOLANE_UNREADABLE = -7,     // the caller's isolane_reader returned false
    ISOLANE_CLOSED = -8,         // the device has been closed, or failed to open
    ISOLANE_ABSENT = -9,         // there is no such port or card, or it has gone: close it and open it again
    ISOLANE_NO_PERMISSION = -10, // this user may not read and write the port or card
    ISOLANE_BUSY = -11,          // another process, another call or the stream port holds the device
    ISOLANE_ALL_ONES = -12,      // the registers read all ones: the card is unconfigured, gone or not enabled
    ISOLANE_FOREIGN = -13,       // something answers, but it is not Isolane
    ISOLANE_OTHER_VERSION = -14, // the device speaks another version of the protocol
    ISOLANE_SILENT = -15,        // nothing answers on the serial line
    ISOLANE_TIMEOUT = -16,       // the device answers, but has stayed busy for too long
    ISOLANE_LOST = -17,          // the link lost the request eight times, or a reset ended a check
    ISOLANE_NONSENSE = -18,      // the device's answer does not fit the request
    ISOLANE_FAULT = -19,         // the device reported an internal fault; device->detail has its code
    ISOLANE_NO_RESOURCES = -20,  // the system is out of memory, descriptors or randomness
    ISOLANE_KEY_LOCKED = -21,    // the block is locked to another public key
    ISOLANE_NO_CHECKS = -22,     // this call needs the registers of a check, which a serial line or a loader lacks
    ISOLANE_NOT_STARTED = -23,   // no verification has been started
    ISOLANE_NO_IMAGE = -24,      // the bytes do not start with a boot image that fits in them
    ISOLANE_OLD_IMAGE = -25,     // the boot image is valid, but its version is below the least allowed
};

// The device's own word for "valid". No cleared or stuck register reads as it.
#define ISOLANE_ACCEPT 0x5ac3a53cu

// One line that names the cause.
const char *isolane_describe(enum isolane_status status);

// Lengths in bytes; 0 for what the scheme does not have.
struct isolane_scheme {
    const char *name;
    uint16_t public_key, signature, secret_key, ciphertext, shared_secret, keygen_random, encaps_random;
};

// Aligned 32-bit accesses to the block's registers, in order.
struct isolane_bus {
    uint32_t (*read)(void *context, uint32_t offset);
    void (*write)(void *context, uint32_t offset, uint32_t word);
    void (*pause)(void *context); // between two reads of the status; may be NULL
    void *context;
    uint32_t poll_limit; // reads of the status after which a busy device counts as stuck
};

// One verification of a stream. It and its buffers must stay until isolane_collect has returned it.
struct isolane_job {
    const uint8_t *public_key, *message, *signature;
    size_t public_key_length, message_length, signature_length;
    void *context; // the caller's

    enum isolane_status status; // these three are set when it is collected
    uint32_t detail;
    uint64_t cycles;
    struct isolane_job *next;
};

// The caller supplies the storage, and may read the first four members.
struct isolane_device {
    const struct isolane_scheme *scheme;
    uint64_t cycles; // of the last request that was answered
    uint32_t detail; // after ISOLANE_INVALID the rule, after ISOLANE_FAULT the fault
    uint32_t accept; // ISOLANE_ACCEPT if the last verification succeeded, else 0: a second test, for a boot ROM

    const struct isolane_transport *transport;
    struct isolane_bus bus;
    void *platform;
    volatile uint32_t *registers;
    uint32_t tag, tag_ahead, frames_ahead;
    bool needs_abort, has_checks, lacks_groups;
    struct {
        enum isolane_status status;
        const uint8_t *rest;
        size_t rest_length;
        uint32_t tail, tail_length;
        bool ends_with_rest, has_ended;
    } check;
    struct isolane_job *oldest, *newest;
    uint8_t frame[1024];
};

// Reset the block and check that it runs `scheme`, such as "sqisign3-1". There is nothing to close.
enum isolane_status isolane_open_bus(struct isolane_device *device, const struct isolane_bus *bus, const char *scheme);

// The same for registers at an address, which must be mapped as uncached device memory. So that a ROM stays
// small, this takes no block with a loader.
enum isolane_status isolane_open_mapped(struct isolane_device *device, volatile void *registers, uint32_t poll_limit,
                                        const char *scheme);

// Compare the result with ISOLANE_VALID.
ISOLANE_MUST_CHECK
enum isolane_status isolane_verify(struct isolane_device *device, const uint8_t *public_key, size_t public_key_length,
                                   const uint8_t *message, size_t message_length, const uint8_t *signature,
                                   size_t signature_length);

// After ISOLANE_INVALID, one line that says why. A program that does not call it carries none of these texts.
const char *isolane_reason(const struct isolane_device *device);

// Copies a part of the message, or returns false. After a link fault a part is asked for again.
typedef bool isolane_reader(void *context, size_t offset, uint8_t *buffer, size_t length);

// For a message that is not in memory.
ISOLANE_MUST_CHECK
enum isolane_status isolane_verify_from(struct isolane_device *device, const uint8_t *public_key,
                                        size_t public_key_length, isolane_reader *read, void *context,
                                        size_t message_length, const uint8_t *signature, size_t signature_length);

// The calls from here to isolane_lock_key need a bus, a PCIe card or the simulator. One verification runs at a time
// and in one thread: another verification ends it. A NULL key of length 0 stands for the one that the block is locked to.

// A message in pieces of any length. After an error the later calls return it too, so only the last need be tested.
enum isolane_status isolane_verify_init(struct isolane_device *device, const uint8_t *public_key,
                                        size_t public_key_length, const uint8_t *signature, size_t signature_length);
enum isolane_status isolane_verify_update(struct isolane_device *device, const uint8_t *piece, size_t length);
ISOLANE_MUST_CHECK
enum isolane_status isolane_verify_final(struct isolane_device *device);

// The same without waiting for the engine. The message must stay until the end. Each poll sends what there is room
// for, and says whether isolane_verify_finish would return at once. It is no verdict.
enum isolane_status isolane_verify_start(struct isolane_device *device, const uint8_t *public_key,
                                         size_t public_key_length, const uint8_t *message, size_t message_length,
                                         const uint8_t *signature, size_t signature_length);
bool isolane_verify_poll(struct isolane_device *device);
ISOLANE_MUST_CHECK
enum isolane_status isolane_verify_finish(struct isolane_device *device);

// After a start: raise the interrupt line whenever a poll has work to do, until one has said true.
enum isolane_status isolane_verify_interrupt(struct isolane_device *device);

// Until the block's reset it then checks under this key alone, and shows a valid image on verified_o.
enum isolane_status isolane_lock_key(struct isolane_device *device, const uint8_t *public_key, size_t public_key_length);

// Queues a job. With eight or more waiting, the device verifies four at once where its build can, and never waits.
void isolane_submit(struct isolane_device *device, struct isolane_job *job);

// Waits for the oldest job and returns it; NULL if there is none. Each job that was submitted comes back once.
struct isolane_job *isolane_collect(struct isolane_device *device);

// SIKE was broken in 2022 and must not protect data. Outputs come first, and are written only with ISOLANE_OK.
enum isolane_status isolane_kem_keygen(struct isolane_device *device, uint8_t *public_key, size_t public_key_length,
                                       uint8_t *secret_key, size_t secret_key_length, const uint8_t *random,
                                       size_t random_length);
enum isolane_status isolane_kem_encaps(struct isolane_device *device, uint8_t *ciphertext, size_t ciphertext_length,
                                       uint8_t *shared_secret, size_t shared_secret_length, const uint8_t *public_key,
                                       size_t public_key_length, const uint8_t *random, size_t random_length);
enum isolane_status isolane_kem_decaps(struct isolane_device *device, uint8_t *shared_secret,
                                       size_t shared_secret_length, const uint8_t *secret_key, size_t secret_key_length,
                                       const uint8_t *ciphertext, size_t ciphertext_length);

// Abandon whatever the device is doing, and return once it has erased its storage.
enum isolane_status isolane_wipe(struct isolane_device *device);

#ifdef __cplusplus
}
#endif
#endif
