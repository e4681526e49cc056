// The errors and warnings of the command line, each with the place that it names.
import { html } from '../../view/page/dom.js';

/** @typedef {{file: string, line: number, column: number, severity: 'error' | 'warning' | 'info', text: string}} Message */

/** A line that starts with a space or a number quotes the source. @param {string} all @returns {Message[]} */
export function messagesIn(all) {
  return all
    .split(/\n(?![ \d]+ \| | +[|=])/)
    .filter(Boolean)
    .map((whole) => {
      const [first] = whole.split('\n');
      const [, file = '', line = 0, column = 0, kind = 'error', cause = first] =
        /^(.*?):(?:(\d+):)?(?:(\d+):)? (error|warning|note): (.*)/.exec(
          first.replace(/: (x[\dA-F]{4}): (\w+):/, ': $2: at $1,'),
        ) ?? [];
      const hint = /= hint: (.*)/.exec(whole)?.[1];
      return {
        file,
        line: Number(line),
        column: Number(column),
        severity: kind === 'note' ? 'info' : kind === 'warning' ? 'warning' : 'error',
        text: hint ? `${cause}; ${hint}` : cause,
      };
    });
}

/** @param {Message[]} messages @param {(message: Message) => void} goTo */
export function messageList(messages, goTo) {
  return messages.map((message) => {
    const { file, line, severity, text } = message;
    const place = html(line ? 'button' : 'b', {}, [line ? `${file}:${line}` : file]);
    place.addEventListener('click', () => line && goTo(message));
    return html('li', { class: severity }, [
      place,
      ` ${severity === 'info' ? 'note' : severity}: ${text}`,
    ]);
  });
}
