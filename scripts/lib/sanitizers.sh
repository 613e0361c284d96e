# How sanitized programs are run. Sourced after setup.sh.
# shellcheck shell=bash disable=SC2034,SC2154  # It shares variables with the scripts.

sanitizer_packages=(clang-16 libclang-rt-16-dev llvm-16) # The last turns addresses into lines.

# Sends reports to files in $build. On standard error, nobody would see those of a server that
# its test kills, or of a command that is meant to fail.
collect_sanitizer_reports() {
  reports=$build/sanitizer-reports
  rm -rf "$reports"
  mkdir "$reports"
  local log="log_path='$reports/report' log_exe_name=1"
  export ASAN_OPTIONS="$log ${ASAN_OPTIONS:-}"
  export UBSAN_OPTIONS="$log print_stacktrace=1 ${UBSAN_OPTIONS:-}"
  export LSAN_OPTIONS="suppressions='$root/tests/leaks.supp' print_suppressions=0 ${LSAN_OPTIONS:-}"
  # The system's gRPC is not instrumented, so its locks are invisible.
  local races="ignore_noninstrumented_modules=1 suppressions='$root/tests/races.supp'"
  export TSAN_OPTIONS="$log $races ${TSAN_OPTIONS:-}"
}

# Prints the reports, and fails if there is one.
check_sanitizer_reports() {
  [[ $(ls "$reports") ]] || return 0
  tail --verbose --lines=+1 "$reports"/* >&2
  say "error: a sanitizer found faults; its reports are in $reports"
  return 1
}
