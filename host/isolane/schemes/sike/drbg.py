"""NIST's generator for known answers: CTR_DRBG on AES-256, with no derivation function and no reseeding."""

from __future__ import annotations

from isolane.errors import InputError
from isolane.spec.sidh import Kem

SEED_BYTES = 48
_KEY_BYTES = 32
_BLOCK_BYTES = 16


class Drbg:
    def __init__(self, seed: bytes) -> None:
        if len(seed) != SEED_BYTES:
            raise InputError(f"wrong length: the seed has {len(seed)} bytes, but the generator takes {SEED_BYTES}")
        self._key, self._counter = bytes(_KEY_BYTES), 0
        self._update(seed)

    def draw(self, length: int) -> bytes:
        """Each draw ends by changing the key, so two draws differ from one of the combined length."""
        output = self._blocks(-(-length // _BLOCK_BYTES))[:length]
        self._update(bytes(SEED_BYTES))
        return output

    def _blocks(self, count: int) -> bytes:
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes  # slow to load, and rarely needed

        counters = b""
        for _ in range(count):
            self._counter = (self._counter + 1) % 256**_BLOCK_BYTES
            counters += self._counter.to_bytes(_BLOCK_BYTES, "big")
        return Cipher(algorithms.AES(self._key), modes.ECB()).encryptor().update(counters)

    def _update(self, data: bytes) -> None:
        state = bytes(a ^ b for a, b in zip(self._blocks(SEED_BYTES // _BLOCK_BYTES), data, strict=True))
        self._key, self._counter = state[:_KEY_BYTES], int.from_bytes(state[_KEY_BYTES:], "big")


def kem_randomness(params: Kem, seed: bytes) -> tuple[bytes, bytes]:
    """What a known-answer record draws from its seed: for key generation, and for encapsulation."""
    generator = Drbg(seed)
    for_keygen = generator.draw(params.secret_bytes) + generator.draw(params.keygen_random_bytes - params.secret_bytes)
    return for_keygen, generator.draw(params.secret_bytes)
