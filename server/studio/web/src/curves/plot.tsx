import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { useSize } from "../parts/basics";
import type { Plot } from "../routes";
import { figure } from "../words";

const LINE = "#4254d0";
const MARK = "#e0701a";
const AXIS = {
  stroke: "#5b6474",
  font: "11px system-ui, sans-serif",
  grid: { stroke: "#e9ecf2", width: 1 },
  ticks: { show: false },
};

/** As many digits as tell `number` from one that is `step` away. */
function inputText(number: number, step: number): string {
  const digits = Math.ceil(Math.log10(Math.abs(number) / step || 1)) + 2;
  return String(Number(number.toPrecision(Math.min(Math.max(digits, 1), 15))));
}

/** Round numbers, as many as there is room to write. uPlot's own end at thousandths. */
function ticksOf(low: number, high: number, pixels: number): { at: number[]; labels: string[] } {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 10));
  const tried = [1, 2, 5, 10, 20, 50].map((times) => {
    const step = unit * times;
    const first = Math.ceil(low / step - 1e-6);
    const length = Math.floor(high / step + 1e-6) - first + 1;
    const labels = Array.from({ length }, (_, index) => inputText((first + index) * step, step));
    const room = (pixels * step) / (high - low);
    return { labels, fits: labels.every((label) => Math.max(label.length * 7 + 14, 44) <= room) };
  });
  const labels = tried.find(({ fits }) => fits)?.labels ?? [];
  return { at: labels.map(Number), labels };
}

const spanOf = ({ scales: { x } }: uPlot) => [x?.min ?? 0, x?.max ?? 1] as const;
const ticksOn = (chart: uPlot) => ticksOf(...spanOf(chart), chart.width - 70);

/** The first mark is the best target's. */
function drawMarks(chart: uPlot, marks: Plot["marks"]): void {
  const { ctx: pen, bbox } = chart;
  pen.save();
  for (const [index, { at, output }] of [...marks.entries()].reverse()) {
    const x = chart.valToPos(at, "x", true);
    const y = chart.valToPos(output, "y", true);
    pen.lineWidth = 1.5 * devicePixelRatio;
    pen.strokeStyle = MARK;
    pen.fillStyle = index === 0 ? MARK : "white";
    pen.beginPath();
    if (index === 0) {
      pen.moveTo(x, bbox.top + bbox.height);
      pen.lineTo(x, y);
      pen.stroke();
      pen.beginPath();
    }
    pen.arc(x, y, (index === 0 ? 5 : 3.5) * devicePixelRatio, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
  pen.restore();
}

export function PlotView({ plot, height }: { plot?: Plot; height: number }) {
  const frame = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const marks = useRef<Plot["marks"]>([]);
  const { width } = useSize(frame);

  useEffect(() => {
    if (!frame.current) return;
    const value = (_: uPlot, number: number | null) => (number === null ? "–" : figure(number));
    const input = (drawn: uPlot, number: number | null) => {
      const [low, high] = spanOf(drawn);
      return number === null ? "–" : inputText(number, (high - low) / 10);
    };
    const made = new uPlot(
      {
        width: 1,
        height,
        pxAlign: false,
        padding: [10, 26, 0, 0],
        cursor: { y: false, drag: { x: false, y: false } },
        scales: { x: { time: false }, y: { range: [0, 1] } },
        axes: [
          {
            ...AXIS,
            size: 24,
            splits: (drawn) => ticksOn(drawn).at,
            values: (drawn) => ticksOn(drawn).labels,
          },
          { ...AXIS, size: 36, splits: [0, 0.25, 0.5, 0.75, 1] },
        ],
        series: [
          { label: "Input", value: input },
          {
            label: "Score",
            value,
            stroke: LINE,
            fill: `${LINE}14`,
            width: 2,
            points: { show: false },
          },
        ],
        hooks: { draw: [(drawn) => drawMarks(drawn, marks.current)] },
      },
      [[], []],
      frame.current,
    );
    chart.current = made;
    return () => made.destroy();
  }, []);

  useEffect(() => {
    if (!plot || width === 0) return;
    marks.current = plot.marks;
    chart.current?.setSize({ width, height });
    chart.current?.setData([plot.inputs, plot.outputs]);
  }, [plot, width, height]);

  return <div ref={frame} class="plot" role="img" aria-label="The score at each input" />;
}
