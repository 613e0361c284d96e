# What the files in package/ share. Sourced after setup.sh.
# shellcheck shell=bash disable=SC2034,SC2154  # It shares variables with the scripts.

# shellcheck source=scripts/lib/platforms.sh
source "$root/scripts/lib/platforms.sh"

packages=$root/packages

# package_names: as a|b|c.
package_names() { basename -s .sh "$root"/scripts/lib/package/*.sh | paste -sd '|'; }

is_package() { [[ $1 =~ ^($(package_names))$ ]]; }

# load_package NAME: defines package_NAME, which builds it, and test_NAME, which builds and tries it.
load_package() {
  # shellcheck source=/dev/null
  source "$root/scripts/lib/package/$1.sh"
}

# write_notices PLATFORM FILE: the licences of what the platform's builds hold of others' work.
write_notices() {
  local name held=(libabsl-dev libhwy-dev libre2-dev libutf8proc-dev libyaml-cpp-dev nlohmann-json3-dev unicode-data)
  local unlisted=() # Notices in the sources that Debian's leave out.
  case $1 in
    linux)
      held+=(libgrpc++-dev libprotobuf-dev libc-ares-dev libssl-dev zlib1g-dev)
      unlisted=(grpc/NOTICE.txt grpc/third_party/{xxhash,upb/third_party/utf8_range}/LICENSE)
      ;;
    windows) held+=(mingw-w64-common) ;;
  esac
  {
    echo "Wits's libraries contain parts of the following. Debian's notices are for a whole source"
    echo "package, so they also cover tests, tools and packaging that are not in the libraries."
    echo
    dpkg-query -W -f '  ${source:Package} ${source:Version}\n' "${held[@]}"
    [[ $1 != windows ]] ||
      echo "  GCC's libgcc and libstdc++, whose Runtime Library Exception asks for no notice"
    for name in "${held[@]}"; do
      dpkg-query -W -f '\n======== ${source:Package} ========\n\n' "$name"
      cat "/usr/share/doc/$name/copyright"
    done
    for name in "${unlisted[@]}"; do
      printf '\n======== %s ========\n\n' "$name"
      cat "$bundles/sources/$name"
    done
    printf '\n======== The Apache License, to which several of those refer ========\n'
    cat /usr/share/common-licenses/Apache-2.0
  } >"$2"
}

# package_libraries PLATFORM: leaves include/, lib/ and NOTICES.txt in $package, under packages/.
package_libraries() {
  build_for "$1" wits_embedded_shared
  [[ $1 != linux ]] || compile wits_client_shared
  package=$packages/$platform_folder
  rm -rf "$package"
  cmake --install "$build" --prefix "$package" --strip >/dev/null
  write_notices "$1" "$package/NOTICES.txt"
  say "Made $package"
}

# test_libraries PLATFORM: tries a copy of that package, beside those of the ordinary build.
test_libraries() {
  need_packages "${test_build_packages[@]}" python3-pytest
  "package_$1"
  compile pinned_test
  configure release -DWITS_TESTS=ON
  compile package_player wits
  WITS_BUILD_DIR=$build WITS_PLATFORM=$1 WITS_REQUIRE_TOOLS=1 \
    "$python" -m pytest "$root/tests/end_to_end/packaged.py"
}

# use_wine: has wine use a quiet Windows of its own in the cache, and take file names as UTF-8.
use_wine() {
  need_packages wine wine64
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
  [[ -f $WINEPREFIX/system.reg ]] || wineboot --init >&2
}
