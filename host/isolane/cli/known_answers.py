"""From a record of a file of test vectors to the check that it asks for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from isolane.cli.common import describe, place, verdict_fields
from isolane.device import Device
from isolane.errors import InputError
from isolane.formats.vectors import Record
from isolane.results import Verdict
from isolane.schemes.csidh import operations as csidh
from isolane.schemes.kem import kem_schemes
from isolane.schemes.lengths import by_length, narrowed, sized
from isolane.schemes.samples import SignatureRecord
from isolane.schemes.sike.drbg import SEED_BYTES

Cycles = dict[str, int | None]  # by operation


class Outcome(NamedTuple):
    scheme: str
    fields: dict[str, object]  # the verdict, for JSON
    cycles: int | Cycles | None
    as_expected: bool
    text: str


Check = Callable[[Device], Outcome]


def plan(record: Record, scheme: str | None) -> Check:
    """Raises whatever is wrong with the record, before any device is opened."""
    record.count  # noqa: B018 (it must be a number)
    if "pr1" in record:
        with record.blaming("pr1"):
            narrowed({csidh.PARAMS.name: csidh.PARAMS}, scheme, "CSIDH")
        return CsidhRecord.parse(record).check
    if "ct" in record or "ss" in record:
        return _plan_kem(record, scheme)
    return _plan_signature(SignatureRecord.parse(record, scheme))


def _plan_signature(record: SignatureRecord) -> Check:
    def check(device: Device) -> Outcome:
        if record.flaw:
            verdict = Verdict(False, record.scheme, None, None, record.flaw)
            text = f"invalid ({record.scheme}, not sent): {record.flaw}"
        else:
            verdict = device.verify(*record.request, scheme=record.scheme)
            text = describe(verdict, device)
        as_expected = record.valid in (None, verdict.valid)
        return Outcome(record.scheme, verdict_fields(verdict), verdict.cycles, as_expected, text)

    return check


def _compared(device: Device, scheme: str, wrong: list[str], cycles: Cycles, should_pass: bool | None) -> Outcome:
    word, total = "mismatch" if wrong else "match", sum(filter(None, cycles.values())) or None
    text = f"{word}{' in ' * bool(wrong)}{', '.join(wrong)} ({scheme}, {place(device, total)})"
    return Outcome(scheme, {"verdict": word}, cycles, should_pass in (None, not wrong), text)


def _plan_kem(record: Record, name: str | None) -> Check:
    secret_key, should_pass = record.hex("sk"), record.should_pass
    with record.blaming("sk"):
        scheme = by_length(kem_schemes(name), "secret key", secret_key, lambda each: each.secret_key_bytes)

    def read(field: str, what: str, size: int) -> bytes:
        value = record.hex(field)
        with record.blaming(field):
            return sized(scheme, what, value, size)

    if not should_pass and len(record.hex("ct")) != scheme.ciphertext_bytes:
        unsent: Cycles = dict.fromkeys(("keygen", "encaps", "decaps"))
        return lambda device: _compared(device, scheme.name, ["the ciphertext's length"], unsent, should_pass)
    ciphertext = read("ct", "ciphertext", scheme.ciphertext_bytes)
    secret = read("ss", "shared secret", scheme.secret_bytes)
    seed = read("seed", "seed", SEED_BYTES) if "seed" in record else None
    public_key = read("pk", "public key", scheme.public_key_bytes) if seed else b""

    def check(device: Device) -> Outcome:
        cycles: Cycles = {"keygen": None, "encaps": None}
        matches = {}
        if seed:
            pair, sent = device.kem_keygen(scheme=scheme.name, seed=seed), device.kem_encaps(public_key, seed=seed)
            cycles = {"keygen": pair.cycles, "encaps": sent.cycles}
            matches["keygen"] = (pair.public_key, pair.secret_key) == (public_key, secret_key)
            matches["encaps"] = (sent.ciphertext, sent.shared_secret) == (ciphertext, secret)
        received = device.kem_decaps(secret_key, ciphertext)
        cycles["decaps"], matches["decaps"] = received.cycles, received.shared_secret == secret
        return _compared(device, scheme.name, [each for each in matches if not matches[each]], cycles, should_pass)

    return check


@dataclass(frozen=True)
class CsidhRecord:
    """As in the JSON of Cloudflare's CIRCL library, whose exponents lie between -5 and 5."""

    status: str
    secret_key: bytes
    public_key: bytes
    other_key: bytes
    shared_secret: bytes

    BOUND = 5
    STATUSES = ("valid", "invalid_shared_secret", "invalid_public_key1", "invalid_public_key2")

    @classmethod
    def parse(cls, record: Record) -> CsidhRecord:
        status, (secret_key, *keys) = record.text("status"), (record.hex(name) for name in ("pr1", "pk1", "pk2", "ss"))
        with record.blaming("status"):
            if status not in cls.STATUSES:
                raise InputError(f"unknown status {status[:40]!r}")
            if status in cls.STATUSES[:2]:
                sized(csidh.PARAMS, "public key", keys[1], csidh.PARAMS.public_key_bytes)
            return cls(status, csidh.unpacked(secret_key), *keys)

    def run(self, device: Device, form: str = "oayt") -> tuple[list[str], Cycles]:
        """The operations whose values do not fit together, of those that the status speaks of, and their cycles."""
        if self.status == "invalid_public_key2":
            if len(self.other_key) != csidh.PARAMS.public_key_bytes:
                return ["the key's length"], {"validate": None}
            verdict = device.csidh_validate(self.other_key)
            return ["validate"] * (not verdict), {"validate": verdict.cycles}
        # The file's keys have either parity, so the dummy-free form needs bounds that follow them.
        bounds = [self.BOUND - (form == "dummy-free" and exponent % 2 == 0) for exponent in self.secret_key]
        wrong, cycles = [], {}
        if self.status != "invalid_shared_secret":
            pair = device.csidh_keygen(form=form, bounds=bounds, secret_key=self.secret_key)
            wrong += ["keygen"] * (pair.public_key != self.public_key)
            cycles["keygen"] = pair.cycles
        if self.status != "invalid_public_key1":
            agreed = device.csidh_agree(self.secret_key, self.other_key, form=form, bounds=bounds)
            wrong += ["agree"] * (agreed.shared_secret != self.shared_secret)
            cycles["agree"] = agreed.cycles
        return wrong, cycles

    def check(self, device: Device) -> Outcome:
        return _compared(device, csidh.PARAMS.name, *self.run(device), self.status == "valid")
