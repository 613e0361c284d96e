# Installs what is missing, and builds. Sourced by the scripts in the folder above.
# shellcheck shell=bash disable=SC2034  # They use its variables.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/wits
export PATH=$PATH:/usr/sbin:$cache/tools/bin

# Debian's own Python: another one on PATH would not see Debian's modules.
python=${WITS_PYTHON:-/usr/bin/python3}

build_packages=(
  g++ cmake ninja-build pkg-config ccache mold
  libabsl-dev libhwy-dev libre2-dev libutf8proc-dev libyaml-cpp-dev
  libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc grpc-proto
  libbenchmark-dev libcli11-dev libmicrohttpd-dev libssl-dev nlohmann-json3-dev
  libpugixml-dev prometheus-cpp-dev zlib1g-dev
)
test_build_packages=(libgmock-dev libgtest-dev)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "error: $*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

# need_packages NAME...: Debian packages.
need_packages() {
  if ! has apt-get; then
    say "This system has no apt-get. Going on as if it had its own versions of: $*"
    return
  fi
  local name missing=() as_root=()
  for name; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    has sudo || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "Could not refresh every package list; going on."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# need_tools NAME[:PACKAGE]...: programs that Debian lacks, from conda-forge into the cache.
# Says what to do and returns 1 if there is nothing to install them with.
need_tools() {
  local name missing=()
  for name; do has "${name%:*}" || missing+=("${name#*:}"); done
  ((${#missing[@]})) || return 0
  conda_install "$cache/tools" "${missing[@]}"
}

# A protobuf other than the system's, as a game engine brings. It stays off PATH, where CMake would find it.
need_other_protobuf() {
  [[ -x $cache/protobuf/bin/protoc ]] || conda_install "$cache/protobuf" 'libprotobuf=7.35'
}

# conda_install FOLDER PACKAGE...
conda_install() {
  local installer action=create
  for installer in micromamba mamba conda; do
    has "$installer" || continue
    say "Installing ${*:2} into $1"
    [[ -d $1/conda-meta ]] && action=install
    "$installer" "$action" -y -q -p "$1" --override-channels -c conda-forge "${@:2}" >&2
    return
  done
  say "Missing, and not in Debian: ${*:2}. Install micromamba, mamba or conda, and this"
  say "script will fetch them from conda-forge. A program on PATH will also do."
  return 1
}

web=$root/server/studio/web

# need_web_libraries: those that the studio's page is built from and checked with.
need_web_libraries() {
  [[ $web/node_modules/.package-lock.json -nt $web/package-lock.json ]] && return
  has npm || need_packages ca-certificates npm
  say "Installing the studio's libraries into $web/node_modules"
  (cd "$web" && npm ci >&2)
}

# build_folder PRESET
build_folder() {
  local folder=build-$1
  (cd "$root" && realpath -m "${WITS_BUILD_DIR:-${folder%-release}}")
}

# configure PRESET [CMAKE_OPTION...]: sets $build to the preset's folder.
configure() {
  local log
  build=$(build_folder "$1")
  log=$(cmake -S "$root" -B "$build" --preset "$@" 2>&1) || fail "CMake says: $log"
}

# Ninja's default of two jobs more than there are cores only costs memory.
jobs=${WITS_JOBS:-$(nproc)}

# compile TARGET...: in $build.
compile() { ninja -C "$build" -j "$jobs" "$@" >&2; }
