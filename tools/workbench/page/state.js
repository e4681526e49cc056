// The registers and some words of memory, each of which can be typed over.
import { byId, hex, html } from '../../view/page/dom.js';

const REGISTERS = ['R0', 'R1', 'R2', 'R3', 'R4', 'R5', 'R6', 'R7', 'PC', 'PSR'];
const signed = (/** @type {number} */ word) => String((word << 16) >> 16);

/** Returns what shows an answer to `view`. @param {(place: string, value: string) => void} edit */
export function statePanels(edit) {
  /** The rows stay, so that the focus does. @param {HTMLElement} panel */
  function addRow(panel) {
    const [name, input, note] = [
      html('b'),
      /** @type {HTMLInputElement} */ (html('input', { size: 6, spellcheck: 'false' })),
      html('span'),
    ];
    const row = panel.appendChild(html('label', {}, [name, input, note]));
    input.addEventListener('change', () => {
      edit(input.name, input.value.trim());
      input.defaultValue = '';
    });
    input.addEventListener('focus', () => input.select());
    /** @param {string} place @param {number} word @param {string} text @param {boolean} changed */
    return (place, word, text, changed) => {
      const beingTyped =
        input.name === place &&
        input.defaultValue === hex(word) &&
        input.matches(':focus') &&
        input.value !== hex(word);
      [name.textContent, input.name, note.textContent] = [place, place, text];
      if (!beingTyped) input.defaultValue = input.value = hex(word);
      row.classList.toggle('changed', changed);
    };
  }
  const registers = REGISTERS.map(() => addRow(byId('registers')));
  /** @type {typeof registers} */
  const words = [];

  /** @param {any} view @param {string[]} written The registers that WB writes in this cycle. */
  return (view, written) => {
    [...view.registers, view.pc, view.psr].forEach((word, n) =>
      registers[n](
        REGISTERS[n],
        word,
        n < 8 ? signed(word) : n === 8 ? 'next' : view.codes,
        written.includes(REGISTERS[n]),
      ),
    );
    view.memory.forEach(
      (
        /** @type {[number, string, number, string]} */ [address, label, word, code],
        /** @type {number} */ n,
      ) =>
        (words[n] ??= addRow(byId('words')))(
          hex(address),
          word,
          `${label} ${code || signed(word)}`.trim(),
          false,
        ),
    );
    byId('address').setAttribute(
      'aria-invalid',
      String(!view.memoryFound && byId('address').value !== ''),
    );
  };
}
