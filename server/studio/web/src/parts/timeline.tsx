import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Id, TimelineEntry } from "../routes";
import { jointText, type NameOf, orderText, seconds } from "../words";

export const LANE_NAME_WIDTH = 48;

interface Stretch {
  from: number;
  to: number;
}

/** Where a drawing of `stretch` ends. It leaves room for what has only just begun. */
export function endOf({ from, to }: Stretch): number {
  return to + Math.max((to - from) / 12, 0.1);
}

/** Makes a timeline lead to other ticks. Its own `from` and `to` are the times to draw. */
interface Scrubbing extends Stretch {
  /** The times that the entries cover. */
  known: Stretch;
  tick: number;
  held: boolean;
  onEntry: (entry: TimelineEntry) => void;
  onTime: (time: number) => void;
}

interface Span {
  entry: TimelineEntry;
  text: string;
}

interface LaneProps {
  name: string;
  spans: Span[];
  stretch: Stretch;
  scrubbing?: Scrubbing;
}

function Lane({ name, spans, stretch, scrubbing }: LaneProps) {
  const [start, end] = [stretch.from, endOf(stretch)];
  const last = scrubbing && scrubbing.known.to < stretch.to - 1 ? scrubbing.known.to : end;
  const at = (time: number) => (100 * (Math.max(time, start) - start)) / (end - start);
  const toTime = ({ target, currentTarget, offsetX }: MouseEvent) => {
    if (target === currentTarget)
      scrubbing?.onTime(start + (offsetX / (target as Element).clientWidth) * (end - start));
  };
  return (
    <div class={`lane ${name.toLowerCase()}`}>
      <span>{name}</span>
      <div onClick={toTime}>
        {spans.map(({ entry, text }, index) => {
          const to = Math.min(spans[index + 1]?.entry.time ?? last, end);
          const style = { left: `${at(entry.time)}%`, width: `${at(to) - at(entry.time)}%` };
          return (
            to > Math.max(start, entry.time) &&
            text && (
              <span
                key={entry.tick}
                style={style}
                title={`${seconds(entry.time)}: ${text}`}
                onClick={() => scrubbing?.onEntry(entry)}
              >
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
  nameOf: NameOf;
  scrubbing?: Scrubbing;
  /** Beside the heading. */
  tools?: ComponentChildren;
  /** In place of the log. */
  children?: ComponentChildren;
}

/** What it does from that entry on. Null if that is as before. */
function deedOf(entry: TimelineEntry, first: boolean, nameOf: NameOf): string | null {
  if (entry.out) return "";
  if (entry.order) return orderText(entry.order, entry.step, nameOf);
  return first ? entry.option : null;
}

function Log({ self, entries, nameOf, scrubbing }: TimelineProps) {
  const list = useRef<HTMLOListElement>(null);
  const rows = entries.flatMap((entry, index) => {
    const { state = "", out = "" } = entries[index - 1] ?? {};
    const place = entry.out ? entry.out !== out && entry.out : entry.state !== state && entry.state;
    const deed = deedOf(entry, index === 0, nameOf);
    return place || deed || entry.lines.length > 0 ? [{ entry, place, deed }] : [];
  });
  const current = rows.findLastIndex(({ entry }) => entry.tick <= (scrubbing?.tick ?? -1));
  useEffect(() => {
    if (scrubbing?.held)
      list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [scrubbing?.held, rows[current]?.entry.tick, rows.length - current]);

  const move = (event: KeyboardEvent) => {
    const row = rows[current + ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? NaN)];
    if (!scrubbing || !row) return;
    event.preventDefault();
    scrubbing.onEntry(row.entry);
  };
  return (
    <ol ref={list} tabIndex={0} aria-label="What happened, the latest first" onKeyDown={move}>
      {rows.toReversed().map(({ entry, place, deed }) => (
        <li
          key={entry.tick}
          aria-current={entry === rows[current]?.entry}
          onClick={() => scrubbing?.onEntry(entry)}
        >
          <time>{seconds(entry.time)}</time>
          {place && <span class="tag">{place}</span>}
          {deed && <span>{entry.order ? deed : `carries on with ${deed}`}</span>}
          {entry.order && entry.joint && <small>{jointText(entry.joint, self, nameOf)}</small>}
          {entry.lines.map((line, index) => (
            <q key={index} title={line.rule}>
              {line.text}
            </q>
          ))}
        </li>
      ))}
    </ol>
  );
}

export function Timeline(props: TimelineProps) {
  const { entries, now, nameOf, scrubbing, tools, children } = props;
  const stretch = scrubbing ?? { from: entries[0]?.time ?? now, to: now };
  const states = entries
    .filter(({ state }, index) => state !== entries[index - 1]?.state)
    .map((entry) => ({ entry, text: entry.state }));
  const orders = entries.flatMap((entry, index) => {
    const text = deedOf(entry, index === 0, nameOf);
    return text === null ? [] : [{ entry, text }];
  });
  const lines = entries
    .filter((entry) => entry.lines.length > 0)
    .map((entry) => ({ entry, text: entry.lines.map(({ text }) => text).join(" ") }));
  const share = (now - stretch.from) / (endOf(stretch) - stretch.from);
  return (
    <section
      class={scrubbing ? "timeline scrubbing" : "timeline"}
      aria-label="Timeline"
      style={{ "--now": share }}
    >
      <div class="row">
        <h3 class="grow">
          Timeline
          <small>
            {seconds(stretch.from)} to {seconds(stretch.to)}
          </small>
        </h3>
        {tools}
      </div>
      <Lane name="State" spans={states} {...{ stretch, scrubbing }} />
      <Lane name="Order" spans={orders} {...{ stretch, scrubbing }} />
      <Lane name="Says" spans={lines} {...{ stretch, scrubbing }} />
      {children ?? <Log {...props} />}
    </section>
  );
}
