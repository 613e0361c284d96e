// Generated from server/studio/*_routes.cc, which say what each field means.
// Do not edit: run `ninja -C build studio_types`.

/** Each route's request, then its answer. */
export interface Routes {
  presets: [PresetsRequest, PresetsAnswer];
  plot: [PlotRequest, Plot];
  consideration: [ConsiderationEdit, ConsiderationChange];
  files: [Nothing, FilesAnswer];
  file: [FileRequest, Draft];
  check: [DraftsRequest, CheckAnswer];
  test: [DraftsRequest, TestAnswer];
  save: [DraftsRequest, SaveAnswer];
  source: [SourceRequest, SourceAnswer];
  search: [SearchRequest, SearchAnswer];
  rename: [MoveRequest, FilesAnswer];
  delete: [DeleteRequest, FilesAnswer];
  lines: [LinesRequest, LinesAnswer];
  line: [LineRequest, WrittenLine];
  cell: [CellRequest, CellAnswer];
  status: [Nothing, Status];
  extent: [MatchRef, Extent];
  hold: [MatchRef, Held];
  release: [Held, Held];
  moment: [MomentRequest, Moment];
  matchWhyNot: [MatchWhyNotRequest, WhyNotAnswer];
  reach: [Nothing, Reach];
  pack: [Nothing, Pack];
  brain: [BrainRequest, Brain];
  rules: [RulesRequest, RulesAnswer];
  rule: [RuleRequest, Rule];
  query: [QueryRequest, QueryAnswer];
  queryWhyNot: [QueryWhyNotRequest, WhyNotAnswer];
  sandbox: [SandboxRequest, SandboxAnswer];
  sandboxWhyNot: [SandboxWhyNotRequest, WhyNotAnswer];
  scenario: [ScenarioRequest, ScenarioAnswer];
  tickAt: [TickAtRequest, TickAtAnswer];
  seek: [SeekRequest, SeekAnswer];
  whatIf: [WhatIfRequest, WhatIfAnswer];
  staging: [StagingRequest, Staging];
  momentScenario: [StagingRequest, MomentScenario];
  stats: [MatchRef, StatsAnswer];
  track: [TrackRequest, TrackAnswer];
}

export interface AmountTrace {
  kind: string;
  text: string;
  value: number;
  reads: FactValue[];
}

export interface Archetype {
  name: string;
  npc: boolean;
  rank: number;
  brain: string;
  behaviors: string[];
  sheet: SheetEntry[];
  defaults: Facts;
}

export type Axis = "y" | "z";

export interface Behavior {
  name: string;
  place: Place;
  weight: number | string;
  when: string;
  targeted: boolean;
  considerations: Consideration[];
}

export interface Brain {
  start: string;
  exits: Exit[];
  states: BrainState[];
}

export interface BrainRequest {
  archetype: string;
}

export interface BrainState {
  name: string;
  place: Place;
  kind: StateKind;
  does: string[];
  fallback: string;
  exits: Exit[];
  hasOutcomes: boolean;
}

export interface Candidate {
  target: Id;
  at: Position | null;
  gates: Gate[];
  amounts: AmountTrace[];
  considerations: ConsiderationTrace[];
  score: number;
  holders: Id[];
  shortage: Shortage | null;
  chosen: boolean;
  verdict: string;
}

export interface CellAnswer {
  file: string;
  key: string;
  warnings: Diagnostic[];
  revision: string;
}

export interface CellRequest {
  key: string;
  column: string;
  seen: string;
  value: string;
}

export interface Charts {
  ticks: number;
  lastTick: number;
  from: number;
  to: number;
  slices: number;
  differs: boolean;
  findings: Finding[];
  options: OptionChart[];
  concepts: ConceptChart[];
}

export interface CheckAnswer {
  diagnostics: Diagnostic[];
  repeats: Diagnostic[];
}

export interface ConceptChart {
  figures: ConceptStats;
  busy: number;
  unmatched: number;
  spoken: Slice[];
  dropped: Slice[];
}

export interface ConceptStats {
  concept: string;
  asked: number;
  spoken: number;
  dropped: number;
}

export interface Consideration {
  input: string;
  bounds: [number | string, number | string] | null;
  low: number;
  high: number;
  wrap: boolean;
  curve: Curve;
}

export interface ConsiderationChange {
  file: string;
  line: number;
  text: string;
  was: string;
  revision: string;
  warnings: Diagnostic[];
}

export interface ConsiderationEdit {
  behavior: string;
  input: string;
  shape: Shape;
  seen?: SeenConsideration | null;
  remove?: boolean | null;
  save?: boolean | null;
}

