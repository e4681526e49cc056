// The program's screen and keyboard: a terminal, since games clear it and use colour.
import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';

// What a terminal answers when a program asks about it. That is not a person's typing.
// eslint-disable-next-line no-control-regex
const REPLY = /^\x1b(\[[?>]?[\d;]*(\$y|[cnRtIO])|[P\]].+)$/s;
const MOST_UNWRITTEN = 1_000_000;

/** Returns what shows an answer to `output`. @param {HTMLElement} parent @param {(text: string) => void} typed */
export function openConsole(parent, typed) {
  const terminal = new Terminal({
    convertEol: true,
    fontFamily: 'ui-monospace, monospace',
    fontSize: Math.round(parseFloat(getComputedStyle(parent).fontSize) * 0.93),
    scrollback: 2000,
    linkHandler: { activate() {} },
    theme: { background: '#12161d' },
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.open(parent);
  terminal.textarea?.setAttribute('aria-label', 'Console: what you type goes to the program');
  new ResizeObserver(() => fit.fit()).observe(parent);
  terminal.attachCustomKeyEventHandler(
    ({ key, ctrlKey, metaKey }) =>
      !/^(Tab|F\d+)$/.test(key) && !((ctrlKey || metaKey) && /^(Enter|c|v|s)$/.test(key)),
  );
  terminal.onData((text) => REPLY.test(text) || typed(text.replaceAll('\r', '\n')));

  let unwritten = 0;
  /** @param {{anew: boolean, cut: boolean, bytes: number[]}} output */
  return async ({ anew, cut, bytes }) => {
    if (anew) terminal.write('\x1bc');
    if (cut) terminal.write('[Earlier output is left out.]\n');
    unwritten += bytes.length;
    const written = new Promise((resolve) =>
      terminal.write(new Uint8Array(bytes), () => resolve((unwritten -= bytes.length))),
    );
    if (unwritten > MOST_UNWRITTEN) await written;
  };
}
