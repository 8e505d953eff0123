"""Families with the key exchange of SIDH, or SIKE on top of it. Both are broken and must not protect data."""

from __future__ import annotations

import random
import secrets
from abc import abstractmethod
from typing import TypeVar, cast

from isolane.errors import InputError
from isolane.model import sidh
from isolane.schemes.base import Family, Operation, Result, Workload
from isolane.schemes.lengths import Bytes, sized
from isolane.spec.protocol import Op
from isolane.spec.sidh import Kem, Sidh

DEGREES = {"A": 2, "B": 3}  # by side
_S = TypeVar("_S", bound=Sidh)
_K = TypeVar("_K", bound=Kem)


class ExchangeFamily(Family[_S]):
    standing = "broken, for research only"
    libraries: tuple[str, ...] = ("engine", "powers", "secret", "sidh", "exchange")
    data_steers_commands = False
    forms: tuple[str, ...] = ()  # of side B, in their order on the wire. The first is the default

    def prime(self, scheme: _S) -> int:
        return scheme.p

    def public_key(self, scheme: _S, side: str, scalar: bytes, form: str | None) -> bytes:
        return sidh.public_key(scheme, DEGREES[side], scalar)

    def shared_secret(self, scheme: _S, side: str, scalar: bytes, other_key: bytes, form: str | None) -> Result:
        return sidh.agree(scheme, DEGREES[side], scalar, other_key)

    def key_generation(self, scheme: _S, side: str, secret_key: Bytes | None, form: str | None = None) -> Operation:
        """Its first field is the secret key, and its output the public key."""
        if secret_key is None and side in DEGREES:
            secret_key = sidh.mask_scalar(
                scheme, DEGREES[side], secrets.token_bytes(scheme.scalar_bytes(DEGREES[side]))
            )
        scalar, (form, numbered) = _scalar(scheme, side, secret_key), self._form(scheme, side, form)
        return Operation(
            scheme,
            Op[f"SIDH_KEYGEN_{side}"],
            (scalar, *numbered),
            scheme.public_key_bytes,
            lambda: self.public_key(scheme, side, scalar, form),
        )

    def agreement(
        self, scheme: _S, side: str, secret_key: Bytes, other_key: Bytes, form: str | None = None
    ) -> Operation:
        scalar, (form, numbered) = _scalar(scheme, side, secret_key), self._form(scheme, side, form)
        key = sized(scheme, "public key", other_key, scheme.public_key_bytes)
        return Operation(
            scheme,
            Op[f"SIDH_AGREE_{side}"],
            (scalar, key, *numbered),
            scheme.element_bytes,
            lambda: self.shared_secret(scheme, side, scalar, key, form),
        )

    def exchange_workloads(self, scheme: _S) -> list[Workload]:
        """Both sides, and side B also in the forms that are not its default."""
        draw, workloads = random.Random(0).randbytes, []
        keys = {side: draw(scheme.scalar_bytes(degree)) for side, degree in DEGREES.items()}
        public = {side: self.key_generation(scheme, side, key).model_output() for side, key in keys.items()}
        for side, other, form in (("A", "B", None), *(("B", "A", form) for form in (None, *self.forms[1:]))):
            suffix = side.lower() + (f"_{form}" if form else "")
            workloads += [
                self.key_generation(scheme, side, keys[side], form).as_workload(f"keygen_{suffix}", not form),
                self.agreement(scheme, side, keys[side], public[other], form).as_workload(f"agree_{suffix}", not form),
            ]
        return workloads

    def _form(self, scheme: _S, side: str, form: str | None) -> tuple[str | None, tuple[bytes, ...]]:
        """The form that applies, and its field if it has one."""
        if form is not None and not self.forms:
            raise InputError(f"{scheme.name} has no forms; they belong to eSIDH")
        if form not in (None, *self.forms):
            raise InputError(f"unknown form {form!r}; choose from {', '.join(self.forms)}")
        if side == "A" or not self.forms:
            return None, ()
        return form or self.forms[0], (bytes([self.forms.index(form or self.forms[0])]),)


class KemFamily(ExchangeFamily[_K]):
    """Callers check the lengths. The three abstract methods are the model's."""

    note = "SIKE is broken and must not protect data. Its rows are an encapsulation and a decapsulation."

    @abstractmethod
    def secret_key(self, scheme: _K, randomness: bytes) -> bytes: ...

    @abstractmethod
    def encapsulated(self, scheme: _K, public_key: bytes, message: bytes) -> Result:
        """The ciphertext, then the shared secret."""

    @abstractmethod
    def decapsulated(self, scheme: _K, secret_key: bytes, ciphertext: bytes) -> bytes: ...

    def keygen(self, scheme: _K, randomness: bytes) -> Operation:
        size = scheme.secret_key_bytes
        return Operation(scheme, Op.KEYGEN, (randomness,), size, lambda: self.secret_key(scheme, randomness))

    def encaps(self, scheme: _K, public_key: bytes, message: bytes) -> Operation:
        fields, size = (public_key, message), scheme.ciphertext_bytes + scheme.secret_bytes
        return Operation(scheme, Op.ENCAPS, fields, size, lambda: self.encapsulated(scheme, *fields))

    def decaps(self, scheme: _K, secret_key: bytes, ciphertext: bytes) -> Operation:
        fields = secret_key, ciphertext
        return Operation(scheme, Op.DECAPS, fields, scheme.secret_bytes, lambda: self.decapsulated(scheme, *fields))

    def workloads(self, scheme: _K) -> list[Workload]:
        draw = random.Random(0).randbytes
        keygen = self.keygen(scheme, draw(scheme.keygen_random_bytes))
        secret_key = keygen.model_output()
        encaps = self.encaps(scheme, scheme.public_key_in(secret_key), draw(scheme.secret_bytes))
        decaps = self.decaps(scheme, secret_key, encaps.model_output()[: scheme.ciphertext_bytes])
        return [keygen.as_workload(is_headline=False), encaps.as_workload(), decaps.as_workload()]


def _scalar(scheme: Sidh, side: str, secret_key: Bytes | None) -> bytes:
    if side not in DEGREES:
        raise InputError(f"unknown side {side!r}; choose A (2-isogenies) or B (3-isogenies)")
    return sized(scheme, f"secret key of side {side}", cast("Bytes", secret_key), scheme.scalar_bytes(DEGREES[side]))
