"""Print the code with which a shell completes commands, options and their values.

For bash or zsh, put this in the shell's start-up file: eval "$(isolane completion bash)"
"""

from __future__ import annotations

import argparse

from argcomplete.shell_integration import shellcode

from isolane.cli.common import SUCCESS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(args: argparse.Namespace) -> int:
    print(shellcode(["isolane"], shell=args.shell))
    return SUCCESS
