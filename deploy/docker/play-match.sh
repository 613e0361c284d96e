#!/usr/bin/env bash
# Runs inside the image, for `scripts/test image`: starts its server, plays a match and stops it.
#
#   play-match.sh ENTRY_POINT HEALTH_CHECK     each is a command line
set -euo pipefail
entry_point=$1 health_check=$2
unset http_proxy https_proxy

fail() {
  echo "error: $*" >&2
  cat log >&2
  exit 1
}

ticks() {
  echo '{"entities": [{"id": 1, "archetype": "medic", "group": "a"},' \
    '{"id": 2, "archetype": "thug", "group": "a"}, {"id": 3, "archetype": "player"}]}'
  for second in {1..99}; do
    echo "{\"time\": $second, \"entities\": [{\"id\": 2, \"facts\": {\"health\": $((100 - second))}}]}"
  done
}

cd "$(mktemp -d)"
echo "token-$RANDOM-$RANDOM" >token
eval "exec $entry_point --token-file token --record /var/lib/wits/recordings" &>log &
server=$!
trap 'kill -KILL "$server" 2>/dev/null || true' EXIT

for _ in {1..600}; do
  eval "$health_check" &>/dev/null && break
  sleep 0.1
done
eval "$health_check" >/dev/null || fail "the health check does not pass"
((EUID != 0)) || fail "the server runs as root"

ticks | wits run --remote 127.0.0.1:50051 --token-file token >served || fail "the match failed"
grep -q '"job":"heal"' served || fail "the medic never healed"
ticks | wits run | cmp - served || fail "a local run decides otherwise"
wits replay /var/lib/wits/recordings/*.witsrec || fail "the recording does not replay"
curl -fsS -o metrics http://127.0.0.1:8080/metrics -o page http://127.0.0.1:8080/
grep -qx 'wits_ticks_total 100' metrics || fail "the metrics do not count the ticks"
grep -q '<script' page || fail "the studio's page is missing"

kill -TERM "$server"
wait "$server" || fail "the server did not stop cleanly"
echo "The image's server played a match."
