#!/usr/bin/env bash
# Prints the Debian packages that hold the libraries a program links.
#
#   runtime-packages.sh PROGRAM
set -euo pipefail

objdump -p "$1" | awk '$1 == "NEEDED" { print "*/" $2 }' |
  xargs dpkg-query --search | grep -F "$(gcc -print-multiarch)/" | cut -d: -f1 | sort -u
