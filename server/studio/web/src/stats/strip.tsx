import { useState } from "preact/hooks";
import type { Charts, MatchMoment, Slice } from "../routes";
import { count, seconds } from "../words";

export type GoTo = (moment: MatchMoment, whyNot?: string) => void;

interface StripProps {
  /** Whose they are, and the noun for one of them. */
  of: string;
  noun: string;
  slices: Slice[];
  charts: Charts;
  /** The count that fills the height. */
  most: number;
  trouble?: boolean;
  goTo: GoTo;
}

/** Bars over time. It is one button, so that the Tab key need not pass every bar. */
export function Strip({ of, noun, slices, charts, most, trouble, goTo }: StripProps) {
  const [place, setPlace] = useState(0);
  const chosen = slices[place];
  if (!chosen) return null;

  const point = (event: MouseEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const at = ((event.clientX - left) / width) * charts.slices - 0.5;
    const distances = slices.map(({ index }) => Math.abs(index - at));
    const nearest = distances.indexOf(Math.min(...distances));
    setPlace(nearest);
    return slices[nearest] ?? chosen;
  };
  const move = (event: KeyboardEvent) => {
    const last = slices.length - 1;
    const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    setPlace(Math.min(Math.max(to, 0), last));
  };
  // A click by the keyboard has no position.
  const go = (event: MouseEvent) => goTo((event.detail > 0 ? point(event) : chosen).first);
  return (
    <button
      class={trouble ? "strip trouble" : "strip"}
      aria-label={`${noun}s of ${of}`}
      onMouseMove={point}
      onKeyDown={move}
      onClick={go}
    >
      <svg viewBox={`0 0 ${charts.slices} 1`} preserveAspectRatio="none" aria-hidden="true">
        {slices.map((slice) => {
          const height = Math.max(slice.count / most, 0.12);
          return (
            <rect
              key={slice.index}
              class={slice === chosen ? "chosen" : undefined}
              x={slice.index + 0.1}
              y={trouble ? 0 : 1 - height}
              width={0.8}
              height={height}
            />
          );
        })}
      </svg>
      <span role="status">
        {count(chosen.count, noun)}. Go to {seconds(chosen.first.time)}
      </span>
    </button>
  );
}
