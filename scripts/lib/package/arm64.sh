# The embedded library, for Linux on arm64.
# shellcheck shell=bash disable=SC2154  # It shares variables with the scripts.

package_arm64() { package_libraries arm64; }

# The cross-compiler's C library comes without iconv's modules, so they are taken from Debian's
# own for arm64.
need_arm64_converters() (
  local state=$bundles/arm64-libc
  [[ ! -d $state/root ]] || return 0
  mkdir -p "$state"/{lists/partial,cache}
  cd "$state" || return
  : >status
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State::lists=$state/lists" -o "Dir::State::status=$state/status"
    -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2
  "${apt[@]}" download libc6 >&2
  dpkg-deb -x libc6_*.deb unpacked
  mv unpacked root
  rm -r libc6_*.deb lists cache
)

test_arm64() {
  need_packages qemu-user
  need_arm64_converters
  # qemu hands this to the emulated program alone.
  export QEMU_SET_ENV=GCONV_PATH=$bundles/arm64-libc/root/usr/lib/aarch64-linux-gnu/gconv
  test_libraries arm64
}
