import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

const MOVES: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

interface ListProps<T, K> {
  label: string;
  items: T[];
  keyOf: (item: T) => K;
  chosen: K | undefined;
  onChoose: (key: K) => void;
  children: (item: T) => ComponentChildren;
}

/** One stop for Tab; the arrow keys choose within it. */
export function List<T, K extends string | number>(props: ListProps<T, K>) {
  const { label, items, keyOf, chosen, onChoose, children } = props;
  const id = useId();
  const list = useRef<HTMLUListElement>(null);
  const at = items.findIndex((item) => keyOf(item) === chosen);
  useEffect(() => {
    list.current?.children[at]?.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  const move = (event: KeyboardEvent) => {
    const by = MOVES[event.key];
    if (by === undefined) return;
    event.preventDefault();
    const item = items[Math.max(0, Math.min(items.length - 1, at + by))];
    if (item !== undefined) onChoose(keyOf(item));
  };
  return (
    <ul
      ref={list}
      class="list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={at < 0 ? undefined : `${id}-${at}`}
      onKeyDown={move}
    >
      {items.map((item, index) => (
        <li
          key={keyOf(item)}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === at}
          onClick={() => onChoose(keyOf(item))}
        >
          {children(item)}
        </li>
      ))}
    </ul>
  );
}
