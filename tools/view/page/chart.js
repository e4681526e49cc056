// The chart around the present cycle, with an arrow for each forwarded value.
import { arrow, hex, label, svg } from './dom.js';
import { STAGES, WB } from './run.js';

const [COLUMNS, ROWS, LABELS, CELL, ROW, HEAD] = [16, 14, 232, 48, 23, 24];

/** @param {import('./run.js').Run} run @param {import('./run.js').Step} step @param {number} stage @param {number} cycle */
function cellText(run, step, stage, cycle) {
  if (cycle > step.cycle) return 'wait';
  return run.steps[step.index - 1]?.slots[stage] === step.slots[stage] ? 'stall' : STAGES[stage];
}

/** @param {import('./run.js').Run} run @param {number} now */
export function drawChart(run, now) {
  const first = Math.max(run.firstCycle, Math.min(now - 9, run.lastCycle - COLUMNS + 1));
  const cycles = Array.from(
    { length: Math.min(COLUMNS, run.lastCycle - first + 1) },
    (_, n) => first + n,
  );
  const seen = new Set(cycles.flatMap((cycle) => [...run.stepAt(cycle).slots].reverse()));
  const flights = [...seen].filter((flight) => flight !== undefined);
  const newest = flights.findLastIndex((flight) => flight.first <= run.stepAt(now).index);
  const rows = flights
    .slice(Math.max(0, Math.min(newest + 4, flights.length) - ROWS))
    .slice(0, ROWS);
  /** @param {number} cycle */
  const xOf = (cycle) => LABELS + (cycle - first) * CELL;
  /** @param {import('./run.js').Flight | undefined} flight */
  const yOf = (flight) => HEAD + rows.findIndex((row) => row === flight) * ROW;

  const picture = svg('svg', {
    viewBox: `0 0 1002 ${HEAD + ROWS * ROW + 2}`,
    role: 'img',
    'aria-label': 'The pipeline chart',
  });
  for (const flight of rows) {
    picture.append(
      label(
        0,
        yOf(flight) + 16,
        `${flight.squashed ? '✕' : '\u00a0'} ${hex(flight.pc)} ${flight.text.slice(0, 18)}`,
        flight.squashed ? 'faint' : '',
      ),
    );
  }
  const arrows = [];
  for (const cycle of cycles) {
    const step = run.stepAt(cycle);
    const x = xOf(cycle);
    const column = svg('g', { class: cycle > now ? 'later' : '' }, [
      label(x + CELL / 2, 16, String(cycle % 100000)),
    ]);
    step.slots.forEach((flight, stage) => {
      if (!flight || yOf(flight) < HEAD || (stage === WB && cycle > step.cycle)) return;
      const text = cellText(run, step, stage, cycle);
      const style = flight.squashed || flight.kind ? 'gone' : STAGES.includes(text) ? '' : 'wait';
      column.append(
        svg('rect', { x, y: yOf(flight), width: CELL, height: ROW, class: style }),
        label(x + CELL / 2, yOf(flight) + 16, text),
      );
    });
    picture.append(column);
    for (const { from, into } of cycle === step.cycle && cycle <= now ? step.forwards : []) {
      const [start, end] = [yOf(step.slots[from]), yOf(step.slots[into])];
      if (start >= HEAD && end >= HEAD)
        arrows.push(
          arrow(
            [
              [x - 7, start + ROW / 2],
              [x + 7, end + ROW / 2],
            ],
            'forward',
          ),
        );
    }
  }
  if (cycles.includes(now))
    picture.append(
      svg('rect', {
        x: xOf(now),
        y: 1,
        width: CELL,
        height: HEAD + rows.length * ROW,
        class: 'now',
      }),
    );
  picture.append(...arrows);
  return picture;
}
