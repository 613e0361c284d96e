import { useRef } from "preact/hooks";
import type { Id, TimelineEntry } from "../routes";
import { jointText, type NameOf, orderText, seconds } from "../words";

const WINDOW_SECONDS = 30;

interface Span {
  from: number;
  text: string;
}

function Lane({
  name,
  spans,
  start,
  end,
}: {
  name: string;
  spans: Span[];
  start: number;
  end: number;
}) {
  const at = (time: number) => (100 * (Math.max(time, start) - start)) / (end - start);
  return (
    <div class={`lane ${name.toLowerCase()}`}>
      <span>{name}</span>
      <div>
        {spans.map(({ from, text }, index) => {
          const to = spans[index + 1]?.from ?? end;
          const style = { left: `${at(from)}%`, width: `${at(to) - at(from)}%` };
          return (
            to > start &&
            text && (
              <span key={index} style={style} title={`${seconds(from)}: ${text}`}>
                {text}
              </span>
            )
          );
        })}
      </div>
    </div>
  );
}

interface TimelineProps {
  /** Whose it is. */
  self: Id;
  entries: TimelineEntry[];
  now: number;
  /** The option under way, whose order may be older than the first entry. */
  running?: string;
  nameOf: NameOf;
}

export function Timeline({ self, entries, now, running, nameOf }: TimelineProps) {
  const start = Math.max(entries[0]?.time ?? now, now - WINDOW_SECONDS);
  // Leaves room for what has only just begun.
  const end = now + Math.max((now - start) / 8, 0.1);
  const moves = entries.filter(({ state }, index) => state !== (entries[index - 1]?.state ?? ""));
  const states = moves.map(({ time, state }) => ({ from: time, text: state }));
  // An NPC that dies or is paused leaves its state, and its order ends without a stop.
  const orders = entries.flatMap((entry) => {
    const { time: from, order, state } = entry;
    if (order) return [{ from, text: orderText(order, entry.step, nameOf) }];
    return !state && moves.includes(entry) ? [{ from, text: "" }] : [];
  });
  const earlier = useRef(running);
  if (orders.length === 0) earlier.current = running;
  if (earlier.current && !entries[0]?.order) orders.unshift({ from: start, text: earlier.current });
  const lines = entries.flatMap(({ time, lines }) =>
    lines.map(({ text }) => ({ from: time, text })),
  );
  const log = entries.filter((entry) => entry.order || entry.lines.length || moves.includes(entry));
  return (
    <section class="timeline" aria-label="Timeline">
      <h3>
        Timeline
        <small>
          {seconds(start)} to {seconds(now)}
        </small>
      </h3>
      <Lane name="State" spans={states} start={start} end={end} />
      <Lane name="Order" spans={orders} start={start} end={end} />
      <Lane name="Says" spans={lines} start={start} end={end} />
      <ol tabIndex={0} aria-label="What happened, the latest first">
        {log.toReversed().map((entry, index) => (
          <li key={log.length - index}>
            <time>{seconds(entry.time)}</time>
            {moves.includes(entry) && <span class="tag">{entry.state || "out of play"}</span>}
            {entry.order && <span>{orderText(entry.order, entry.step, nameOf)}</span>}
            {entry.order && entry.joint && <small>{jointText(entry.joint, self, nameOf)}</small>}
            {entry.lines.map((line, place) => (
              <q key={place} title={line.rule}>
                {line.text}
              </q>
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}