export interface ConsiderationTrace {
  text: string;
  input: number | null;
  output: number;
  range: [number, number] | null;
}

export interface Criterion {
  name: string;
  test: string;
  required: boolean;
  key: string;
  example: Value;
  depth: number;
}

export interface CriterionTrace {
  name: string;
  test: string;
  seen: Value;
  required: boolean;
  matches: boolean;
  points: number;
  reads: FactValue[];
}

export interface Crowd {
  entities: Entity[];
  total: number;
}

export interface Curve {
  type: CurveType;
  slope: number;
  exponent: number;
  xshift: number;
  yshift: number;
}

export type CurveType = "linear" | "polynomial" | "logistic" | "logit" | "normal" | "sine";

export interface Declined {
  id: Id;
  reason: string;
}

export interface DeleteRequest {
  path: string;
  version: string;
}

export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  level: Level;
  message: string;
}

export interface Difference {
  tick: number;
  time: number;
  id: Id;
  was: string;
  wouldBe: string;
}

export type Direction = "rising" | "falling" | "fluctuating" | "flat";

export interface Draft {
  path: string;
  text: string;
  version: string;
}

export interface DraftsRequest {
  drafts: SentDraft[];
}

export interface EditedFile {
  path: string;
  text: string;
}

export interface Entity {
  id: Id;
  archetype: string;
  group: string;
  x: number;
  y: number;
  alive: boolean;
  state: string;
  option: string;
  target: Id;
  at: Position | null;
  leader: Id;
}

export interface Exit {
  go: string;
  when: string;
}

export interface Explanation {
  id: Id;
  time: number;
  exists: boolean;
  archetype: string;
  summary: string;
  path: StateTrace[];
  exits: Gate[];
  options: OptionTrace[];
  step: Step | null;
  joint: Joint | null;
  queries: QueryTrace[];
  order: Order | null;
  lines: Line[];
}

export interface Extent {
  run: Id;
  standing: Standing;
  first: number;
  last: number;
  firstTime: number;
  lastTime: number;
  outrun: boolean;
}

export interface Fact {
  name: string;
  world: boolean;
  type: FactType;
  sent: boolean;
  settable: boolean;
  builtIn: boolean;
  low: number | null;
  high: number | null;
  initial: Value;
  values: string[];
}

export type FactType = "number" | "bool" | "symbol" | "entity" | "entities" | "position";

export interface FactValue {
  id: Id;
  name: string;
  value: Value;
}

export type Facts = Record<string, Value>;

export interface FileRequest {
  path: string;
}

export interface FilesAnswer {
  paths: string[];
  stamp: string;
}

export interface Finding {
  kind: FindingKind;
  text: string;
  moment: MatchMoment;
  why_not: string;
}

export type FindingKind = "dithering" | "never_ran" | "idle" | "failing" | "dropped" | "repeated";

export interface FoundLine {
  place: Place;
  text: string;
}

export interface Gate {
  kind: string;
  text: string;
  holds: boolean;
  reads: FactValue[];
  verdict: string;
}

export interface Graph {
  of: Plotted;
  ticks: number[];
  times: number[];
  series: Series[];
  names: string[];
}

export interface Held {
  run: Id;
}

export type Id = string;

export interface Joint {
  leader: Id;
  option: string;
  partners: Partner[];
}

export type Level = "error" | "warning";

export interface Line {
  id: Id;
  line: number;
  concept: string;
  rule: string;
  type: string;
  text: string;
  key: string;
  cuts: number;
}

export interface LineCounts {
  all: number;
  untranslated: number;
  outdated: number;
}

export type LineFilter = "all" | "untranslated" | "outdated";

export interface LineRequest {
  key: string;
}

export interface LinesAnswer {
  lines: ListedLine[];
  languages: string[];
  page: number;
  counts: LineCounts;
}

export interface LinesRequest {
  search: string;
  language: string;
  filter: LineFilter;
  from: number;
}

export interface ListedLine {
  key: string;
  text: string;
  note: string;
  translation: string;
  untranslated: boolean;
  outdated: boolean;
}

export interface ListedMatch {
  name: string;
  recording: boolean;
  npcs: number;
  peer: string;
  caveat: string;
}

export interface ListedRule {
  index: number;
  name: string;
  concept: string;
  line: string;
  note: string;
  hits: number;
  id: RuleId;
}

export interface MatchMoment {
  recording: number;
  tick: number;
  time: number;
  id: Id;
}

export interface MatchRef {
  name: string;
  run?: Id | null;
}

export interface MatchWhyNotRequest {
  match: MatchRef;
  tick: number;
  id: Id;
  about: string;
  asked?: number | null;
}

