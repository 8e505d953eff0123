"""Level-I inputs at edges that the bundled vectors miss, for the model and the hardware alike."""

import functools
import itertools

from isolane.model.field import Fp2
from isolane.schemes import samples
from isolane.schemes.sqisign3 import model as sqisign3
from isolane.schemes.sqisign3.params import SQISIGN3_1 as PARAMS
from isolane.spec.twodim import Rule
from torsion import change_of_basis, lift, logarithm, weil

CURVE_BYTES = 2 * PARAMS.field_bytes
BITS = PARAMS.matrix_bits
ORDER = 1 << BITS
HALF = ORDER // 2


def with_matrix(signature, matrix):
    """The signature with this matrix or its negative, whichever the sign rule wants."""
    sign = -1 if next((entry % ORDER for entry in matrix if entry % HALF), 0) > HALF else 1
    encoded = b"".join((sign * entry % ORDER).to_bytes(PARAMS.matrix_entry_bytes, "little") for entry in matrix)
    return signature[:CURVE_BYTES] + encoded + signature[CURVE_BYTES + len(encoded) :]


def with_every_setting_of_the_top_bits(key, message, signature):
    """256 requests that differ in the top two bits of each matrix entry. 32 of them are valid."""
    low = [entry % (ORDER // 4) for entry in sqisign3.parse(PARAMS, key, signature).matrix]
    for tops in itertools.product(range(0, ORDER, ORDER // 4), repeat=4):
        yield key, message, with_matrix(signature, [entry + top for entry, top in zip(low, tops, strict=True)])


def _product(a, b):
    return tuple(a[row] * b[column] + a[row + 1] * b[column + 2] for row in (0, 2) for column in (0, 1))


def _searched_hints():
    """A valid signature written again for the bases of h = 0. It stays valid only if the search is exact."""
    key, message, signature = samples.valid()[3].request  # an even hint that finds 130, an odd one that finds 131
    seen = sqisign3.trace(PARAMS, key, message, signature)
    _, _, a_aux, matrix, _, hint_aux, hint_chl = seen["inputs"]
    searched_chl = sqisign3.basis(PARAMS, seen["a_chl"], BITS, hint_chl & 1)
    searched_aux = sqisign3.basis(PARAMS, a_aux, BITS, hint_aux & 1)
    for_chl = _product(change_of_basis(seen["a_chl"], BITS, searched_chl, seen["basis_chl"]), matrix)
    for_aux = _product(matrix, change_of_basis(a_aux, BITS, seen["basis_aux"], searched_aux))
    return {
        "even-hint-searched": ((key, message, with_matrix(signature, for_chl)[:-1] + bytes([hint_chl & 1])), None),
        "odd-hint-searched": (
            (key, message, with_matrix(signature, for_aux)[:-2] + bytes([hint_aux & 1, hint_chl])),
            None,
        ),
    }


def _special_auxiliary_curves(key, message, signature):
    """Kernels that are isotropic, or nearly so, and therefore get far down the chain."""
    seen = sqisign3.trace(PARAMS, key, message, signature)
    a_chl, zero = seen["a_chl"], Fp2(0, 0, PARAMS.p)
    pairing_chl = weil(a_chl, BITS, *lift(a_chl, seen["basis_chl"]))
    pairing_zero = weil(zero, BITS, *lift(zero, sqisign3.basis(PARAMS, zero, BITS, 0)))
    determinant = logarithm(BITS, pairing_chl, pairing_zero.inverse())
    on_zero = bytes(CURVE_BYTES) + signature[CURVE_BYTES:]
    on_chl = a_chl.to_bytes(PARAMS.field_bytes) + signature[CURVE_BYTES:-2] + 2 * signature[-1:]
    return {
        name: ((key, message, with_matrix(altered, matrix)), rule)
        for name, altered, matrix, rule in (
            ("fixed-basis-through-the-whole-chain", on_zero, (1, 0, 0, determinant), Rule.NOT_A_PRODUCT),
            ("equal-curves", on_chl, (1, 0, 0, -1), Rule.NOT_A_PRODUCT),
            ("zero-in-a-step", on_chl, (1, 0, 0, 3), Rule.STEP_ZERO),
            ("zero-in-the-splitting", on_chl, (1, 0, 1, -1), Rule.SPLITTING_ZERO),
        )
    }


@functools.cache
def crafted_cases():
    """By name: (public key, message, signature) and the rule that rejects it, or None if it is valid."""
    key, message, signature = samples.valid()[0].request
    m00, m01, m10, m11 = sqisign3.parse(PARAMS, key, signature).matrix
    # With A² = 2, every value that the search for an odd hint tests lies in F_p and so is a square.
    endless = Fp2(2, 0, PARAMS.p).sqrt().to_bytes(PARAMS.field_bytes)
    # With A = -1/2 and h = 1, the basis starts from x = 1, a point of order 4.
    low_order = (Fp2(-1, 0, PARAMS.p) / 2).to_bytes(PARAMS.field_bytes)
    p_itself = PARAMS.p.to_bytes(PARAMS.field_bytes, "little")

    def altered(*matrix):
        return key, message, with_matrix(signature, matrix)

    return {
        "top-bit-flipped": (altered(m00, m01 ^ HALF, m10, m11), None),
        "column-negated": (altered(m00, -m01, m10, -m11), None),
        "second-bit-flipped": (altered(m00, m01 ^ HALF // 2, m10, m11), Rule.NOT_A_PRODUCT),
        "zero-column": (altered(m00, 0, m10, 0), Rule.RESPONSE_POINTS),
        "even-column": (altered(2 * m00, m01, 2 * m10, m11), Rule.GLUING_ORDERS),
        "endless-search": ((endless + b"\1", message, signature), Rule.HINT_SEARCH),
        "key-basis-of-low-order": ((low_order + b"\2", message, signature), Rule.KEY_BASIS),
        **_searched_hints(),
        **_special_auxiliary_curves(key, message, signature),
        "imaginary-part-is-p": (
            (key[: len(p_itself)] + p_itself + key[-1:], message, signature),
            Rule.FIELD_ELEMENT_RANGE,
        ),
    }
