# Finds or fetches Godot. Sourced after setup.sh.
# shellcheck shell=bash disable=SC2034,SC2154  # It shares variables with the scripts.

godot_cache=$cache/godot
godot_headers=$godot_cache/include

# apt-get with Debian unstable alone and nothing installed, in a state of its own.
apt_for_godot() {
  local state=$godot_cache/apt
  apt-get -qq -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=/dev/null \
    -o "Dir::State::lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state/cache" \
    -o "APT::Sandbox::User=$(id -un)" "$@" >&2
}

# Only Debian unstable has Godot 4. It is unpacked into the cache with all that it needs, down to
# its C library, so the system's packages stay as they are.
fetch_godot() {
  local state=$godot_cache/apt libraries=$godot_cache/root/usr/lib/x86_64-linux-gnu mirror file
  need_packages patchelf
  # shellcheck disable=SC2016  # apt fills it in.
  mirror=$(apt-get indextargets 'Label: Debian' 'Created-By: Packages' --format '$(REPO_URI)' | sort -u | sed -n 1p)
  [[ $mirror ]] || fail "apt knows no Debian mirror; run apt-get update, or put Godot 4 on PATH as godot"
  say "Fetching Godot from Debian unstable into $godot_cache"
  rm -rf "$state" "$godot_cache/root"
  mkdir -p "$state"/{lists/partial,cache/archives/partial} "$godot_cache/root"
  : >"$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" >"$state/sources.list"
  apt_for_godot update
  apt_for_godot install -y --download-only --no-install-recommends godot godot-template-release
  for file in "$state"/cache/archives/*.deb; do dpkg-deb -x "$file" "$godot_cache/root"; done
  rm -r "$state"

  # The editor starts copies of itself, and a game looks for its data beside itself. So each
  # program has to name its own loader and libraries; a wrapper would not do.
  mkdir -p "$godot_cache/new"
  for file in godot godot-template-release; do
    mv "$godot_cache/root/usr/bin/$file" "$godot_cache/new"
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$godot_cache/new/$file"
    patchelf --force-rpath --set-rpath "$libraries" "$godot_cache/new/$file"
  done
  # A library that has a search path of its own does not use the program's.
  while read -r file; do
    [[ -z $(patchelf --print-rpath "$file" 2>/dev/null) ]] || patchelf --set-rpath "$libraries:$libraries/pulseaudio" "$file"
  done < <(find "$libraries" "$libraries/pulseaudio" -maxdepth 1 -type f -name 'lib*.so*')
  mv "$godot_cache/new" "$godot_cache/bin"
}

# use_godot: puts `godot` on PATH, unless one is there.
use_godot() {
  has godot && return
  [[ -d $godot_cache/bin ]] || fetch_godot
  export PATH=$PATH:$godot_cache/bin
}

# need_godot_header: leaves Godot's C interface in $godot_headers.
need_godot_header() {
  use_godot
  [[ $godot_headers/gdextension_interface.h -nt $(command -v godot) ]] && return
  mkdir -p "$godot_headers"
  (cd "$godot_headers" && godot --headless --quiet --dump-gdextension-interface >&2)
}
