// NIST's KEM calls. Compiled once for each scheme, against that scheme's api.h.
#include "api.h"
#include "internal.h"
#include "random.h"
#include "shared_device.h"

// A known-answer harness defines this; any other program gets the operating system's randomness.
extern int randombytes(unsigned char *buffer, unsigned long long length) __attribute__((weak));

static enum isolane_status draw(uint8_t *buffer, size_t length) {
    const bool drawn = randombytes ? randombytes(buffer, length) == 0 : system_random(buffer, length);
    return drawn ? ISOLANE_OK : ISOLANE_NO_RESOURCES;
}

int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) {
    uint8_t random[CRYPTO_SECRETKEYBYTES - CRYPTO_PUBLICKEYBYTES]; // a compressed set draws less
    struct isolane_device *device;
    enum isolane_status status = isolane_acquire(&device, CRYPTO_ALGNAME);
    const size_t drawn = status ? 0 : device->scheme->keygen_random;
    // Two draws, as the known answers have it: the fallback secret, then the scalar.
    if (!status) status = draw(random, CRYPTO_BYTES);
    if (!status) status = draw(random + CRYPTO_BYTES, drawn - CRYPTO_BYTES);
    if (!status) {
        status = isolane_kem_keygen(device, pk, CRYPTO_PUBLICKEYBYTES, sk, CRYPTO_SECRETKEYBYTES, random, drawn);
    }
    erase(random, sizeof random);
    return isolane_release(status) ? -1 : 0;
}

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
    uint8_t random[CRYPTO_BYTES];
    struct isolane_device *device;
    enum isolane_status status = isolane_acquire(&device, CRYPTO_ALGNAME);
    if (!status) status = draw(random, sizeof random);
    if (!status) {
        status = isolane_kem_encaps(device, ct, CRYPTO_CIPHERTEXTBYTES, ss, CRYPTO_BYTES, pk, CRYPTO_PUBLICKEYBYTES,
                                    random, sizeof random);
    }
    erase(random, sizeof random);
    return isolane_release(status) ? -1 : 0;
}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
    struct isolane_device *device;
    enum isolane_status status = isolane_acquire(&device, CRYPTO_ALGNAME);
    if (!status) {
        status = isolane_kem_decaps(device, ss, CRYPTO_BYTES, sk, CRYPTO_SECRETKEYBYTES, ct, CRYPTO_CIPHERTEXTBYTES);
    }
    return isolane_release(status) ? -1 : 0;
}
