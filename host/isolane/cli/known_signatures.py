"""For `kat --sign`: makes a record's keys and signed message again from its seed."""

from __future__ import annotations

from isolane.cli.known_answers import Check, Outcome, _compared
from isolane.device import Device
from isolane.device.signing import known_answer
from isolane.formats.vectors import Record
from isolane.schemes.choice import scheme_for_secret_key
from isolane.schemes.lengths import sized
from isolane.schemes.sike.drbg import SEED_BYTES, Drbg


def plan(record: Record, name: str | None) -> Check:
    """Raises whatever is wrong with the record, before any device is opened."""
    record.count  # noqa: B018 (it must be a number)
    for field in ("seed", "sk"):
        if field not in record:
            raise record.error(f"the record has no {field}, which --sign needs; without --sign it is verified")
    message, seed, should_pass = record.hex("msg", "mlen"), record.hex("seed"), record.should_pass
    expected = {"pk": record.hex("pk"), "sk": record.hex("sk"), "sm": record.hex("sm", "smlen")}
    with record.blaming("sk"):
        scheme = scheme_for_secret_key(name, expected["sk"])
    with record.blaming("seed"):
        sized(scheme, "seed", seed, SEED_BYTES)

    def check(device: Device) -> Outcome:
        generator = Drbg(seed)
        pair, signed = known_answer(device, [generator.draw(SEED_BYTES) for _ in range(2)], message, scheme.name)
        made = {"pk": pair.public_key, "sk": pair.secret_key, "sm": signed.signature + message}
        wrong = [field for field, value in expected.items() if made[field] != value]
        return _compared(device, scheme.name, wrong, {"keygen": pair.cycles, "sign": signed.cycles}, should_pass)

    return check
