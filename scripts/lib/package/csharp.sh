# A NuGet package, and the same source as a Unity package. Both hold libraries for Linux and Windows.
# shellcheck shell=bash disable=SC2154  # It shares variables with the scripts.

# .NET 8 is the last whose SDK holds .NET Standard 2.1. A later one would have to download it.
use_dotnet() {
  export DOTNET_ROOT=$cache/dotnet/lib/dotnet
  [[ -x $DOTNET_ROOT/dotnet ]] || conda_install "$cache/dotnet" dotnet-sdk=8
  export PATH=$DOTNET_ROOT:$PATH DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  # It is to use no network, and to leave no server running.
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
}

# pack_csharp: makes packages/csharp from the packages of those two platforms.
pack_csharp() (
  local sources=$root/client_sdk/csharp unity=$packages/csharp/com.wits.sdk version work
  version=$(grep -oP '^project\(Wits VERSION \K[\d.]+' "$root/CMakeLists.txt")
  rm -rf "$packages/csharp"
  install -Dm 644 -t "$unity/Runtime" "$sources"/Runtime/*
  sed "s/@VERSION@/$version/" "$sources/package.json.in" >"$unity/package.json"
  install -D "$packages/linux-x86_64/lib/libwits_client.so" "$unity/Plugins/Linux/x86_64/libwits_native.so"
  install -D "$packages/windows-x86_64/lib/wits_embedded.dll" "$unity/Plugins/Windows/x86_64/wits_native.dll"
  (cd "$packages" && tail -n +1 {linux,windows}-x86_64/NOTICES.txt) >"$unity/Third Party Notices.md"

  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cp -r "$unity"/* "$sources/Wits.csproj" "$work"
  dotnet pack "$work" --source "$work" --verbosity quiet "-p:Version=$version" --output "$packages/csharp" >&2
  say "Made $packages/csharp"
)

package_csharp() {
  local platform
  use_dotnet
  for platform in linux windows; do
    load_package "$platform"
    "package_$platform"
  done
  pack_csharp
}

test_csharp() {
  need_packages libmono-system-core4.0-cil mono-runtime openssl python3-pytest
  package_csharp
  configure release
  compile wits
  WITS_BUILD_DIR=$build WITS_REQUIRE_TOOLS=1 "$python" -m pytest "$root/tests/end_to_end/csharp_package.py"
}
