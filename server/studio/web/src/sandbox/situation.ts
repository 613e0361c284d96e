import type { Facts, FactValue, Id, Pack, Situation, Value } from "../routes";
import { sameName } from "../words";

const SQUAD = "squad";

/** The subject and two allies, facing something that is no NPC if the pack has such a thing. */
export function situationFor(archetype: string, pack: Pack): Situation {
  // One with no options, such as a director, would make a poor partner.
  const ally =
    pack.archetypes.find(({ behaviors, sheet }) => behaviors.length + sheet.length > 0)?.name ??
    archetype;
  const foe = pack.archetypes.find(({ npc }) => !npc)?.name;
  const knowsEnemy = pack.facts.some(
    ({ name, type, sent, world }) => name === "enemy" && type === "entity" && sent && !world,
  );
  const aim: Facts = foe && knowsEnemy ? { enemy: 4 } : {};
  const at = (x: number, y: number) => ({ x, [pack.ground]: y });
  return {
    entities: [
      { archetype, group: SQUAD, facts: { ...at(-200, 0), ...aim } },
      { archetype: ally, group: SQUAD, facts: { ...at(-500, 300), ...aim } },
      { archetype: ally, group: SQUAD, facts: { ...at(-100, -400), ...aim } },
      ...(foe ? [{ archetype: foe, group: "", facts: at(500, 100) }] : []),
    ],
    world: {},
    ticks: 0,
    seed: 0,
    concept: "",
    event: {},
  };
}

/** Starts with whoever has the most curves to show. */
export function firstSituation(pack: Pack): Situation {
  const [richest] = pack.behaviors.toSorted(
    (a, b) => b.considerations.length - a.considerations.length,
  );
  const subject =
    pack.archetypes.find(({ behaviors }) => behaviors.includes(richest?.name ?? "")) ??
    pack.archetypes.find(({ npc }) => npc) ??
    pack.archetypes[0];
  return situationFor(subject?.name ?? "", pack);
}

/** Of the entity with that number, or of the world for zero. A match's have ids of their own. */
export function idOf({ start }: Situation, number: number): Id {
  return start?.ids[number - 1] ?? String(number);
}

type Member = Situation["entities"][number];

export function withEntity(situation: Situation, id: number, change: Partial<Member>): Situation {
  const entities = situation.entities.map((each, index) =>
    index + 1 === id ? { ...each, ...change } : each,
  );
  return { ...situation, entities };
}

/** Zero is the world. A null value gives the fact its default back. */
export function withFacts(situation: Situation, id: number, changes: Facts): Situation {
  const merge = (facts: Facts = {}) =>
    Object.fromEntries(
      Object.entries({ ...facts, ...changes }).filter(([, value]) => value !== null),
    );
  const rest = withoutChanges(situation, idOf(situation, id), Object.keys(changes));
  return id === 0
    ? { ...rest, world: merge(situation.world) }
    : withEntity(rest, id, { facts: merge(situation.entities[id - 1]?.facts) });
}

/** Takes back what was tried in the last tick, of these facts. */
export function withoutChanges(situation: Situation, id: Id, names: string[]): Situation {
  const changes = situation.changes?.filter(
    (each) => each.id !== id || !names.some((name) => sameName(name, each.name)),
  );
  return { ...situation, changes: changes?.length ? changes : undefined };
}

/**
 * Makes a change that "why not" found, in the tick that it was asked about. Made from the start,
 * it would also change all that led there.
 */
export function withChange(situation: Situation, { id, name, value }: FactValue): Situation {
  const sent = Array.isArray(value) && !situation.start ? value.map(Number) : value;
  const ofEvent = Object.keys(situation.event).some((key) =>
    sameName(key.replace(/^(world|event)\./i, ""), name),
  );
  if (situation.ticks === 0 && !situation.start && !ofEvent && sent !== null)
    return withFacts(situation, Number(id), { [name]: sent });
  const others = withoutChanges(situation, id, [name]).changes ?? [];
  return { ...situation, changes: [...others, { id, name, value: sent }] };
}

export function withAdded(situation: Situation, archetype: string, pack: Pack): Situation {
  const npc = pack.archetypes.some((each) => each.npc && each.name === archetype);
  // Along a spiral, so that none hides another.
  const turn = situation.entities.length * 2.4;
  const facts = {
    x: Math.round(450 * Math.cos(turn)),
    [pack.ground]: Math.round(450 * Math.sin(turn)),
  };
  const added = { archetype, group: npc ? SQUAD : "", facts };
  return { ...situation, entities: [...situation.entities, added] };
}

/** Those after it move up by one, and the facts that name them follow. */
export function without(situation: Situation, id: number, pack: Pack): Situation {
  const renumber = (value: Value): Value => {
    if (Array.isArray(value)) return value.flatMap((each) => (renumber(each) ?? []) as number);
    const other = Number(value);
    return other === id ? null : other - Number(other > id);
  };
  const follow = (facts: Facts, ofWorld: boolean): Facts =>
    Object.fromEntries(
      Object.entries(facts).flatMap(([name, value]) => {
        const fact = pack.facts.find((each) => each.name === name && each.world === ofWorld);
        const now = fact?.type === "entity" || fact?.type === "entities" ? renumber(value) : value;
        return now === null ? [] : [[name, now]];
      }),
    );
  const entities = situation.entities
    .toSpliced(id - 1, 1)
    .map((each) => ({ ...each, facts: follow(each.facts, false) }));
  const changes = situation.changes?.flatMap(({ id: whose, name, value }) => {
    const holder = renumber(whose) as number | null;
    const now = value === null ? null : follow({ [name]: value }, holder === 0)[name];
    return holder === null || now === undefined ? [] : [{ id: String(holder), name, value: now }];
  });
  return { ...situation, entities, world: follow(situation.world, true), changes };
}
