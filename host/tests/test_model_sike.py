"""The golden model of SIDH and SIKE against the digests of the official known-answer files."""

import hashlib

import pytest

from isolane.errors import InputError
from isolane.model import sidh
from isolane.schemes.sike import model as sike
from isolane.schemes.sike.drbg import Drbg
from isolane.schemes.sike.params import SIKE_P610, SIKE_SETS
from isolane.spec.sidh import SIKE_P434
from sike_cases import bad_ciphertexts, known_answer, rejection_secret

# SHA-256 of the first record, and of the whole file.
DIGESTS = {
    "sike-p434": (
        "e8fc72b6398cb6d092e32c4b296441d345bd06792db8dbe10cac3236743ab182",
        "03b85f6bef36ce6d394db4338e39fd06a2fd1896c6dbab33525ddddd75fa98d6",
    ),
    "sike-p503": (
        "1be2c35ad3b698c61801aad6bd846766e833ebd81c8068a2bec4266c3f405775",
        "d04083a6ecaa5375c3d61246109b3996cbfb8cd4a55c54dc2cbb65a62cb418d9",
    ),
    "sike-p610": (
        "7567992e0100fa6482dfe65c733fef39e5301824fe9586db530dfeee6fe83646",
        "05a94386b751f4bb89660bc70544aafe273bd595ebd60043c4a08a66b40a4d31",
    ),
    "sike-p751": (
        "416c6e7fd0abe2d48799a9a6161b25863270828d9896d520b96430ec2076094b",
        "62f3f5b74ccfbaf22b0d7faef6e84a950781357c1da4407988aed732569480d2",
    ),
}


def record_text(count, record):
    lines = [f"count = {count}", *(f"{name} = {value.hex().upper()}" for name, value in record._asdict().items())]
    return "".join(f"{line}\r\n" for line in lines)


@pytest.mark.parametrize("name", SIKE_SETS)
def test_first_official_record(name):
    params = SIKE_SETS[name]
    record = known_answer(params)
    assert hashlib.sha256(record_text(0, record).encode()).hexdigest() == DIGESTS[name][0]
    assert sike.decaps(params, record.sk, record.ct) == record.ss
    sizes = params.public_key_bytes, params.secret_key_bytes, params.ciphertext_bytes, params.secret_bytes
    assert tuple(map(len, record[1:])) == sizes


@pytest.mark.full
@pytest.mark.parametrize("name", SIKE_SETS)
def test_whole_official_file(name):
    records = ((count, known_answer(SIKE_SETS[name], count)) for count in range(100))
    text = f"# SIKE{name[-4:]}\r\n\r\n" + "".join(record_text(*record) + "\r\n" for record in records)
    assert hashlib.sha256(text.encode()).hexdigest() == DIGESTS[name][1]


@pytest.mark.parametrize("params", [SIKE_P434, SIKE_P610], ids=lambda params: params.name)
def test_both_sides_agree_on_extreme_scalars(params):
    two, three = bytes(params.scalar_bytes(2)), b"\xff" * params.scalar_bytes(3)
    shared = sidh.agree(params, 2, two, sidh.public_key(params, 3, three))
    assert shared == sidh.agree(params, 3, three, sidh.public_key(params, 2, two))
    assert any(shared)


def test_bad_ciphertexts_give_the_rejection_secret():
    params, record = SIKE_P434, known_answer(SIKE_P434)
    for name, (ciphertext, well_formed) in bad_ciphertexts(params).items():
        assert sike.is_well_formed(params, ciphertext[: params.public_key_bytes]) == well_formed, name
        assert sike.decaps(params, record.sk, ciphertext) == rejection_secret(params, record.sk, ciphertext), name


def test_seed_of_the_wrong_length():
    with pytest.raises(InputError, match="the seed has 47 bytes"):
        Drbg(bytes(47))
