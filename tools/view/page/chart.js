// The chart around the present cycle, with an arrow for each forwarded value.
import { arrow, label, svg } from './dom.js';

const [ROWS, ROW, HEAD, LETTER] = [10, 21, 20, 7.3];

/** @param {import('./window.js').Excerpt} excerpt @param {number} now @param {number} width */
export function drawChart(excerpt, now, width) {
  const letters = width < 420 ? 17 : 25;
  const left = letters * LETTER + 6;
  const cell = Math.max(36, String(excerpt.last).length * LETTER + 6);
  const columns = Math.max(2, Math.floor((width - left - 2) / cell));
  const first = Math.max(
    excerpt.first,
    Math.min(now - Math.floor(columns * 0.65), excerpt.last - columns + 1),
  );
  const last = Math.min(excerpt.last, first + columns - 1);
  const end = Math.min(excerpt.rowsUpTo(last), Math.max(excerpt.rowsUpTo(now) + 2, ROWS));
  const rows = Array.from({ length: Math.min(ROWS, end) }, (_, n) =>
    excerpt.row(Math.max(0, end - ROWS) + n),
  ).filter((row) => row.first + row.cells.length > first);
  const xOf = (/** @type {number} */ cycle) => left + (cycle - first) * cell;
  const yOf = (/** @type {number} */ n) => HEAD + rows.findIndex((row) => row.n === n) * ROW;

  const picture = svg('svg', {
    width,
    height: HEAD + ROWS * ROW + 2,
    role: 'img',
    'aria-label': 'The pipeline chart',
  });
  for (let cycle = first; cycle <= last; cycle++) {
    picture.append(
      svg('g', { 'data-cycle': cycle }, [label(xOf(cycle) + cell / 2, 14, String(cycle))]),
    );
  }
  const arrows = [];
  for (const row of rows) {
    const [y, name] = [yOf(row.n), `${row.pc} ${row.text}`];
    const title = svg('title', {}, [row.note ? `${name}: ${row.note}` : name]);
    const shown = name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
    const line = svg('g', { 'data-pc': row.pc }, [
      title,
      label(0, y + 15, shown, row.style && 'faint'),
    ]);
    row.cells.forEach((text, n) => {
      const cycle = row.first + n;
      if (cycle < first || cycle > last) return;
      const style = row.style ? 'doomed' : /^[*.]/.test(text) ? 'stalled' : '';
      line.append(
        svg('g', { 'data-cycle': cycle, class: cycle > now ? 'later' : '' }, [
          svg('rect', { x: xOf(cycle), y, width: cell, height: ROW, class: `stage ${style}` }),
          label(xOf(cycle) + cell / 2, y + 15, text),
        ]),
      );
    });
    picture.append(line);
    for (const [offset, above] of row.arrows.map((pair) => pair.split(' ').map(Number))) {
      const [cycle, from] = [row.first + offset, yOf(row.n - above)];
      if (cycle < first || cycle > now || from < HEAD) continue;
      arrows.push(
        arrow(
          [
            [xOf(cycle) - 4, from + ROW / 2],
            [xOf(cycle) + 3, y + 7],
          ],
          'lit forward',
        ),
      );
    }
  }
  picture.append(
    svg('rect', { x: xOf(now), y: 1, width: cell, height: HEAD + rows.length * ROW, class: 'now' }),
    ...arrows,
  );
  return picture;
}
