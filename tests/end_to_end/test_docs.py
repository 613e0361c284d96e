"""Runs the examples in the README and the manual.

A page is read from top to bottom, in a scratch folder that starts with a copy of examples/.

- A block with `title="PATH"` is written to that path.
- In a `console` block each `$ command` is run by bash, and must print the lines after it.
  `...` matches anything. A command goes on after a trailing backslash or pipe, through a
  here-document, and until its quotes close. One that fails must show its message.
- A block below `<!-- from: PATH -->` must be an excerpt of that file; `...` skips lines.

The default addresses lead to a server with the built-in pack, started for the page.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from manual import BLOCK, PAGES, Block, blocks_of
from programs import BUILD_DIR, PATIENCE_SECONDS, ROOT, run, tool

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

DEFAULT_ADDRESS = re.compile(r"(?:127\.0\.0\.1|localhost):(50051|8080)\b")
MARK = "\x1e"


def is_complete(command: str) -> bool:
    syntax = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True)
    return not syntax.stderr and not command.endswith("\\\n")


def commands_of(text: str) -> list[list[str]]:
    """Splits a console block into pairs of a command and its output."""
    pairs: list[list[str]] = []
    complete = True
    for line in text.splitlines(keepends=True):
        if complete and not line.startswith("$ "):
            assert pairs, f"a console block starts with `$ `, not {line!r}"
            pairs[-1][1] += line
            continue
        if complete:
            pairs.append(["", ""])
        pairs[-1][0] += line.removeprefix("$ " if complete else "> ")
        complete = is_complete(pairs[-1][0])
    return pairs


def matches(expected: str, actual: str) -> bool:
    def tidy(text: str) -> str:
        return "".join(line.rstrip() + "\n" for line in text.rstrip().splitlines())

    # On a line of its own, `...` may also stand for no lines at all.
    pieces = re.split(r"(?m)^ *\.\.\.\n|\.\.\.", tidy(expected))
    return bool(re.fullmatch("(?s)" + ".*?".join(map(re.escape, pieces)), tidy(actual)))


def run_console(block: Block, folder: Path, addresses: dict[str, str]) -> None:
    pairs = commands_of(block.text)
    # One shell for the block, so that `cd`, variables and `$?` carry over.
    script = "".join(
        f'{command}last=$?; printf "{MARK}%d{MARK}" $last; (exit $last)\n' for command, _ in pairs
    )
    output = subprocess.run(
        ["bash", "-c", DEFAULT_ADDRESS.sub(lambda match: addresses[match[1]], script)],
        cwd=folder,
        env=os.environ | {"PATH": f"{BUILD_DIR}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    ).stdout
    for port, address in addresses.items():
        output = output.replace(address, f"127.0.0.1:{port}")

    results = re.findall(rf"(?s)(.*?){MARK}(\d+){MARK}", output)
    assert len(results) == len(pairs), f"{block.place}: the shell ended early:\n{output}"
    for (command, expected), (actual, status) in zip(pairs, results, strict=True):
        if not matches(expected, actual) or (status != "0" and not expected):
            pytest.fail(
                f"{block.place}: $ {command}should print\n{expected}\n"
                f"but exits with {status} and prints\n{actual}",
                pytrace=False,
            )


@each_page
def test_commands_print_what_the_page_shows(page, tmp_path, serve):
    blocks = list(blocks_of(page))
    consoles = "".join(block.text for block in blocks if block.language == "console")
    assert not re.search(r"(?m)^\$ .*wits serve(?!.*--help)", consoles), (
        "a server never ends; show `wits serve` in an `sh` block"
    )
    if "grpcurl" in consoles:
        tool("grpcurl")
    addresses = {}
    if DEFAULT_ADDRESS.search(consoles):
        server = serve()
        addresses = {"50051": server.address, "8080": server.admin.removeprefix("http://")}

    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").symlink_to(BUILD_DIR)
    for block in blocks:
        if block.title:
            path = tmp_path / block.title
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
        elif block.language == "console":
            run_console(block, tmp_path, addresses)


@each_page
def test_excerpts_match_their_files(page):
    for block in blocks_of(page):
        if block.source:
            whole = " ".join((ROOT / block.source).read_text(encoding="utf-8").split())
            for piece in re.split(r"(?m)^ *(?:// )?\.\.\.$", block.text):
                assert " ".join(piece.split()) in whole, f"{block.place}: not in {block.source}"


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@each_page
def test_links_and_scripts_exist(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (name or page.name)
        assert target.exists(), f"{page.name} links to {name}"
        assert not anchor or anchor in anchors_of(target), f"{page.name} links to {name}#{anchor}"
    for block in blocks_of(page):
        if block.language == "sh":
            for script in re.findall(r"(?m)^scripts/\S+", block.text):
                assert os.access(ROOT / script, os.X_OK), f"{block.place}: cannot run {script}"


def test_every_flag_is_in_the_manual(wits, loadtest):
    commands = re.findall(r"(?m)^  ([a-z]+)  ", run(wits, "--help").stdout)
    assert "serve" in commands
    helps = [run(wits, each, "--help").stdout for each in commands]
    flag = re.compile(r"--[a-z-]*[a-z](?![a-z-])")
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    offered = flag.findall("".join(helps) + run(loadtest, "--help").stdout)
    assert set(offered) - set(flag.findall(manual)) == set()


@pytest.mark.parametrize(
    ("expected", "actual", "same"),
    [
        ("a\nb\n", "a \nb", True),
        ("a\n", "a\nb\n", False),
        ("", "a\n", False),
        ("a...c\n", "abbc\n", True),
        ("a\n...\nc\n", "a\nc\n", True),
        ("a\n...\nc\n", "a\nb\nd\n", False),
    ],
)
def test_output_is_compared_whole_apart_from_ellipses(expected, actual, same):
    assert matches(expected, actual) == same


def test_commands_go_on_until_they_are_complete():
    text = "$ a \\\n  b\none\n$ c <<'END'\n$ d\nEND\n$ e '{\n}'\ntwo\n"
    assert commands_of(text) == [
        ["a \\\n  b\n", "one\n"],
        ["c <<'END'\n$ d\nEND\n", ""],
        ["e '{\n}'\n", "two\n"],
    ]
