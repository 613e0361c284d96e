# Builds for a platform (linux, windows or arm64) with what Wits links built in. Sourced after setup.sh.
# shellcheck shell=bash disable=SC2034,SC2154  # It shares variables with the scripts.

bundles=$cache/bundles

# Debian's source packages that are compiled here, since it has them built for neither Windows
# nor a shared library. Its archives of gRPC, and of what that links, do fit into one.
embedded_sources=(abseil highway re2 utf8proc yaml-cpp)
remote_sources=(protobuf grpc) # Of gRPC's, only the notices are used.
remote_archives=(grpc++ grpc gpr upb address_sorting cares ssl crypto z)
bundled_headers=(absl hwy nlohmann re2 utf8proc.h yaml-cpp)

# use_platform PLATFORM: installs its compilers. Sets $platform_folder, its name in packages/, and
# $tool_prefix, which goes before strip, objdump and the like.
use_platform() {
  need_packages "${build_packages[@]}" dpkg-dev
  need_packages make python3-six unicode-data # Debian leaves RE2's tables to be generated.
  case $1 in
    linux) platform_folder=linux-x86_64 tool_prefix=x86_64-linux-gnu- ;;
    windows)
      platform_folder=windows-x86_64 tool_prefix=x86_64-w64-mingw32-
      need_packages g++-mingw-w64-x86-64-posix
      ;;
    arm64)
      platform_folder=linux-arm64 tool_prefix=aarch64-linux-gnu-
      need_packages g++-aarch64-linux-gnu
      ;;
    *) fail "the platforms are linux, windows and arm64, not '$1'" ;;
  esac
}

# apt-get with the sources of this system's Debian, in a state of its own.
apt_for_sources() {
  apt-get -qq -o "Dir::Etc::sourcelist=$bundles/apt/sources.list" -o Dir::Etc::sourceparts=/dev/null \
    -o "Dir::State::lists=$bundles/apt/lists" -o "Dir::Cache=$bundles/apt/cache" \
    -o "APT::Sandbox::User=$(id -un)" "$@" >&2
}

# need_sources NAME...: unpacks Debian's source packages into $bundles/sources.
need_sources() {
  local name missing=() downloads=$bundles/apt/downloads
  for name; do [[ -d $bundles/sources/$name ]] || missing+=("$name"); done
  ((${#missing[@]})) || return 0

  say "Fetching the sources of ${missing[*]}"
  rm -rf "$downloads"
  mkdir -p "$bundles"/apt/{lists,cache} "$bundles/sources" "$downloads"
  # shellcheck disable=SC2016  # apt fills it in.
  apt-get indextargets 'Origin: Debian' 'Created-By: Packages' --format \
    'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    sort -u >"$bundles/apt/sources.list"
  [[ -s $bundles/apt/sources.list ]] || fail "apt knows no Debian mirror; run apt-get update"
  apt_for_sources update
  (cd "$downloads" && apt_for_sources source --only-source --download-only "${missing[@]}")
  for name in "${missing[@]}"; do
    dpkg-source -q --no-check --extract "$downloads/$name"_*.dsc "$downloads/$name" >/dev/null
    mv "$downloads/$name" "$bundles/sources"
  done
  rm -r "$downloads"
}

# toolchain_option PLATFORM: for CMake.
toolchain_option() {
  [[ $1 == linux ]] || echo "-DCMAKE_TOOLCHAIN_FILE=$bundles/project/$1.cmake"
}

# need_bundle PLATFORM: leaves what Wits links in $bundles/PLATFORM, under lib/ and include/.
need_bundle() (
  local folder=$bundles/$1 targets=(embedded) name log toolchain
  mkdir -p "$bundles/project" "$folder"/{include,lib}
  # Checkouts share the cache.
  exec {lock}>"$folder/lock" {shared_lock}>"$bundles/lock"
  flock "$lock"
  flock "$shared_lock"
  need_sources "${embedded_sources[@]}"
  [[ $1 != linux ]] || need_sources "${remote_sources[@]}"
  PATH=/usr/bin:$PATH make -s -C "$bundles/sources/re2" REBUILD_TABLES=1 \
    re2/{perl_groups,unicode_casefold,unicode_groups}.cc
  cmake -E copy_if_different "$root"/cmake/bundle/* "$bundles/project"
  flock --unlock "$shared_lock"

  for name in "${bundled_headers[@]}"; do ln -sfn "/usr/include/$name" "$folder/include/$name"; done
  if [[ $1 == linux ]]; then
    targets+=(remote)
    for name in "${remote_archives[@]}"; do ln -sf "/usr/lib/x86_64-linux-gnu/lib$name.a" "$folder/lib"; done
  fi
  mapfile -t toolchain < <(toolchain_option "$1")
  log=$(cmake -S "$bundles/project" -B "$folder" -G Ninja "${toolchain[@]}" -DCMAKE_BUILD_TYPE=None \
    "-DSOURCES=$bundles/sources" -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache 2>&1) || fail "CMake says: $log"
  ninja -C "$folder" -j "$jobs" "${targets[@]}" >&2
)

# configure_platform PLATFORM [CMAKE_OPTION...]: sets $build to build-PLATFORM, for `compile`.
# Only linux has the remote back end.
configure_platform() {
  local remote=OFF werror=OFF toolchain
  [[ $1 != linux ]] || remote=ON werror=ON
  use_platform "$1"
  need_bundle "$1"
  mapfile -t toolchain < <(toolchain_option "$1")
  # At the depth of build/, so that ccache has the objects of that folder and of other checkouts.
  WITS_BUILD_DIR=build-$1 configure release "${toolchain[@]}" "-DWITS_BUNDLE=$bundles/$1" \
    -DWITS_SDK_ONLY=ON -DWITS_WERROR=$werror "-DWITS_REMOTE=$remote" -DCMAKE_INSTALL_{BIN,LIB}DIR=lib "${@:2}"
}

# build_for PLATFORM TARGET...: the same, and builds CMake's targets.
build_for() {
  configure_platform "$1"
  compile "${@:2}"
}
