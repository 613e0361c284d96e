// Asks the server for the tick that the cursor is on, and for the time around it.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Extent, Id, MatchRef, Moment, Plotted } from "../routes";
import { useAnswer } from "../server";
import type { Cursor } from "./cursor";

const POLL_MS = 300;
const HELD_POLL_MS = 1000;
/** From one piece of long work to the next. */
export const GO_ON_MS = 30;

export function clamp(number: number, low: number, high: number): number {
  return Math.min(Math.max(number, low), high);
}

/** Without a name it asks nothing. */
export function useMoment({ name, id, tick, run }: Cursor, search = "") {
  const every = tick === undefined ? POLL_MS : HELD_POLL_MS;
  const extent = useAnswer("extent", name === undefined ? null : { name, run }, { every });
  const ticks = extent.data && extent.data.first <= extent.data.last ? extent.data : undefined;
  const request =
    name !== undefined && ticks
      ? {
          match: { name, run: run ?? ticks.run },
          tick: clamp(tick ?? ticks.last, ticks.first, ticks.last),
          id,
          search,
        }
      : null;
  const moment = useAnswer("moment", request);
  return { extent: extent.data, moment: moment.data, error: extent.error ?? moment.error };
}

export interface Stretch {
  from: number;
  to: number;
}

/** `seconds` of the match. While the view is held, they move only to keep `time` among them. */
export function useStretch(extent: Extent, time: number, seconds: number, held: boolean): Stretch {
  const last = useRef({ end: -Infinity, seconds });
  const { end } = last.current;
  if (!held) last.current = { end: time, seconds };
  else if (time > end || time < end - seconds || seconds !== last.current.seconds)
    last.current = { end: Math.max(time + seconds / 2, extent.firstTime + seconds), seconds };
  const to = Math.max(Math.min(last.current.end, extent.lastTime), time);
  return { from: Math.min(Math.max(to - seconds, extent.firstTime), time), to };
}

export interface Plotting {
  plot?: Plotted;
  names?: string[];
}

export function useTrack(
  match: MatchRef,
  id: Id | undefined,
  { tick }: Moment,
  wanted: Stretch & Plotting,
) {
  const [working, setWorking] = useState(false);
  const request = id ? { match, id, tick, ...wanted } : null;
  const { data, error } = useAnswer("track", request, { every: working ? GO_ON_MS : undefined });
  useEffect(() => setWorking(data?.complete === false), [data]);
  return { track: data?.id === id ? data : undefined, error };
}
