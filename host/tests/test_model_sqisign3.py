"""The SQIsign 3.0 model against known answers, and every rejection rule at least once."""

import random

import pytest

from crafted import crafted_cases, with_every_setting_of_the_top_bits
from isolane.model import gluing, theta
from isolane.model.field import Fp2, is_square_mod
from isolane.model.montgomery import Curve, Point
from isolane.model.rules import Rejected
from isolane.schemes import samples
from isolane.schemes.sqisign3 import model as sqisign3
from isolane.schemes.sqisign3.params import SQISIGN3_1 as PARAMS
from isolane.spec.twodim import Rule

OFFICIAL = "sqisign-v3/PQCsignKAT_270_SQIsign_p324_3.rsp"

# Official record 0: the low 48 bits of each real and imaginary part. Points are affine, and theta
# vectors are divided by their first coordinate, which is left out.
INTERMEDIATES = {
    "p_pk": "63cc16fa3ddc b9307c039e8b",
    "q_pk": "01daa2fa965f d2aebd363668",
    "d_pk": "793fae3c6820 14605482d04a",
    "kernel": "bb5492d597e4 9392733ffb99",
    "first_kernel": "f4a3f2a533de b2c1fb5c07ed",
    "a_step_1": "b0aa8feb0fb2 be446050ada8",
    "a_step_64": "f9b6ac864653 02b29c4f45f8",
    "last_image": "64931bbaf3d9 48f86b9144a9",
    "a_chl": "1a101bb3e3f4 e980f7d87195",
    "p_chl": "8c24b293ec10 cb6cf4732b09",
    "q_chl": "f811cd4d5a4f a0f8f237ce67",
    "d_chl": "c27418bfaa08 304b0dc5c20d",
    "p_aux": "712509e8f2ca 9e83d68bca6e",
    "q_aux": "69ae177cee70 36f1e381d898",
    "d_aux": "823b1ae418d2 fb0470c58eb2",
    "p_response": "0c8c1e405fd1 992fd01112c7",
    "q_response": "58dad65befec e474ba12aa03",
    "u": "976af3ad2952 fc4cbd2ce96f",
    "v": "fffffffffffe 000000000000",
    "u_aux": "1c09cbafb87a 669579d17274",
    "v_aux": "fffffffffffe 000000000000",
    "theta_k1": "78e99f07f36f af24d107f1db 7d96a0807595 f802f72a0180 373fd27a955d 8976750e9cf2",
    "theta_k2": "856d7ecec12f 261045228464 5051f541045b 419261586215 0cf1a9c7654b e1b301a9cb67",
    "null_1": "bcdecf65a39f 6d33e3d9ad92 b74a78f0b45e 9888d237e8ba 000000000000 000000000000",
    "image_t1": "0df712912b7e e6e6578e80de 524364ff3dfe 70f3de415ed1 5980e908e07e e6420c57cc1a",
    "image_t2": "bf34ae41fe2d 3573a2a8a3ea 00a2e45fd8a1 b90488bef7ec bc694904761d 849140c19e7f",
    "null_2": "54a17c30d644 1fd6a8302735 88d8b56caeca 502bbf340783 1af929b29a51 84d20d8a7185",
    "null_3": "b8af33b66c1d 872ea41a2cf9 7d17c32d696e 93d3fb512a60 3ec8bd83602f 5711dfa4ed69",
    "null_98": "820072f5e915 f081c5e0692f 8f6c703550a8 57725bd8c42a cad1c6f9082b 8a624208fe3a",
    "null_195": "544df9ae8fc8 8cf568b65dc8 fb9d101fa886 611d99bfecf2 4feb09ce384d ee1302764abb",
    "null_196": "62d0fb590c5f d4d3ed56bca4 bbab2fb8f221 601410be20b9 f542cc066f24 6f12a90fe0a5",
    "split": "50e228321f8d 4a225f786105 b2ec4baee0eb 2d4ecbb5c36c bf41c848ecc4 04d395ab713f",
    "a_com": "cf4b8acf609d 6862fd57f20d",
}


def element(re, im=0):
    return Fp2(re, im, PARAMS.p)


def random_elements(count, seed=1):
    rng = random.Random(seed)
    return [element(rng.randrange(PARAMS.p), rng.randrange(PARAMS.p)) for _ in range(count)]


def low_bits(value):
    if isinstance(value, Point):
        elements = [value.affine()]
    else:
        elements = [value] if isinstance(value, Fp2) else theta.normalised(value)[1:]
    return " ".join(f"{part % 2**48:012x}" for e in elements for part in (e.re, e.im))


def test_intermediate_values_of_the_first_official_record(official_vectors):
    seen = sqisign3.trace(PARAMS, *samples.read(official_vectors / OFFICIAL)[0].request)
    steps, glued = seen["challenge_steps"], seen["gluing"]
    values = {
        "kernel": seen["kernel"],
        "first_kernel": Curve.from_a(seen["inputs"].a_pk).double(seen["kernel"], PARAMS.challenge_bits),
        "a_step_1": steps[0][0].a,
        "a_step_64": steps[63][0].a,
        "last_image": steps[63][1],
        **{name: seen[name] for name in ("a_chl", "split", "a_com")},
        **{f"null_{k}": seen["dual_nulls"][k - 1] for k in (1, 2, 3, 98, 195, 196)},
    }
    for names, group in (
        ("p_pk q_pk d_pk", seen["basis_pk"]),
        ("p_chl q_chl d_chl", seen["basis_chl"]),
        ("p_aux q_aux d_aux", seen["basis_aux"]),
        ("p_response q_response", seen["response"]),
        ("u u_aux v v_aux", glued.order_four[0] + glued.order_four[1]),
        ("theta_k1 theta_k2 image_t1 image_t2", glued.kernel + glued.images),
    ):
        values.update(zip(names.split(), group, strict=True))
    assert {name: low_bits(value) for name, value in values.items()} == INTERMEDIATES
    assert seen["digest"].hex() == "90e2cee6c6c0cb0ebf82682562d6d7d8"


