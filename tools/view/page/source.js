// Every line of the source, with the whole run's profile beside it.
import { grouped, html } from './dom.js';
import { reveal } from './panels.js';
import { STAGES } from './window.js';

/** Its number, address, word, text, runs, cycles and lost cycles. @typedef {(string | number)[]} Line */

const LINES_IN_A_BLOCK = 100;

/** @param {(string | number)[]} fields @param {string} style */
function lineOf(fields, style) {
  return html(
    'div',
    { class: `line ${style}` },
    fields.map((field) => html('span', {}, [String(field)])),
  );
}

/** @param {Line[]} lines @param {(pc: string) => void} goToFetch */
export function sourceView(lines, goToFetch) {
  const body = html('div', {
    class: 'scroll',
    tabindex: 0,
    'aria-label': 'Source: the arrows choose a line, and Enter goes to its next fetch',
  });
  body.append(
    lineOf(['line', 'address', 'word', 'now', 'source', 'runs', 'cycles', 'lost'], 'heading'),
  );
  /** @type {Map<string | number, number>} */
  const lineAt = new Map();
  lines.forEach((line, n) => lineAt.has(line[1]) || lineAt.set(line[1], n));

  // A block is filled only when it is needed, since a source may be very long.
  const blocks = Array.from({ length: Math.ceil(lines.length / LINES_IN_A_BLOCK) }, (_, n) => {
    const count = Math.min(LINES_IN_A_BLOCK, lines.length - n * LINES_IN_A_BLOCK);
    return html('div', { style: `min-height: ${count * 1.2}rem`, 'data-block': n });
  });
  /** @param {number} n */
  function element(n) {
    const first = n - (n % LINES_IN_A_BLOCK);
    const block = blocks[first / LINES_IN_A_BLOCK];
    for (
      let at = first + block.children.length;
      at < Math.min(first + LINES_IN_A_BLOCK, lines.length);
      at++
    ) {
      const [number, address, word, text, runs = '', cycles = '', lost = ''] = lines[at];
      const costs = [runs, cycles].map((count) =>
        typeof count === 'number' ? grouped(count) : count,
      );
      const line =
        number === 'file'
          ? lineOf([text], 'file')
          : lineOf([number, address, word, '', text, ...costs, lost], '');
      line.addEventListener('click', () => choose(at, true));
      block.append(line);
    }
    return block.children[n - first];
  }
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) {
        if (isIntersecting) element(Number(target.getAttribute('data-block')) * LINES_IN_A_BLOCK);
      }
    },
    { root: body, rootMargin: '400px' },
  );
  for (const block of blocks) watcher.observe(body.appendChild(block));

  let cursor = 0;
  /** @param {number} n @param {boolean} go */
  function choose(n, go) {
    element(cursor).classList.remove('cursor');
    cursor = Math.max(0, Math.min(n, lines.length - 1));
    element(cursor).classList.add('cursor');
    if (go && lines[cursor][1]) goToFetch(String(lines[cursor][1]));
    reveal(body, element(cursor));
  }
  body.addEventListener('keydown', (event) => {
    const move = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    choose(cursor + move, move === 0);
  });

  /** @type {Element[]} */
  let marked = [];
  /** @param {string[][]} stages */
  function show(stages) {
    for (const line of marked) {
      line.classList.remove('here');
      line.children[3].textContent = '';
    }
    marked = stages.flatMap(([state, pc], stage) => {
      const n = pc && state !== 'done' ? lineAt.get(pc) : undefined;
      if (n === undefined) return [];
      element(n).classList.add('here');
      element(n).children[3].append(`${STAGES[stage]} `);
      return [element(n)];
    });
    reveal(body, marked.at(-1));
  }
  return { body, show };
}
