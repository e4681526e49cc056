// The whole run: its CPI stack and its flame graph.
import { grouped, html, label, svg } from './dom.js';

const [FULL_WIDTH, BAR, LETTER] = [1000, 24, 8.6];

/** @param {number} x @param {number} y @param {number} width @param {string} text @param {string} style */
function bar(x, y, width, text, style) {
  const room = Math.max(0, Math.floor((width - 6) / LETTER));
  return svg('svg', {}, [
    svg('rect', { x, y, width, height: BAR, class: style }, [svg('title', {}, [text])]),
    label(
      x + 4,
      y + 17,
      text.length <= room ? text : room > 6 ? `${text.slice(0, room - 1)}…` : '',
      '',
    ),
  ]);
}

/** @param {import('./run.js').Profile} profile @param {number} scale The cycles of the longest run. */
export function cpiStack({ total }, scale) {
  const { fill, data, control, memory, trap } = total.lost;
  const parts = Object.entries({
    instructions: total.executions,
    fill,
    data,
    control,
    memory,
    trap,
  });
  const picture = svg('svg', { viewBox: `0 0 ${FULL_WIDTH} ${BAR + 1}` });
  let x = 0;
  for (const [cause, cycles] of parts) {
    const width = (FULL_WIDTH * cycles) / scale;
    if (cycles) picture.append(bar(x, 0, width, cause, cause === 'instructions' ? '' : 'wait'));
    x += width;
  }
  return html('section', { class: 'stack' }, [
    html('h3', {}, ['Where the cycles went']),
    picture,
    html(
      'div',
      { class: 'cells' },
      parts.map(([cause, cycles]) =>
        html('span', { 'data-cause': cause }, [
          `${cause} ${grouped(cycles)} (CPI ${(cycles / Math.max(total.executions, 1)).toFixed(2)})`,
        ]),
      ),
    ),
  ]);
}

/** @param {import('./run.js').Profile} profile */
export function flameGraph({ stacks, routines, total }) {
  const names = new Map(routines.map(({ address, name }) => [address, name]));
  // A stack comes after its parent, so one pass back sums them, and one pass forward places them.
  const inclusive = [0, ...stacks.map((stack) => stack.cycles)];
  for (const { id, parent } of stacks.toReversed()) inclusive[parent] += inclusive[id];
  const places = [{ x: 0, depth: -1 }];
  const picture = svg('svg');
  let deepest = 0;
  for (const { id, parent, routine } of stacks) {
    const width = (FULL_WIDTH * inclusive[id]) / total.cycles;
    const place = (places[id] = { x: places[parent].x, depth: places[parent].depth + 1 });
    places[parent].x += width;
    if (width < 0.5) continue;
    picture.append(
      bar(place.x, place.depth * BAR, width, `${names.get(routine)} ${grouped(inclusive[id])}`, ''),
    );
    deepest = Math.max(deepest, place.depth);
  }
  picture.setAttribute('viewBox', `0 0 ${FULL_WIDTH} ${(deepest + 1) * BAR + 1}`);
  return html('section', {}, [
    html('h3', {}, ['Cycles by routine, with callees below their callers']),
    picture,
  ]);
}
