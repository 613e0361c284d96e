interface PagerProps {
  /** The index of the first that is shown. */
  from: number;
  shown: number;
  total: number;
  page: number;
  /** What to say if none is shown. */
  none: string;
  onTurn: (from: number) => void;
}

/** Below a list that shows one page at a time. */
export function Pager({ from, shown, total, page, none, onTurn }: PagerProps) {
  return (
    <div class="toolbar">
      <span class="grow hint" role="status">
        {shown ? `${from + 1} to ${from + shown} of ${total.toLocaleString("en")}` : none}
      </span>
      <button disabled={from === 0} onClick={() => onTurn(from - page)}>
        Previous
      </button>
      <button disabled={from + page >= total} onClick={() => onTurn(from + page)}>
        Next
      </button>
    </div>
  );
}
