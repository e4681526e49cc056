// The machine's state in a cycle. Each panel is made once, and gives a function that updates it.
import { grouped, hex, html } from './dom.js';
import { CODES, STAGES, countWhile } from './run.js';

/** @typedef {{element: HTMLElement, show: (step: import('./run.js').Step) => void}} Panel */

const SOURCE_ROWS = 300;

/** @param {string} title @param {string} style @param {(step: import('./run.js').Step) => Element} draw @returns {Panel} */
export function panel(title, style, draw) {
  const body = html('div', { class: style.includes('wide') ? '' : 'scroll' });
  return {
    element: html('section', { class: style }, [html('h3', {}, [title]), body]),
    show(step) {
      body.replaceChildren(draw(step));
      const here = body.querySelector('.here, .changed');
      const offset = here ? here.getBoundingClientRect().top - body.getBoundingClientRect().top : 0;
      if (offset < 0 || offset > body.clientHeight * 0.6)
        body.scrollTop += offset - body.clientHeight / 4;
      if (style.includes('output')) body.scrollTop = body.scrollHeight;
    },
  };
}

/** @param {import('./run.js').History} table @param {number} step @param {(value: number, index: number) => string} text */
function cells(table, step, text) {
  return html(
    'div',
    { class: 'cells' },
    table.at(step).flatMap(({ value, changed }, index) => {
      const words = text(value, index);
      return words ? [html('span', { class: changed ? 'changed' : '' }, [words])] : [];
    }),
  );
}

/** The source, with the whole run's profile beside it. @param {import('./run.js').Run} run */
export function sourcePanel(run) {
  const { lines } = run.data.profile;
  return panel('Source, and cycles over the whole run', 'source narrow tall', (step) => {
    const pc = step.slots.findLast((flight) => flight)?.pc ?? 0;
    const start = Math.max(0, countWhile(lines, (line) => line.address < pc) - SOURCE_ROWS / 2);
    const heading = html(
      'tr',
      {},
      ['runs', 'cycles', 'lost', 'now', ''].map((text) => html('th', {}, [text])),
    );
    return html('table', {}, [
      heading,
      ...lines.slice(start, start + SOURCE_ROWS).map((line) => {
        const stages = STAGES.filter((_, stage) => step.slots[stage]?.pc === line.address).join(
          ' ',
        );
        const lost = Object.entries(line.lost)
          .filter(([, cycles]) => cycles)
          .map(([cause, cycles]) => `${grouped(cycles)} ${cause}`);
        const texts = [
          grouped(line.executions),
          grouped(line.cycles),
          lost.join('\n'),
          stages.padStart(3),
          line.text,
        ];
        return html(
          'tr',
          { class: stages ? 'here' : '' },
          texts.map((text) => html('td', {}, [text])),
        );
      }),
    ]);
  });
}

/** @param {import('./run.js').Run} run */
export function statePanels(run) {
  const panels = [
    panel('Registers', 'registers third', ({ index }) =>
      cells(run.registers, index, (value, n) =>
        n === CODES ? `NZP ${value.toString(2).padStart(3, '0')}` : `R${n} ${hex(value)}`,
      ),
    ),
    panel('Memory writes, newest first', 'third', ({ index }) => {
      const end = countWhile(run.stores, ([step]) => step <= index);
      return html(
        'div',
        { class: 'cells' },
        run.stores
          .slice(Math.max(0, end - 12), end)
          .reverse()
          .map(([step, address, value]) =>
            html('span', { class: step === index ? 'changed' : '' }, [
              `[${hex(address)}] ← ${hex(value)}`,
            ]),
          ),
      );
    }),
    panel('Output', 'output third', ({ index }) => {
      const { output } = run.data.window;
      const end = countWhile(output, ([step]) => step <= index);
      return html('pre', {}, [
        output
          .slice(Math.max(0, end - 2000), end)
          .map(([, text]) => text)
          .join('')
          .slice(-2000),
      ]);
    }),
  ];
  if (run.tables.counters.entries.length > 0) {
    const guesses = ['0 not taken', '1 not taken', '2 taken', '3 taken'];
    panels.push(
      panel('Predictor: the counters that this window changes', 'third', ({ index }) =>
        cells(run.tables.counters, index, (value, n) =>
          run.tables.counters.entries[n].length > 1 ? `[${n}] ${guesses[value]}` : '',
        ),
      ),
    );
  }
  for (const cache of /** @type {const} */ (['icache', 'dcache'])) {
    const [line, ways] = run.data[cache] ?? [];
    if (!line) continue;
    panels.push(
      panel(cache === 'icache' ? 'Instruction cache' : 'Data cache', 'third', ({ index }) =>
        cells(
          run.tables[cache],
          index,
          (value, n) =>
            `set ${Math.floor(n / ways)}: ${value ? hex(((value >> 1) - 1) * line) : 'empty'}${value & 1 ? ' dirty' : ''}`,
        ),
      ),
    );
  }
  return panels;
}
