import {
  type EdgeLabel,
  Graph,
  type GraphLabel,
  layout,
  type NodeLabel,
  type Point,
} from "@dagrejs/dagre";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { PlaceLink, Problem } from "../parts/basics";
import type { Archetype, BrainState, Exit } from "../routes";
import { useAnswer } from "../server";
import { sameName } from "../words";

const MOST_STATES = 150;
const HEIGHT = 42;
const WIDEST_TEXT = 220;
/** Below this its text is too small to read, so it scrolls instead. */
const LEAST_SCALE = 0.8;

/** No state can be called this. It stands for the brain's own exits. */
const ANY = "\0any";

type State = Pick<BrainState, "name" | "does" | "exits"> &
  Partial<Pick<BrainState, "place" | "fallback" | "hasOutcomes">> & { kind: string };

const keyOf = (name: string) => `state ${name.toLowerCase()}`;
const titleOf = ({ name }: State) => (name === ANY ? "any state" : name);

function captionOf({ kind, does }: State): string {
  if (kind !== "resting") return { decision: "decides", entry: "enters the arena" }[kind] ?? "";
  return does.length > 1 ? `${does[0] ?? ""} and ${does.length - 1} more` : does.join("");
}

const pen = document.createElement("canvas").getContext("2d");

/** `text` as it fits into a box, and how wide that is. The fonts are those of views.css. */
function fitted(text: string, font: string): { text: string; width: number } {
  if (pen) pen.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  const widthOf = (shown: string) => pen?.measureText(shown).width ?? 0;
  // Long names tend to differ at their ends, so the middle goes.
  const letters = Array.from(text);
  for (let half = Math.min(30, letters.length >> 1); widthOf(text) > WIDEST_TEXT; --half)
    text = `${letters.slice(0, half).join("")}…${letters.slice(letters.length - half).join("")}`;
  return { text, width: widthOf(text) };
}

function labelsOf(state: State, start: string) {
  return {
    title: fitted((state.name === start ? "▸ " : "") + titleOf(state), "600 14px"),
    caption: fitted(captionOf(state), "11px"),
  };
}

function arrange(states: State[], start: string, rankdir: "TB" | "LR") {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({
    rankdir,
    nodesep: rankdir === "TB" ? 36 : 14,
    ranksep: 38,
    edgesep: 16,
    marginx: 12,
    marginy: 12,
  });
  for (const state of states) {
    const { title, caption } = labelsOf(state, start);
    const width = Math.max(title.width, caption.width, 56) + 28;
    graph.setNode(keyOf(state.name), { width, height: HEIGHT });
  }
  for (const { name, exits } of states) {
    for (const { go } of exits) {
      if (!sameName(go, name)) graph.setEdge(keyOf(name), keyOf(go), {});
    }
  }
  layout(graph);
  return graph;
}

/** From the top down, unless many branches side by side make that much the wider. */
function narrowest(states: State[], start: string) {
  const down = arrange(states, start, "TB");
  const width = down.graph().width ?? 0;
  if (width < 1000) return down;
  const across = arrange(states, start, "LR");
  return (across.graph().width ?? 0) * 1.5 < width ? across : down;
}