export interface Moment {
  run: Id;
  tick: number;
  time: number;
  pack: MomentPack;
  map: Crowd;
  found: Crowd | null;
  explanation: Explanation | null;
  differs: boolean;
}

export interface MomentArchetype {
  name: string;
  npc: boolean;
}

export interface MomentPack {
  revision: string;
  yIsUp: boolean;
  archetypes: MomentArchetype[];
  options: string[];
}

export interface MomentRequest {
  match: MatchRef;
  tick?: number | null;
  id?: Id | null;
  search: string;
}

export interface MomentScenario {
  text: string;
  whole: boolean;
}

export interface MoveRequest {
  path: string;
  version: string;
  to: string;
}

export type Nothing = Record<string, never>;

export interface Odds {
  seeds: number;
  orders: Share[];
  rules: Share[];
}

export interface OptionChart {
  figures: OptionStats;
  starts: Slice[];
  flips: Slice[];
}

export type OptionKind = "behavior" | "tactic";

export interface OptionStats {
  archetype: string;
  option: string;
  starts: number;
  share: number;
  median_seconds: number;
  flips: number;
}

export interface OptionTrace {
  name: string;
  kind: OptionKind;
  priority: number;
  chosen: boolean;
  committed: boolean;
  verdict: string;
  candidates: Candidate[];
  left_out: number;
  share: number | null;
}

export interface Order {
  id: Id;
  order: number;
  state: string;
  option: string;
  job: string;
  modifier: string;
  target: Id;
  at: Position | null;
  score: number;
  params: Facts;
}

export type Pace = "even" | "slow-then-fast" | "fast-then-slow" | "steep-middle" | "steep-ends" | "dynamic";

export interface Pack {
  revision: string;
  ground: Axis;
  facts: Fact[];
  relations: Relation[];
  archetypes: Archetype[];
  behaviors: Behavior[];
  tactics: Tactic[];
  concepts: string[];
}

export interface Partner {
  id: Id;
  role: number;
  option: string;
  target: Id;
  at: Position | null;
}

export interface Place {
  file: string;
  line: number;
  column: number;
  revision: string;
}

export interface PlacedEntity {
  archetype: string;
  group: string;
  facts: Facts;
}

export interface Plot {
  inputs: number[];
  outputs: number[];
  preset: string;
  marks: PlotMark[];
}

export interface PlotMark {
  input: number;
  at: number;
  output: number;
}

export interface PlotRequest {
  shape: Shape;
  marks: number[];
}

export type Plotted = "scores" | "facts";

export type Position = [x: number, y: number, z: number];

export interface Preset {
  name: string;
  description: string;
  curve: Curve;
  samples: number[];
}

export interface PresetsAnswer {
  presets: Preset[];
  paces: Pace[];
}

export interface PresetsRequest {
  direction?: Direction | null;
  pace?: Pace | null;
}

export interface QueryAnswer {
  explanation: Explanation;
  notices: string[];
}

export interface QueryRequest {
  facts: Facts;
}

export interface QueryTrace {
  concept: string;
  verdict: string;
  rules: RuleTrace[];
  waited: number;
  waits: boolean;
  cuts: number;
}

export interface QueryWhyNotRequest {
  facts: Facts;
  about: string;
}

export interface Reach {
  revision: string;
  games: number;
  waiting: number;
  refused: number;
}

export interface Relation {
  name: string;
  place: Place;
  type: FactType;
  low: number | null;
  high: number | null;
  initial: string;
  each: string;
  is: string;
  perSecond: string;
  forget: number | null;
  keep: number;
  shared: boolean;
}

export interface Rule {
  name: string;
  place: Place;
  concept: string;
  criteria: Criterion[];
  lines: RuleLine[];
}

export interface RuleCounts {
  all: number;
  hit: number;
  never: number;
}

export type RuleFilter = "all" | "hit" | "never";

export interface RuleId {
  name: string;
  concept: string;
  nth: number;
}

export interface RuleLine {
  type: string;
  text: string;
  key: string;
  note: string;
  then: string;
  found: boolean;
}

export interface RuleRequest {
  id?: RuleId | null;
  index?: number | null;
  search: string;
}

export interface RuleTrace {
  name: string;
  score: number;
  chosen: boolean;
  verdict: string;
  criteria: CriterionTrace[];
  share: number | null;
}

export interface RulesAnswer {
  rules: ListedRule[];
  page: number;
  counts: RuleCounts;
}

export interface RulesRequest {
  search: string;
  filter: RuleFilter;
  from: number;
}

export interface SandboxAnswer {
  explanation: Explanation;
  timeline: TimelineEntry[];
  notices: string[];
  odds: Odds | null;
}

export interface SandboxRequest {
  situation: Situation;
  odds?: boolean | null;
}