@pytest.mark.parametrize("first", [5, pytest.param(100, marks=pytest.mark.full)])
def test_official_records_are_accepted(official_vectors, first):
    records = samples.read(official_vectors / OFFICIAL)[:first]
    assert [sqisign3.verify(PARAMS, *record.request) for record in records] == [None] * first


def test_samples_are_accepted():
    assert [sqisign3.verify(PARAMS, *record.request) for record in samples.valid()] == [None] * 10


def test_invalid_records_fail_the_rule_that_they_name():
    records = samples.invalid()
    assert len(records) == 32 and all(record.rule for record in records)
    assert [sqisign3.verify(PARAMS, *record.request) for record in records] == [record.rule for record in records]


@pytest.mark.parametrize("name", crafted_cases())
def test_crafted_inputs(name):
    request, rule = crafted_cases()[name]
    assert sqisign3.verify(PARAMS, *request) == rule


def test_wrong_lengths_are_rejected():
    key, message, signature = samples.valid()[0].request
    assert sqisign3.verify(PARAMS, key[:-1], message, signature) == Rule.LENGTH
    assert sqisign3.verify(PARAMS, key, message, signature + b"\0") == Rule.LENGTH


@pytest.mark.full
def test_32_of_the_256_settings_of_the_top_matrix_bits_are_valid():
    requests = with_every_setting_of_the_top_bits(*samples.valid()[0].request)
    rules = [sqisign3.verify(PARAMS, *request) for request in requests]
    assert rules.count(None) == 32
    assert set(rules) <= {None, Rule.NOT_A_PRODUCT, Rule.HASH}


def vector(*coordinates):
    return tuple(map(element, coordinates))


def with_squares_transforming_to(*coordinates):
    """A theta point v with H(Sq(v)) proportional to the given integers, all of which have roots in F_p²."""
    return tuple(square.sqrt() for square in theta.hadamard(vector(*coordinates)))


def splitting_to(s0, s1, s2, s3):
    return vector(s0 + s3, s1 + s2, s0 - s3, s1 - s2)


def degenerate_basis():
    point = Point.from_affine(element(5))
    return sqisign3.Basis(point, point, Point.neutral(PARAMS.p))


point_for = with_squares_transforming_to
# No known signature reaches most of these checks, so their phases are called directly.
PHASE_CASES = [
    (Rule.KEY_BASIS, lambda: sqisign3.challenge_kernel(PARAMS, element(6), degenerate_basis(), 1)),
    (Rule.CHALLENGE_CURVE, lambda: sqisign3.canonical(element(1), element(1))),
    (Rule.RESPONSE_POINTS, lambda: sqisign3.apply_matrix(element(6), degenerate_basis(), (1, 0, 0, 1))),
    (Rule.GLUING_KERNEL, lambda: gluing.codomain(point_for(1, 2, 3, 4), point_for(1, 2, 3, 0))),
    (Rule.GLUING_KERNEL, lambda: gluing.codomain(point_for(1, 2, 3, 0), point_for(1, 2, 3, 4))),
    (Rule.GLUING_ZERO, lambda: gluing.codomain(point_for(1, 2, 3, 0), point_for(1, 2, 0, 0))),
    (Rule.STEP_ZERO, lambda: theta.Step(point_for(1, 2, 3, 4), point_for(1, 2, 3, 0), last=False)),
    (Rule.SPLITTING_ZERO, lambda: theta.split(splitting_to(1, 2, 0, 0))),
    (Rule.SINGULAR_FACTOR, lambda: theta.split(splitting_to(1, -1, 2, -2))),
    (Rule.SINGULAR_FACTOR, lambda: theta.split(splitting_to(1, 2, 1, 2))),
]


@pytest.mark.parametrize(("rule", "phase"), PHASE_CASES, ids=[rule.name for rule, _ in PHASE_CASES])
def test_phases_reject(rule, phase):
    with pytest.raises(Rejected) as rejection:
        phase()
    assert rejection.value.rule == rule


def test_square_root_is_the_one_that_the_quadratic_character_picks():
    for value in [*random_elements(30), element(5), element(-5), element(0, 5), element(0, -5)]:
        root = value.square().sqrt()
        assert root in (value, -value)
        if root.re and root.is_square():
            assert is_square_mod(root.re, PARAMS.p)
        else:
            assert not is_square_mod(root.im, PARAMS.p)


def test_scalar_multiplications_agree():
    a = sqisign3.parse(PARAMS, *samples.valid()[0].request[::2]).a_pk
    curve, (p, q, difference) = Curve.from_a(a), sqisign3.basis(PARAMS, a, 64, 0)
    rng = random.Random(2)
    for scale, k in [(1, 0), (1, 1), (3, 1), *((rng.getrandbits(40), rng.getrandbits(20)) for _ in range(10))]:
        expected = curve.multiply(scale, curve.ladder3(p, q, difference, k))
        assert expected.z and curve.combine(scale, p, scale * k, q, difference).same_x(expected)


def test_the_hint_search_finds_a_basis_on_honest_curves():
    for record in samples.valid()[:4]:
        inputs = sqisign3.parse(PARAMS, record.public_key, record.signature)
        curve = Curve.from_a(inputs.a_pk)
        p, q, _ = (curve.double(point, 63) for point in sqisign3.basis(PARAMS, inputs.a_pk, 64, inputs.hint_pk & 1))
        assert curve.has_order_two(p) and p.x and q.z and not q.x