/** Through the ends, and rounded at each point between. */
function pathThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x} ${y}`;
      return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    })
    .join(" ");
}

interface DiagramProps {
  states: State[];
  start: string;
  chosen?: State;
  onChoose: (name: string) => void;
}

function Diagram({ states, start, chosen, onChoose }: DiagramProps) {
  const graph = useMemo(() => narrowest(states, start), [states, start]);
  const picture = useRef<SVGSVGElement>(null);
  useEffect(() => {
    picture.current
      ?.querySelector(".state.chosen")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen?.name]);
  // The layout's own size leaves out edges that swing wide.
  const bends = graph.edges().flatMap((edge) => graph.edge(edge).points ?? []);
  const [xs, ys] = [bends.map(({ x }) => x), bends.map(({ y }) => y)];
  const [left, top] = [Math.min(0, ...xs) - 4, Math.min(0, ...ys) - 4];
  const width = Math.max(graph.graph().width ?? 0, ...xs) + 24 - left;
  const height = Math.max(graph.graph().height ?? 0, ...ys) + 4 - top;
  return (
    <svg
      ref={picture}
      class="brain"
      viewBox={`${left} ${top} ${width} ${height}`}
      role="group"
      aria-label="Diagram"
      style={{
        maxWidth: `${width * 1.2}px`,
        minHeight: `${height * LEAST_SCALE}px`,
        minWidth: `${width * LEAST_SCALE}px`,
      }}
    >
      <marker
        id="arrow"
        viewBox="0 0 8 8"
        refX="8"
        refY="4"
        markerWidth="9"
        markerHeight="9"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" fill="context-stroke" />
      </marker>
      {graph.edges().map((edge) => (
        <path
          key={`${edge.v} ${edge.w}`}
          class={chosen && edge.v === keyOf(chosen.name) ? "exit chosen" : "exit"}
          d={pathThrough(graph.edge(edge).points ?? [])}
          marker-end="url(#arrow)"
        />
      ))}
      {states.map((state) => {
        const { x = 0, y = 0, width: across } = graph.node(keyOf(state.name));
        const { title, caption } = labelsOf(state, start);
        return (
          <g
            key={state.name}
            class={`state ${state.kind}${state === chosen ? " chosen" : ""}`}
            transform={`translate(${x} ${y})`}
            tabindex={0}
            role="button"
            aria-label={titleOf(state)}
            onFocus={() => onChoose(state.name)}
            onClick={() => onChoose(state.name)}
          >
            {state.exits.some(({ go }) => sameName(go, state.name)) && (
              <path
                class={state === chosen ? "exit chosen" : "exit"}
                d={`M${across / 2} -10c30 -10 30 30 0 20`}
                marker-end="url(#arrow)"
              />
            )}
            <rect
              x={-across / 2}
              y={-HEIGHT / 2}
              width={across}
              height={HEIGHT}
              rx={state.kind === "decision" ? HEIGHT / 2 : 6}
            />
            <text y={state.kind === "any" ? 4 : -2}>{title.text} </text>
            <text class="caption" y={13}>
              {caption.text}{" "}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

function Doings({ kind, does, fallback }: State) {
  if (kind === "decision") return <p>Passes on at once, within the same tick.</p>;
  if (does.length === 0) return null;
  return (
    <p>
      {does.length > 1 || does[0] === "its sheet" ? "Chooses among" : "Does"}{" "}
      {does.map((each) => (each === "its sheet" ? "the tactics of its sheet" : each)).join(", ")}.
      {fallback && ` With no option eligible, it does the job ${fallback}.`}
    </p>
  );
}

interface ExitsProps {
  state: State;
  ofBrain: Exit[];
  onFollow: (name: string) => void;
}

/** In the order in which the engine tries them. */
function Exits({ state, ofBrain, onFollow }: ExitsProps) {
  // A decision is passed through, and "any state" has the brain's as its own.
  const first = state.kind === "decision" || state.name === ANY ? [] : ofBrain;
  const exits = [...first, ...state.exits];
  const conditional = state.exits.some(({ when }) => when !== "done" && when !== "failed");
  return (
    <>
      <h3>{exits.length > 0 ? "Takes the first exit that applies" : "It has no exits"}</h3>
      <ol class="exits">
        {exits.map(({ when, go }, index) => (
          <li key={index}>
            <code>{when}</code>
            {index < first.length && <small>in every state</small>}
            {index < first.length && sameName(go, state.name) ? (
              <span>stays here</span>
            ) : (
              <button class="link" onClick={() => onFollow(go)}>
                → {go}
              </button>
            )}
          </li>
        ))}
      </ol>
      {state.hasOutcomes && conditional && (
        <p class="hint">
          An exit that holds by an event or by <code>changed</code> comes before <code>done</code>{" "}
          and <code>failed</code>.
        </p>
      )}
    </>
  );
}

export function BrainView({ archetype }: { archetype: Archetype }) {
  const { data: brain, error } = useAnswer("brain", { archetype: archetype.name });
  const [name, setName] = useState<string>();
  const states = useMemo((): State[] => {
    const any = brain?.exits.length
      ? [{ name: ANY, kind: "any", does: [], exits: brain.exits }]
      : [];
    return [...(brain?.states ?? []), ...any];
  }, [brain]);
  if (!brain) return <Problem error={error} />;
  const chosen = states.find((state) => keyOf(state.name) === keyOf(name ?? brain.start));
  return (
    <div class="brain-view">
      <div class="pane padded sheet">
        <h2>
          {archetype.name} <small>has the brain {archetype.brain}</small>
        </h2>
        {states.length <= MOST_STATES ? (
          <div class="diagram-frame">
            <Diagram states={states} start={brain.start} chosen={chosen} onChoose={setName} />
          </div>
        ) : (
          <p class="hint">
            A brain of more than {MOST_STATES} states is not drawn. Follow its exits on the right.
          </p>
        )}
      </div>
      {chosen && (
        <aside class="pane inspector" aria-label="State">
          <div class="row">
            <h2 class="grow">{titleOf(chosen)}</h2>
            {chosen.place && <PlaceLink place={chosen.place} />}
          </div>
          <Doings {...chosen} />
          <Exits state={chosen} ofBrain={brain.exits} onFollow={setName} />
        </aside>
      )}
    </div>
  );
}
