// What the server answers under /studio/. See server/studio/routes.h.

/** Of an entity or a session. "0" is nobody. */
export type Id = string;
export type Value = null | boolean | number | string | (number | Id)[];
export type Position = [x: number, y: number, z: number];
/** A number, or the expression that stands for one. */
export type Amount = number | string;
export type AmountRange = [low: Amount, high: Amount];
export type Facts = Record<string, Value>;

export interface Place {
  file: string;
  line: number;
}

export interface Diagnostic extends Place {
  /** In bytes, from 1. */
  column: number;
  level: "error" | "warning";
  message: string;
}

export interface Status {
  name: string;
  revision: string;
  editable: boolean;
  errors: Diagnostic[];
  sessions: { number: Id; peer: string; npcs: number; time: number }[];
}

export interface Fact {
  name: string;
  world: boolean;
  type: "number" | "bool" | "symbol" | "entity" | "entities" | "position";
  /** By the game, rather than worked out by the pack. */
  sent: boolean;
  builtIn: boolean;
  low: number | null;
  high: number | null;
  initial: Value;
  values: string[];
}

/** Its texts are expressions, and empty where it has none. */
export interface Relation extends Pick<Fact, "name" | "type" | "low" | "high"> {
  place: Place;
  initial: string;
  each: string;
  is: string;
  perSecond: string;
  forget: number | null;
  keep: number;
  shared: boolean;
}

export interface Archetype {
  name: string;
  npc: boolean;
  rank: number;
  brain: string;
  behaviors: string[];
  /** There are no shares where a weight is an expression. */
  sheet: { tactic: string; weight: Amount; share: number | null; place: Place }[];
  defaults: Facts;
}

export interface Curve {
  type: string;
  slope: number;
  exponent: number;
  xshift: number;
  yshift: number;
}

/** How a consideration turns its input into a score. */
export interface Shape {
  low: number;
  high: number;
  wrap: boolean;
  curve: Curve;
}

export interface Consideration extends Shape {
  input: string;
  /** If either is an expression. The shape then takes the input's share of them, from 0 to 1. */
  bounds: AmountRange | null;
}

export interface Behavior {
  name: string;
  place: Place;
  weight: Amount;
  when: string;
  targeted: boolean;
  considerations: Consideration[];
}

export interface Pack {
  revision: string;
  /** The axis that lies on the ground beside x. */
  ground: "y" | "z";
  facts: Fact[];
  relations: Relation[];
  archetypes: Archetype[];
  behaviors: Behavior[];
  tactics: { name: string; place: Place; rank: number }[];
  concepts: string[];
}

export interface Exit {
  go: string;
  when: string;
}

export interface Brain {
  start: string;
  exits: Exit[];
  states: {
    name: string;
    place: Place;
    kind: "resting" | "decision" | "entry";
    does: string[];
    exits: Exit[];
  }[];
}

export interface FactValue {
  id: Id;
  name: string;
  value: Value;
}

export interface Gate {
  kind: string;
  text: string;
  holds: boolean;
  reads: FactValue[];
  /** Why it was not taken although it holds, or when it held. */
  verdict: string;
}

/** An entity, a place or neither. */
export interface Aim {
  target: Id;
  at: Position | null;
}

export interface Step extends Aim {
  number: number;
  count: number;
  job: string;
  gates: Gate[];
  seconds_left: number | null;
}

export interface Joint {
  leader: Id;
  option: string;
  partners: (Aim & { id: Id; role: number; option: string })[];
}

export interface Candidate extends Aim {
  gates: Gate[];
  amounts: { kind: string; text: string; value: number; reads: FactValue[] }[];
  considerations: {
    text: string;
    input: number | null;
    output: number;
    /** Where a bound is an expression. */
    range: [number, number] | null;
  }[];
  /** The role that it could not fill. */
  shortage: { role: number; declined: { id: Id; reason: string }[]; left_out: number } | null;
  score: number;
  chosen: boolean;
  verdict: string;
}

export interface OptionTrace {
  name: string;
  kind: "behavior" | "tactic";
  priority: number;
  chosen: boolean;
  /** It is running to its end, or a leader gave it, so it was not weighed. */
  committed: boolean;
  verdict: string;
  candidates: Candidate[];
  /** Of the draw, if it took part in one. */
  share: number | null;
}

export interface RuleTrace {
  name: string;
  score: number;
  chosen: boolean;
  verdict: string;
  criteria: {
    test: string;
    seen: Value;
    required: boolean;
    matches: boolean;
    points: number;
    reads: FactValue[];
  }[];
}

export interface Order extends Aim {
  option: string;
  job: string;
  modifier: string;
}

export interface Line {
  concept: string;
  rule: string;
  text: string;
}

export interface Explanation {
  id: Id;
  time: number;
  exists: boolean;
  archetype: string;
  summary: string;
  path: { name: string; because: string }[];
  exits: Gate[];
  options: OptionTrace[];
  step: Step | null;
  joint: Joint | null;
  queries: { concept: string; verdict: string; waited: number; cuts: number; rules: RuleTrace[] }[];
  order: Order | null;
  lines: Line[];
}

