# The embedded library, for Linux on arm64.
# shellcheck shell=bash disable=SC2154  # It shares variables with the scripts.

package_arm64() { package_libraries arm64; }

test_arm64() {
  need_packages qemu-user
  test_libraries arm64
}
