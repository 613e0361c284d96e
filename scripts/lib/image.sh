# Builds deploy/Dockerfile and tries the image. Sourced after setup.sh.
# shellcheck shell=bash disable=SC2154  # It shares variables with the scripts.

image=wits:test
dockerfile=$root/deploy/Dockerfile
base_image=$(awk '$1 == "FROM" { print $2; exit }' "$dockerfile")

# play_in_image CONFIG COMMAND...: CONFIG is the image's, as JSON. COMMAND runs its further
# arguments in a container that has no network but its own loopback.
play_in_image() {
  local server probe
  server=$(jq -r '.Entrypoint | @sh' <<<"$1")
  probe=$(jq -r '.Healthcheck.Test[1:] | @sh' <<<"$1")
  "${@:2}" bash -c "$(<"$root/deploy/docker/play-match.sh")" play-match "$server" "$probe"
}

test_image_with_docker() {
  docker build --file "$dockerfile" --tag "$image" "$root"
  play_in_image "$(docker image inspect --format '{{json .Config}}' "$image")" \
    docker run --rm --network none --entrypoint '' "$image"
}

# Stands in for the base image: the same release of Debian, from this system's own mirror.
bootstrap_base_image() {
  local mirror container tree
  need_packages debootstrap
  # shellcheck disable=SC2016  # apt fills it in.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -1)
  [[ $mirror ]] || fail "there is no $base_image here, and apt knows no Debian mirror to make it from"
  say "Making $base_image with debootstrap"
  container=$("${buildah[@]}" from scratch)
  tree=$("${buildah[@]}" mount "$container")
  debootstrap --variant=minbase bookworm "$tree" "$mirror" >&2
  rm "$tree"/var/cache/apt/archives/*.deb
  # The build reaches the registries as this system does, so it must trust the same authorities.
  [[ ! -d /usr/local/share/ca-certificates ]] ||
    cp -rL /usr/local/share/ca-certificates "$tree/usr/local/share"
  "${buildah[@]}" commit --quiet --rm "$container" "$base_image" >&2
}

# With chroot isolation and plain folders, buildah needs no daemon and works inside a container.
test_image_with_buildah() {
  ((EUID == 0)) || fail "without a working docker, the image is built as root"
  need_packages buildah iproute2
  export BUILDAH_ISOLATION=chroot
  buildah=(buildah)
  if ! buildah images "$base_image" &>/dev/null; then
    # A store of its own, so that no other build takes the stand-in for the real image.
    buildah+=(--root "$cache/image/store" --runroot "$cache/image/run" --storage-driver vfs)
    "${buildah[@]}" images "$base_image" &>/dev/null || bootstrap_base_image
  fi
  # The compiler's cache shortens the next build. It goes by content, so it changes no result.
  local options=()
  [[ ! -d ${cache%/wits}/ccache ]] || options=(--volume "${cache%/wits}/ccache:/root/.cache/ccache")
  # Only Docker's format has SHELL and HEALTHCHECK.
  "${buildah[@]}" build --format docker --pull-never "${options[@]}" \
    --file "$dockerfile" --ignorefile "$dockerfile.dockerignore" --tag "$image" "$root"

  container=$("${buildah[@]}" from --pull-never "$image")
  trap '"${buildah[@]}" rm "$container" >/dev/null' EXIT
  play_in_image "$("${buildah[@]}" inspect --type image "$image" | jq .Docker.config)" \
    unshare --net sh -c 'ip link set lo up && exec "$@"' - "${buildah[@]}" run "$container" --
}

test_image() {
  need_packages jq
  if docker info &>/dev/null; then
    test_image_with_docker
  else
    test_image_with_buildah
  fi
}