export interface TimelineEntry {
  time: number;
  state: string;
  order: Order | null;
  step: Step | null;
  joint: Joint | null;
  lines: Line[];
}

export interface WhyNotAnswer {
  time: number;
  whyNot: {
    name: string;
    won: boolean;
    reason: string;
    change: FactValue | null;
    was: Value;
    share: number | null;
  };
}

export interface Entity extends Aim {
  id: Id;
  archetype: string;
  group: string;
  x: number;
  /** Along the pack's `ground`. */
  y: number;
  alive: boolean;
  state: string;
  option: string;
  /** Of the joint action that it has a part in. */
  leader: Id;
}

/** Entities count from 1, and the first is the subject. */
export interface Situation {
  entities: { archetype: string; group: string; facts: Facts }[];
  world: Facts;
  /** Tenths of a second that pass before the concept is raised. */
  ticks: number;
  seed: number;
  concept: string;
  event: Facts;
}

export interface Share {
  name: string;
  share: number;
}

export interface Draft {
  path: string;
  text: string;
  /** Of the file that it was made from; empty for a new one. */
  version: string;
}

export interface Rule {
  name: string;
  place: Place;
  concept: string;
  criteria: { name: string; test: string; required: boolean; key: string; example: Value }[];
  lines: { type: string; text: string; key: string; note: string; then: string }[];
}

export type RuleFilter = "all" | "hit" | "never";

export type LineFilter = "all" | "untranslated" | "outdated";

export interface WrittenLine {
  key: string;
  text: string;
  note: string;
  type: string;
  audio: string;
  seconds: number | null;
  rule: string;
  concept: string;
  when: string;
  place: Place;
  inSheet: boolean;
  /** One for each language. `madeFrom` is the original's old text, if that has changed. */
  translations: { language: string; text: string; audio: string; madeFrom: string }[];
}

export interface Plot {
  inputs: number[];
  outputs: number[];
  preset: string;
  marks: { input: number; at: number; output: number }[];
}

export interface ConsiderationEdit {
  behavior: string;
  input: string;
  shape: Shape;
  /** The one to change, as the page last saw it. Without it, one is added. */
  seen?: { index: number; shape: Shape };
  save?: boolean;
}

type Nothing = Record<string, never>;

/** Each route's request, then its answer. */
export interface Routes {
  status: [Nothing, Status];
  entities: [{ session: Id; search: string; around?: Id }, { entities: Entity[]; total: number }];
  watch: [
    { session: Id; id: Id },
    { timeline: TimelineEntry[]; explanation: Explanation | null; lastQuery: Explanation | null },
  ];
  liveWhyNot: [{ session: Id; id: Id; about: string }, WhyNotAnswer];
  sandbox: [
    { situation: Situation; odds?: boolean },
    {
      explanation: Explanation;
      timeline: TimelineEntry[];
      notices: string[];
      odds: { seeds: number; orders: Share[]; rules: Share[] } | null;
    },
  ];
  sandboxWhyNot: [{ situation: Situation; about: string }, WhyNotAnswer];
  scenario: [{ situation: Situation; name: string }, { text: string }];
  pack: [Nothing, Pack];
  brain: [{ archetype: string }, Brain];
  query: [{ facts: Facts }, { explanation: Explanation; notices: string[] }];
  queryWhyNot: [{ facts: Facts; about: string }, WhyNotAnswer];
  rules: [
    { search: string; filter: RuleFilter; from: number },
    {
      rules: { index: number; name: string; concept: string; line: string; hits: number }[];
      page: number;
      counts: Record<RuleFilter, number>;
    },
  ];
  rule: [{ index: number }, Rule];
  lines: [
    { search: string; language: string; filter: LineFilter; from: number },
    {
      lines: {
        key: string;
        text: string;
        note: string;
        translation: string;
        untranslated: boolean;
        outdated: boolean;
      }[];
      languages: string[];
      page: number;
      counts: Record<LineFilter, number>;
    },
  ];
  line: [{ key: string }, WrittenLine];
  /** Saves one cell of a sheet. The answer's `key` is the line's from now on. */
  cell: [
    { key: string; column: string; seen: string; value: string },
    { file: string; key: string; warnings: Diagnostic[] },
  ];
  presets: [
    { direction: string | null; pace: string | null },
    {
      presets: { name: string; description: string; curve: Curve; samples: number[] }[];
      paces: string[];
    },
  ];
  plot: [{ shape: Shape; marks: number[] }, Plot];
  /** `warnings` are those that the edit adds. */
  consideration: [
    ConsiderationEdit,
    Place & { text: string; revision: string; warnings: Diagnostic[] },
  ];
  /** `stamp` changes when any of them does. */
  files: [Nothing, { paths: string[]; stamp: string }];
  file: [{ path: string }, Draft];
  check: [{ drafts: Draft[] }, { diagnostics: Diagnostic[] }];
  test: [
    { drafts: Draft[] },
    {
      scenarios: {
        name: string;
        ran: boolean;
        failures: { place: Place; message: string; explanation: string }[];
      }[];
    },
  ];
  /** `revision` is null if no file was one that games use. */
  save: [{ drafts: Draft[] }, { versions: Record<string, string>; revision: string | null }];
}
