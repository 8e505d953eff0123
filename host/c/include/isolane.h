// The Isolane accelerator from C. This part needs no heap, no C library and no operating system.
// isolane_linux.h opens a serial port or a PCIe card.
#ifndef ISOLANE_H
#define ISOLANE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
    ISOLANE_BAD_NAME = -3,       // the device's name is neither uart:PORT nor pcie:ADDRESS
    ISOLANE_BAD_BAUD = -4,       // the port cannot run at this baud rate
    ISOLANE_UNKNOWN_SCHEME = -5, // this library has no scheme of that name
    ISOLANE_WRONG_SCHEME = -6,   // the device runs another scheme, or its scheme lacks this operation
    ISOLANE_UNREADABLE = -7,     // the caller's isolane_reader returned false
    ISOLANE_CLOSED = -8,         // the device has been closed, or failed to open
    ISOLANE_ABSENT = -9,         // there is no such port or card, or it has gone: close it and open it again
    ISOLANE_NO_PERMISSION = -10, // this user may not read and write the port or card
    ISOLANE_BUSY = -11,          // another process holds the device, or the call came from within a call
    ISOLANE_ALL_ONES = -12,      // the registers read all ones: the card is unconfigured, gone or not enabled
    ISOLANE_FOREIGN = -13,       // something answers, but it is not Isolane
    ISOLANE_OTHER_VERSION = -14, // the device speaks another version of the protocol
    ISOLANE_SILENT = -15,        // nothing answers on the serial line
    ISOLANE_TIMEOUT = -16,       // the device answers, but has stayed busy for too long
    ISOLANE_LOST = -17,          // the link lost the request eight times
    ISOLANE_NONSENSE = -18,      // the device's answer does not fit the request
    ISOLANE_FAULT = -19,         // the device reported an internal fault; device->detail has its code
    ISOLANE_NO_RESOURCES = -20,  // the system is out of memory, descriptors or randomness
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

// The caller supplies the storage, and may read the first four members.
struct isolane_device {
    const struct isolane_scheme *scheme;
    uint64_t cycles; // of the last request that was answered
    uint32_t detail; // after ISOLANE_INVALID the rule, after ISOLANE_FAULT the fault
    uint32_t accept; // ISOLANE_ACCEPT if the last verification succeeded, else 0: a second test, for a boot ROM

    const struct isolane_transport *transport;
    struct isolane_bus bus;
    void *platform;
    uint32_t tag;
    bool needs_abort;
    uint8_t frame[1024];
};

// Reset the block and check that it runs `scheme`, such as "sqisign3-1". There is nothing to close.
enum isolane_status isolane_open_bus(struct isolane_device *device, const struct isolane_bus *bus, const char *scheme);

// The same for registers at an address, which must be mapped as uncached device memory.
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
