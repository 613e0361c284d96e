import type { Facts, Value } from "../routes";

function readValue(text: string): Value {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^(["']).*\1$/.test(text)) return text.slice(1, -1);
  const parts = /^\[(.*)\]$/.exec(text)?.[1]?.split(",");
  const axes = parts?.map((part) => readValue(part.trim()));
  if (axes?.length === 3 && axes.every((axis) => typeof axis === "number")) return axes;
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : text;
}

/** Reads one `name: value` a line, and gives back the lines that are not that. */
export function readFactLines(text: string): { facts: Facts; unread: string[] } {
  const facts: [string, Value][] = [];
  const unread = [];
  for (const line of text.split("\n").map((each) => each.trim())) {
    const [, name, value] = /^([^:=]+)[:=](.*)$/.exec(line) ?? [];
    if (name) facts.push([name.trim(), readValue((value ?? "").trim())]);
    else if (line) unread.push(line);
  }
  return { facts: Object.fromEntries(facts), unread };
}

export function writeFactLines(facts: Facts): string {
  const write = (value: Value) => {
    if (Array.isArray(value)) return `[${value.join(", ")}]`;
    return typeof value === "string" && readValue(value) !== value ? `"${value}"` : String(value);
  };
  return Object.entries(facts)
    .map(([name, value]) => `${name}: ${write(value)}`)
    .join("\n");
}

interface FactLinesProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

export function FactLines({ label, text, onChange }: FactLinesProps) {
  const [unread] = readFactLines(text).unread;
  return (
    <label class="field">
      {label}
      <textarea
        rows={Math.min(8, text.split("\n").length + 1)}
        spellcheck={false}
        placeholder="name: value"
        value={text}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {unread && <small>“{unread}” is left out: write name: value.</small>}
    </label>
  );
}
