// The ways from one tick of a match to another.
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Suggestions } from "../parts/basics";
import type { Extent, Id, MatchRef, Moment, SeekRequest, TrackAnswer } from "../routes";
import { ask, type Refusal } from "../server";
import { type NameOf, seconds, sentence } from "../words";
import { type Cursor, cursor, follow, showTick } from "./cursor";
import { clamp } from "./moment";

type Sought = Omit<SeekRequest, "match" | "tick"> & { tick?: number };
type Travel = ReturnType<typeof useTravel>;

/** Goes to ticks that the server has to find. Any other move of the cursor calls a search off. */
export function useTravel(match: MatchRef, tick: number) {
  const [news, setNews] = useState({ text: "", about: cursor.value });
  const latest = useRef<object | null>(null);
  useEffect(() => () => void (latest.current = null), []);

  const start = (search: (goesOn: () => boolean) => Promise<string>) => {
    const place = ({ name, id, tick } = cursor.value) => JSON.stringify([name, id, tick]);
    const [mine, from] = [(latest.current = {}), place()];
    const goesOn = () => latest.current === mine && place() === from;
    const tell = (text: string) =>
      latest.current === mine && setNews({ text, about: cursor.value });
    search(goesOn).then(tell, (error: unknown) => tell(sentence((error as Refusal).message)));
  };
  return {
    news: news.about === cursor.value ? news.text : "",
    tell: (text: string) => setNews({ text, about: cursor.value }),
    toTime: (time: number) =>
      start(async (goesOn) => {
        const found = await ask("tickAt", { match, time });
        if (goesOn()) showTick(match, found.tick);
        return "";
      }),
    seek: (sought: Sought) =>
      start(async (goesOn) => {
        let beyond = sought.tick ?? tick;
        while (goesOn()) {
          const { found, reached } = await ask("seek", { ...sought, match, tick: beyond });
          if (found && goesOn()) showTick(match, found.tick, found.id);
          if (found) break;
          if (reached === null)
            return `No ${sought.backward ? "earlier" : "later"} tick has ${sought.name}.`;
          beyond = reached;
          setNews({ text: `Looking at tick ${beyond.toLocaleString("en")}`, about: cursor.value });
        }
        return "";
      }),
  };
}

/** Seconds, as in "185.5", or minutes and seconds, as in "3:05.5". */
function readTime(text: string): number | undefined {
  const [, minutes = "0", rest] = /^(?:(\d+):)?(-?\d*\.?\d+)\s*s?$/.exec(text.trim()) ?? [];
  return rest === undefined ? undefined : Number(minutes) * 60 + Number(rest);
}

function TimeField({ time, travel }: { time: number; travel: Travel }) {
  const [typed, setTyped] = useState<string>();
  const shown = String(Number(time.toFixed(3)));
  const submit = (event: Event) => {
    event.preventDefault();
    const asked = readTime(typed ?? shown);
    if (asked === undefined) travel.tell("A time is seconds, or minutes and seconds: 3:05.5.");
    else travel.toTime(asked);
    setTyped(undefined);
  };
  return (
    <form class="time" onSubmit={submit}>
      <input
        aria-label="Time"
        title="Type a time to go there, such as 185.5 or 3:05.5"
        style={{ width: `${Math.max(shown.length, 7) + 3}ch` }}
        value={typed ?? shown}
        onFocus={() => setTyped(shown)}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
      s
    </form>
  );
}

interface ScrubberProps {
  at: Cursor;
  match: MatchRef;
  extent: Extent;
  moment: Moment;
  recording: boolean;
  travel: Travel;
}

export function Scrubber({ at, match, extent, moment, recording, travel }: ScrubberProps) {
  const { first, last } = extent;
  const held = at.tick !== undefined;
  const tick = clamp(at.tick ?? moment.tick, first, last);
  return (
    <div class="toolbar scrubber">
      <label class="row ticks">
        <small>{seconds(extent.firstTime)}</small>
        <input
          type="range"
          aria-label="Tick"
          aria-valuetext={`${tick}, at ${seconds(moment.time)}`}
          min={first}
          max={last}
          value={held ? tick : last}
          onInput={(event) => showTick(match, event.currentTarget.valueAsNumber)}
        />
        <small>{seconds(extent.lastTime)}</small>
      </label>
      <button
        aria-label="Previous tick"
        title="Previous tick"
        disabled={tick <= first}
        onClick={() => showTick(match, tick - 1)}
      >
        ‹
      </button>
      <button
        aria-label="Next tick"
        title="Next tick"
        disabled={!held || tick >= last}
        onClick={() => showTick(match, tick + 1)}
      >
        ›
      </button>
      <TimeField time={moment.time} travel={travel} />
      <span class="grow hint tick">Tick {moment.tick.toLocaleString("en")}</span>
      <button
        class={held ? "primary" : undefined}
        title={held || recording ? undefined : "The game goes on"}
        onClick={() => (held ? follow(at.name, at.id) : showTick(match, tick))}
      >
        {held ? "Go to the latest" : "Hold the view"}
      </button>
    </div>
  );
}

interface SeekerProps {
  id?: Id;
  moment: Moment;
  track?: TrackAnswer;
  travel: Travel;
  nameOf: NameOf;
}

/** Jumps to where an option starts or a rule fires. */
export function Seeker({ id, moment, track, travel, nameOf }: SeekerProps) {
  const list = useId();
  const [name, setName] = useState("");
  const [anyone, setAnyone] = useState(false);
  const rules = [
    ...(track?.timeline.flatMap(({ lines }) => lines.map(({ rule }) => rule)) ?? []),
    ...(track?.speech?.queries.flatMap((query) => query.rules.map((rule) => rule.name)) ?? []),
  ];
  const seek = (backward: boolean) =>
    travel.seek({ name: name.trim(), id: anyone ? undefined : id, backward });
  const submit = (event: Event) => {
    event.preventDefault();
    seek(false);
  };
  return (
    <form class="toolbar seeker" onSubmit={submit}>
      <input
        aria-label="Jump to"
        list={list}
        placeholder="Jump to an option or rule"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Suggestions id={list} names={[...new Set([...moment.pack.options, ...rules])]} />
      <select
        aria-label="Whose"
        disabled={!id}
        value={anyone || !id ? "anyone" : "one"}
        onChange={(event) => setAnyone(event.currentTarget.value === "anyone")}
      >
        {id && <option value="one">of {nameOf(id)}</option>}
        <option value="anyone">of anyone</option>
      </select>
      <button type="button" disabled={!name.trim()} onClick={() => seek(true)}>
        Earlier
      </button>
      <button disabled={!name.trim()}>Later</button>
      <small role="status">{travel.news}</small>
    </form>
  );
}
