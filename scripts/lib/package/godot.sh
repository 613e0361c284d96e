# The Godot add-on for Linux and Windows, and the heist as a project that has it.
# shellcheck shell=bash disable=SC2154  # It shares variables with the scripts.

# shellcheck source=scripts/lib/godot.sh
source "$root/scripts/lib/godot.sh"

addon=$packages/godot/addons/wits

# add_godot_library PLATFORM FILE
add_godot_library() {
  configure_platform "$1" "-DWITS_GODOT_HEADERS=$godot_headers"
  compile wits_godot
  "${tool_prefix}strip" -o "$addon/bin/$2" "$build/$2"
  write_notices "$1" "$addon/bin/NOTICES-$1.txt"
  printf "\n======== Godot's gdextension_interface.h ========\n\n" >>"$addon/bin/NOTICES-$1.txt"
  sed -n '/Copyright/,/^$/p; /^$/q' "$godot_headers/gdextension_interface.h" >>"$addon/bin/NOTICES-$1.txt"
}

package_godot() {
  local game=$packages/godot-heist log
  need_godot_header
  rm -rf "$packages/godot" "$game"
  mkdir -p "$addon/bin"
  cp -r "$root"/client_sdk/godot/addon/* "$addon"
  add_godot_library linux libwits_godot.so
  add_godot_library windows wits_godot.dll

  cp -r "$root/examples/godot" "$game"
  cp -r "$packages/godot/addons" "$game"
  cp -r "$root/examples/heist" "$game/pack"
  rm -r "$game"/{README.md,pack/{CMakeLists.txt,README.md,game}}
  log=$(godot --headless --path "$game" --import 2>&1) || fail "Godot says: $log"
  say "Made $addon. To play the heist, run: $(command -v godot) --path $game"
}

test_godot() {
  need_packages libgl1 libgl1-mesa-dri openssl python3-pytest xdotool xvfb
  package_godot
  use_wine
  configure release
  compile wits
  WITS_BUILD_DIR=$build "$python" -m pytest "$root/tests/end_to_end/godot_package.py"
}
