# lib/wits_embedded.dll, for Windows on x86-64.
# shellcheck shell=bash disable=SC2154  # It shares variables with the scripts.

package_windows() {
  need_packages llvm-16
  package_libraries windows
  # Microsoft's linker wants an import library in a form that GNU's does not write.
  {
    echo EXPORTS
    "${tool_prefix}nm" "$package/lib/libwits_embedded.dll.a" | awk '$2 == "T" { print $3 }'
  } >"$build/wits_embedded.def"
  llvm-dlltool-16 -m i386:x86-64 -d "$build/wits_embedded.def" -D wits_embedded.dll \
    -l "$package/lib/wits_embedded.lib"
  # The DLL holds a C++ library of its own, so it offers only the C ABI.
  find "$package/include" -type f ! -name wits.h ! -name export.h -delete
}

test_windows() {
  use_wine
  test_libraries windows
}
