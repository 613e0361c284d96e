import type { Aim, Id, Joint, Order, Step, Value } from "./routes";

export type NameOf = (id: Id) => string;

/** Short enough to read at a glance; a small score does not round to nothing. */
export function figure(number: number): string {
  return String(Math.abs(number) >= 100 ? Math.round(number) : Number(number.toPrecision(3)));
}

export function percent(share: number): string {
  return share > 0 && share < 0.01 ? "<1%" : `${Math.round(share * 100)}%`;
}

export function seconds(time: number): string {
  return `${time.toFixed(1)} s`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function valueText(value: Value): string {
  if (value === null || value === "") return "nothing";
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  if (typeof value !== "number") return String(value);
  return Math.abs(value) < 1 ? figure(value) : String(Number(value.toFixed(3)));
}

/** Empty if it is aimed at nothing. */
export function aimText({ target, at }: Aim, nameOf: NameOf): string {
  if (at) return ` → [${at.map(figure).join(", ")}]`;
  return target === "0" ? "" : ` → ${nameOf(target)}`;
}

export function orderText(order: Order, step: Step | null, nameOf: NameOf): string {
  if (!order.job) return "stop";
  const progress = step && step.count > 1 ? ` ${step.number}/${step.count}: ${step.job}` : "";
  const modifier = order.modifier && ` + ${order.modifier}`;
  return (order.option || order.job) + progress + modifier + aimText(order, nameOf);
}

/** Whom `self` acts with. */
export function jointText({ leader, option, partners }: Joint, self: Id, nameOf: NameOf): string {
  if (leader !== self) return `in ${option}, led by ${nameOf(leader)}`;
  if (partners.length > 4) return `with ${count(partners.length, "partner")}`;
  return partners.length > 0 ? `with ${partners.map(({ id }) => nameOf(id)).join(", ")}` : "alone";
}

/** The server's messages start in lower case, to fit into a line of a log. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
