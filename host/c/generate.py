"""Write the C library's generated files from the package's own descriptions. Needs nothing but Python.

generate.py sign | kem          print the names of that kind's schemes
generate.py sizes               write include/isolane_sizes.h again
generate.py headers | core FOLDER   all of them, or those of the freestanding core
generate.py pkg-config FOLDER PREFIX
"""

from __future__ import annotations

import importlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1] / "isolane"


def description(name: str) -> ModuleType:
    """A module of the package, loaded without the package's __init__, which needs its dependencies."""
    sys.modules.setdefault("isolane", ModuleType("isolane")).__path__ = [str(PACKAGE)]
    return importlib.import_module(f"isolane.{name}")


SIGNATURES = description("schemes.choice").all_signature_schemes()
SCHEMES: dict[str, dict[str, Any]] = {"sign": SIGNATURES, "kem": description("schemes.kem").KEM_SETS}
NOTICE = "// Generated from isolane/schemes. Do not edit."

# By kind: the members of struct isolane_scheme and NIST's macros, each with the attribute that gives its value.
MEMBERS = {
    "sign": {"public_key": "public_key_bytes", "signature": "signature_bytes"},
    "kem": {
        "public_key": "public_key_bytes",
        "secret_key": "secret_key_bytes",
        "ciphertext": "ciphertext_bytes",
        "shared_secret": "secret_bytes",
        "keygen_random": "keygen_random_bytes",
        "encaps_random": "secret_bytes",
    },
}
MACROS = {
    "sign": {"PUBLICKEYBYTES": "public_key_bytes", "BYTES": "signature_bytes"},
    "kem": {
        "PUBLICKEYBYTES": "public_key_bytes",
        "SECRETKEYBYTES": "secret_key_bytes",
        "CIPHERTEXTBYTES": "ciphertext_bytes",
        "BYTES": "secret_bytes",
    },
}
CALLS = {
    "sign": """\
#if defined(__GNUC__) || defined(__clang__)
__attribute__((warn_unused_result))
#endif
int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm, unsigned long long smlen,
                     const unsigned char *pk);""",
    "kem": """\
// SIKE was broken in 2022 and must not protect data.
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);""",
}


def write(path: Path, *lines: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")


def reason_tables() -> Iterator[str]:
    for name, scheme in SIGNATURES.items():
        rules = description("schemes.registry").family_of(scheme).rules
        reasons = ", ".join(f'[{rule.value}] = "{rule.reason}"' for rule in rules)
        yield f'{{"{name}", (const char *const[]){{{reasons}}}, {max(rules) + 1}}},'


def simulator_settings() -> Iterator[str]:
    launcher = "".join(f"\\{byte:03o}" for byte in os.fsencode(PACKAGE.parents[1] / "scripts/isolane"))
    yield f'#define CHECKOUT_COMMAND "{launcher}"'
    yield f'#define DEFAULT_BUILD "{description("spec.builds").DEFAULT_BUILD}"'


def sizes_header() -> str:
    """include/isolane_sizes.h, which is kept in the sources so that the public headers need no build."""
    version = description("spec.version").__version__
    numbers = zip(("MAJOR", "MINOR", "PATCH"), re.findall(r"\d+", version), strict=False)
    lines = [f'#define ISOLANE_VERSION "{version}"', *(f"#define ISOLANE_VERSION_{part} {n}" for part, n in numbers)]
    for kind, schemes in SCHEMES.items():
        for name, scheme in schemes.items():
            prefix = f"ISOLANE_{name.upper().replace('-', '_')}"
            lines += [
                f"#define {prefix}_{part.upper()}_BYTES {getattr(scheme, size)}" for part, size in MEMBERS[kind].items()
            ]
    return "\n".join([NOTICE, "#ifndef ISOLANE_SIZES_H", "#define ISOLANE_SIZES_H", *lines, "#endif", ""])


def write_headers(folder: Path) -> None:
    write_for_core(folder)
    write(folder / "simulator.h", NOTICE, *simulator_settings())
    for kind, schemes in SCHEMES.items():
        for name, scheme in schemes.items():
            write(
                folder / name / "api.h",
                NOTICE,
                "#ifndef ISOLANE_API_H\n#define ISOLANE_API_H",
                f'#define CRYPTO_ALGNAME "{name}"',
                *(f"#define CRYPTO_{macro} {getattr(scheme, size)}" for macro, size in MACROS[kind].items()),
                '#ifdef __cplusplus\nextern "C" {\n#endif',
                CALLS[kind],
                "#ifdef __cplusplus\n}\n#endif\n#endif",
            )


def write_for_core(folder: Path) -> None:
    rows = []
    for kind, schemes in SCHEMES.items():
        for name, scheme in schemes.items():
            sizes = (f".{member} = {getattr(scheme, size)}" for member, size in MEMBERS[kind].items())
            rows.append(f'{{.name = "{name}", {", ".join(sizes)}}},')
    write(folder / "schemes.inc", NOTICE, *rows)
    write(folder / "reasons.inc", NOTICE, *reason_tables())
    write(folder / "numbers.h", description("spec.headers").host_header("ISOLANE_NUMBERS_H", ""))


def write_pkg_config(folder: Path, prefix: str) -> None:
    version = description("spec.version").__version__

    def package(name: str, purpose: str, include: str, *rest: str) -> None:
        heading = f"prefix={prefix}\n\nName: {name}\nDescription: {purpose}\nVersion: {version}"
        write(folder / f"{name}.pc", heading, f"Cflags: -I${{prefix}}/{include}", *rest)

    package("isolane", "Driver of the Isolane accelerator", "include", "Libs: -L${prefix}/lib -lisolane -pthread")
    for kind, schemes in SCHEMES.items():
        for name in schemes:
            libraries = f"Libs: -L${{prefix}}/lib -lisolane-{name}"
            purpose = f"NIST's calls for {name}{' (broken in 2022: research only)' * (kind == 'kem')} on Isolane"
            package(f"isolane-{name}", purpose, f"include/isolane/{name}", "Requires: isolane", libraries)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sign" | "kem" as kind]:
            print(*SCHEMES[kind])
        case ["sizes"]:
            (Path(__file__).parent / "include/isolane_sizes.h").write_text(sizes_header())
        case ["core", folder]:
            write_for_core(Path(folder))
        case ["headers", folder]:
            write_headers(Path(folder))
        case ["pkg-config", folder, prefix]:
            write_pkg_config(Path(folder), prefix)
        case _:
            sys.exit(__doc__)
