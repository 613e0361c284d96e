import type { Reach } from "../routes";
import { useAnswer } from "../server";
import { count } from "../words";

const POLL_MS = 500;

function reachText({ games, waiting, refused }: Reach): string {
  if (games === 0) return "No game is connected.";
  if (refused > 0)
    return `${refused} of ${count(games, "game")} could not take it; the server's log says why.`;
  return waiting > 0 ? "Running games take it at their next tick." : "Running games have it now.";
}

/** Says whether the connected games play with `revision`, while that is the one being served. */
export function InGames({ revision }: { revision: string }) {
  const { data, error } = useAnswer("reach", {}, { every: POLL_MS });
  return <>{!error && data?.revision === revision && reachText(data)}</>;
}
