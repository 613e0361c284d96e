"""Runs clang-tidy, skipping each source that has passed before with the same inputs.

The inputs are the source, the project's headers that it includes, its flags, the
configuration and clang-tidy's version. Paths are left out, so checkouts and build
folders share one cache. Run it from the project's root.

Most of clang-tidy's time goes on library headers, so a target's sources are read together.
"""

import argparse
import hashlib
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CLANG_TIDY = "clang-tidy-16"
ROOT = Path.cwd()
BUNDLE_SIZE = 24


@dataclass
class Source:
    path: Path
    compiler: str
    flags: list[str]


def read_sources(build: Path) -> dict[Path, Source]:
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiler, *words = shlex.split(entry["command"])
        path = Path(entry["file"]).resolve()
        # Warnings are the real compiler's job; and CMake puts `-o OBJECT -c SOURCE` last.
        flags = [word for word in words[: words.index("-o")] if not word.startswith("-W")]
        # GCC's precompiled headers are of no use to Clang.
        if "-include" in flags:
            del flags[flags.index("-include") : flags.index("-include") + 2]
        flags = [word for word in flags if word != "-fpch-preprocess"]
        sources[path] = Source(path, compiler, flags)
    return sources


def run(*command: object) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)


class Tidy:
    def __init__(self, build: Path, cache: Path) -> None:
        self.build = build
        self.cache = cache
        self.version = run(CLANG_TIDY, "--version").stdout.splitlines()[0]
        cache.mkdir(parents=True, exist_ok=True)

    def key(self, source: Source) -> str:
        rule = run(source.compiler, *source.flags, "-MM", source.path).stdout
        included = [Path(word) for word in shlex.split(rule.replace("\\\n", " "))[1:]]
        configs = [folder / ".clang-tidy" for folder in source.path.parents]
        configs = [path for path in configs if path.is_relative_to(ROOT) and path.exists()]

        settings = " ".join([self.version, str(source.path), *source.flags])
        settings = settings.replace(str(self.build), "BUILD").replace(str(ROOT), "ROOT")
        digest = hashlib.sha256(settings.encode())
        for path in [source.path, *included, *configs]:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()

    def stamp(self, source: Source) -> Path:
        return self.cache / self.key(source)

    def passes(self, bundle: list[Source]) -> bool:
        stamps = {source.path: self.stamp(source) for source in bundle}
        *others, last = bundle
        included = [word for source in others for word in ("-include", source.path)]
        result = run(CLANG_TIDY, "--quiet", last.path, "--", *last.flags, *included)
        faulty = {Path(path) for path in re.findall(r"(?m)^(.+?):\d+:\d+: error: ", result.stdout)}

        if others and "[clang-diagnostic-error]" in result.stdout:
            # Private names may clash, so those that did not compile go in another bundle.
            apart = [source for source in others[1:] + [last] if source.path in faulty]
            apart = apart or bundle[len(bundle) // 2 :]
            rest = [source for source in bundle if source not in apart]
            return all([self.passes(rest), self.passes(apart)])

        if result.returncode == 0 or (faulty and faulty <= stamps.keys()):
            for path in stamps.keys() - faulty:
                stamps[path].touch()
        if result.returncode != 0:
            print(result.stdout or result.stderr, flush=True)
        return result.returncode == 0


def bundled(sources: list[Source]) -> list[list[Source]]:
    alike: dict[object, list[Source]] = {}
    for source in sources:
        # Highway includes its kernels again for each instruction set.
        alone = b"HWY_TARGET_INCLUDE" in source.path.read_bytes()
        key = source.path if alone else (source.compiler, *source.flags)
        alike.setdefault(key, []).append(source)
    return [
        group[first : first + BUNDLE_SIZE]
        for group in alike.values()
        for first in range(0, len(group), BUNDLE_SIZE)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+", help="a header is checked via its users")
    arguments = parser.parse_args()

    sources = read_sources(arguments.build)
    wanted = [path.resolve() for path in arguments.files if path.suffix != ".h"]
    unbuilt = [path for path in wanted if path not in sources]
    for path in unbuilt:
        print(f"{path}: error: no CMake target builds this file")

    tidy = Tidy(arguments.build, arguments.cache)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        built = [sources[path] for path in wanted if path in sources]
        stamps = pool.map(tidy.stamp, built)
        due = [source for source, stamp in zip(built, stamps, strict=True) if not stamp.exists()]
        passed = list(pool.map(tidy.passes, bundled(due)))
    return 0 if all(passed) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