export interface SandboxWhyNotRequest {
  situation: Situation;
  about: string;
}

export interface SaveAnswer {
  versions: Record<string, string>;
  revision: string | null;
}

export interface ScenarioAnswer {
  text: string;
}

export interface ScenarioFailure {
  place: Place;
  message: string;
  explanation: string;
}

export interface ScenarioRequest {
  situation: Situation;
  name: string;
}

export interface ScenarioResult {
  name: string;
  ran: boolean;
  failures: ScenarioFailure[];
}

export interface SceneStart {
  moment: string;
  ids: Id[];
  facts: Facts[];
}

export interface SearchAnswer {
  matches: FoundLine[];
  total: number;
}

export interface SearchRequest {
  search: string;
  drafts: SentDraft[];
}

export interface SeekAnswer {
  found: Sighting | null;
  reached: number | null;
}

export interface SeekRequest {
  match: MatchRef;
  tick: number;
  name: string;
  id?: Id | null;
  backward: boolean;
}

export interface SeenConsideration {
  index: number;
  shape: Shape;
}

export interface SentDraft {
  path: string;
  text?: string | null;
  version: string;
}

export interface Series {
  name: string;
  values: (number | null)[];
}

export interface Shape {
  low: number;
  high: number;
  wrap: boolean;
  curve: Curve;
}

export interface Share {
  name: string;
  share: number;
}

export interface SheetEntry {
  tactic: string;
  weight: number | string;
  share: number | null;
  place: Place;
  writer: string;
}

export interface Shortage {
  role: number;
  option: string;
  least: number;
  declined: Declined[];
  left_out: number;
}

export interface Sighting {
  tick: number;
  id: Id;
}

export interface Situation {
  entities: PlacedEntity[];
  world: Facts;
  ticks: number;
  seed: number;
  concept: string;
  event: Facts;
  changes?: FactValue[] | null;
  start?: SceneStart | null;
}

export interface Slice {
  index: number;
  count: number;
  first: MatchMoment;
}

export interface SourceAnswer {
  text: string;
}

export interface SourceRequest {
  path: string;
  revision: string;
}

export interface Staging {
  entities: PlacedEntity[];
  world: Facts;
  ticks: number;
  seed: number;
  concept: string;
  event: Facts;
  start: SceneStart | null;
  same: boolean;
  summary: string;
  leftOut: number;
}

export interface StagingRequest {
  match: MatchRef;
  tick: number;
  id: Id;
  name: string;
}

export type Standing = "newest" | "superseded" | "ended";

export type StateKind = "resting" | "decision" | "entry";

export interface StateTrace {
  name: string;
  because: string;
}

export interface StatsAnswer {
  done: number;
  charts: Charts | null;
}

export interface Status {
  name: string;
  revision: string;
  editable: boolean;
  errors: Diagnostic[];
  matches: ListedMatch[];
}

export interface Step {
  number: number;
  count: number;
  job: string;
  target: Id;
  at: Position | null;
  gates: Gate[];
  seconds_left: number | null;
}

export interface Tactic {
  name: string;
  place: Place;
  rank: number;
}

export interface TestAnswer {
  scenarios: ScenarioResult[];
}

export interface TickAtAnswer {
  tick: number;
}

export interface TickAtRequest {
  match: MatchRef;
  time: number;
}

export interface TimelineEntry {
  tick: number;
  time: number;
  state: string;
  option: string;
  out: string;
  order: Order | null;
  step: Step | null;
  joint: Joint | null;
  lines: Line[];
}

export interface TrackAnswer {
  id: Id;
  complete: boolean;
  from: number;
  to: number;
  timeline: TimelineEntry[];
  archetypes: Record<string, string>;
  asked: number | null;
  speech: Explanation | null;
  graph: Graph | null;
}

export interface TrackRequest {
  match: MatchRef;
  id: Id;
  tick: number;
  from: number;
  to: number;
  plot?: Plotted | null;
  names?: string[] | null;
}

export interface Translation {
  language: string;
  text: string;
  audio: string;
  madeFrom: string;
}

export type Value = null | boolean | number | string | (number | Id)[];

export interface WhatIfAnswer {
  from: number;
  to: number;
  complete: boolean;
  otherPack: boolean;
  difference: Difference | null;
}

export interface WhatIfRequest {
  match: MatchRef;
  drafts: EditedFile[];
}

export interface WhyNot {
  name: string;
  won: boolean;
  reason: string;
  change: FactValue | null;
  was: Value;
  share: number | null;
}

export interface WhyNotAnswer {
  time: number;
  whyNot: WhyNot;
}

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
  translations: Translation[];
}
