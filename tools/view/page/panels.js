// The machine's state in a cycle.
import { grouped, hex, html } from './dom.js';
import { countWhile } from './window.js';

const [CELLS_SHOWN, STORES_SHOWN, OUTPUT_SHOWN] = [64, 12, 20000];

/** @param {string} text */
function note(text) {
  return html('p', { class: 'note' }, [text]);
}

/** @param {import('./window.js').Excerpt} excerpt @param {string} panel @param {number} now */
export function cellsPanel(excerpt, panel, now) {
  const cells = excerpt.cells(panel, now);
  const newest = cells.reduce((best, cell, n) => (cell.used > cells[best].used ? n : best), 0);
  const start = Math.max(0, Math.min(newest - CELLS_SHOWN / 2, cells.length - CELLS_SHOWN));
  const shown = cells.slice(start, start + CELLS_SHOWN);
  const list = html(
    'div',
    { class: 'cells' },
    shown.map(({ name, text, used }, n) =>
      html('span', { class: used === now ? 'changed' : start + n === newest ? 'newest' : '' }, [
        html('b', {}, [name]),
        ` ${text}`,
      ]),
    ),
  );
  if (panel === 'registers') return [list];
  const which =
    shown.length < cells.length ? `${shown.length} of the ${grouped(cells.length)}` : 'the';
  return [list, note(`These are ${which} entries that the recorded cycles use.`)];
}

/** @param {import('./window.js').Excerpt} excerpt @param {number} now */
export function storesPanel({ data: { stores } }, now) {
  const count = countWhile(stores.length / 3, (n) => stores[3 * n] <= now);
  const newest = Array.from({ length: Math.min(count, STORES_SHOWN) }, (_, n) => {
    const [cycle, address, value] = stores.slice(3 * (count - 1 - n), 3 * (count - n));
    return html('span', { class: cycle === now ? 'changed' : '' }, [
      `[${hex(address)}] ← ${hex(value)}`,
    ]);
  });
  const more =
    count > STORES_SHOWN ? [note(`These are the last ${STORES_SHOWN} of ${grouped(count)}.`)] : [];
  return [html('div', { class: 'cells' }, newest), ...more];
}

/** @param {import('./window.js').Excerpt} excerpt @param {number} now */
export function outputPanel({ data: { output, outputNote } }, now) {
  const text = output
    .slice(
      0,
      countWhile(output.length, (n) => output[n][0] <= now),
    )
    .reduce((all, [, piece]) => all + piece, '');
  const cut =
    text.length > OUTPUT_SHOWN ? `These are the last ${grouped(OUTPUT_SHOWN)} characters. ` : '';
  return [html('pre', {}, [text.slice(-OUTPUT_SHOWN)]), note(cut + outputNote)];
}

/** Scrolls a panel, and not the page. @param {Element} body @param {Element | null | undefined} item */
export function reveal(body, item) {
  if (!item) return;
  const offset = item.getBoundingClientRect().top - body.getBoundingClientRect().top;
  if (offset < 20 || offset > body.clientHeight - 24)
    body.scrollTop += offset - body.clientHeight / 3;
}
