# Both libraries, for Linux on x86-64.
# shellcheck shell=bash disable=SC2154  # It shares variables with the scripts.

package_linux() { package_libraries linux; }

test_linux() {
  need_other_protobuf
  test_libraries linux
}
