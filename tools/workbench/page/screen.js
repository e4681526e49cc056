// Shows what the engine answers, in the editor's margins and in the panels.
import { CycleView } from '../../view/page/cycle.js';
import { byId, grouped, hex, html } from '../../view/page/dom.js';
import { Excerpt, STAGES } from '../../view/page/window.js';
import { openConsole } from './console.js';
import { messageList, messagesIn } from './messages.js';
import { Runner } from './runner.js';
import { statePanels } from './state.js';
import { totalLines } from './totals.js';

/** @typedef {import('./runner.js').Status} Status */

export class Screen {
  /** @type {Runner} */
  runner = new Runner(this);
  output = openConsole(byId('console'), (text) => this.runner.change('type', { text }));
  showState = statePanels((place, value) => {
    // These tell how the run ended, which it now may not.
    this.messages = this.messages.filter(({ severity }) => severity !== 'info');
    this.showMessages();
    this.runner.change('edit', { place, value });
  });
  /** What `load` answered, for each machine. @type {any[]} */
  machines = [];
  /** @type {(CycleView | undefined)[]} */
  views = [];
  /** @type {import('./messages.js').Message[]} */
  messages = [];
  /** @type {Map<number, {file: string, line: number}>} */
  places = new Map();
  /** @type {[address: number, runs: number, cycles: number, lost: string][]} */
  costs = [];
  /** @type {{stages: string[][], pc: number}} */
  present = { stages: [], pc: -1 };
  /** The cycles of the last whole run, and of the one before the last change. @type {(number | undefined)[]} */
  wholeRuns = [];

  /** @param {import('./editor.js').Editor} editor @param {(file: string) => void} openFile */
  constructor(editor, openFile) {
    this.editor = editor;
    this.openFile = openFile;
  }

  /** @param {Error} error */
  failed(error) {
    byId('notice').textContent = error.message;
  }

  memory() {
    return byId('address').value.trim();
  }

  /** One on a line that makes no word counts for the next that does. */
  breakpoints() {
    return (this.runner.project?.files ?? []).flatMap(({ name, breakpoints = [] }) =>
      breakpoints.flatMap(
        (wanted) => this.described(name)?.addresses.find(([line]) => line >= wanted)?.[1] ?? [],
      ),
    );
  }

  /** @param {string} name @returns {{addresses: number[][], listing: string[]} | undefined} */
  described(name) {
    return this.machines[0]?.files?.find(
      (/** @type {{name: string}} */ file) => file.name === name,
    );
  }

  /** @param {number} machine @param {any} description */
  loaded(machine, description) {
    [this.machines[machine], this.views[machine]] = [description, undefined];
    const { refusal = '', warnings, files = [], idle = {} } = description;
    if (machine === 1) return byId('pinned-totals').replaceChildren(refusal);
    const idleWarnings = Object.values(idle).map((text) => `settings: warning: ${text}`);
    this.messages = messagesIn([refusal, ...warnings, ...idleWarnings].filter(Boolean).join('\n'));
    this.places.clear();
    for (const { name, addresses } of files) {
      for (const [line, address] of addresses) this.places.set(address, { file: name, line });
    }
    [this.costs, this.present] = [[], { stages: [], pc: -1 }];
    this.wholeRuns = [undefined, this.wholeRuns[0] ?? this.wholeRuns[1]];
    document.body.classList.toggle('refused', refusal !== '');

    if (refusal)
      [byId('status').value, byId('run').textContent] = [
        'It cannot run until the errors are put right.',
        'Run',
      ];
    if (this.editor.file.text === undefined) this.openFile(this.editor.file.name);
    this.annotate();
  }

  /** Fills the margins of the open file. */
  annotate() {
    this.showMessages();
    this.showCosts();
    this.showStages();
  }

  showMessages() {
    this.editor.showMessages(this.messages);
    byId('messages').replaceChildren(
      ...messageList(this.messages, ({ file, line }) => {
        this.openFile(file);
        this.editor.reveal(line, true);
      }),
    );
  }

  /** In the open file. @param {number} address */
  lineOf(address) {
    const place = this.places.get(address);
    return place?.file === this.editor.file.name ? place.line : 0;
  }

  showCosts() {
    this.editor.showCosts(
      this.costs.map(([address, runs, cycles, lost]) => [
        this.lineOf(address),
        lost ? `(${lost}) ${grouped(cycles)}` : grouped(cycles),
        `${hex(address)}: ${grouped(runs)} × run, cycles: ${grouped(cycles)}${lost && `, of which lost: ${lost}`}`,
      ]),
    );
  }

  showStages() {
    /** @type {Map<number, string[]>} */
    const names = new Map();
    this.present.stages.forEach(([state, pc], stage) => {
      const line = pc && state !== 'done' ? this.lineOf(parseInt(pc.slice(1), 16)) : 0;
      names.set(line, [...(names.get(line) ?? []), STAGES[stage]]);
    });
    this.editor.showStages(
      [...names].map(([line, all]) => [line, all.join(' ')]),
      this.lineOf(this.present.pc),
    );
  }

  /** @param {Status} status */
  status(status) {
    const { cycles, stop, why, warnings, wantsKey } = status;
    const { target } = this.runner;
    const cycle = stop ? Math.min(status.cycle, Math.max(cycles, 1)) : status.cycle;
    const waits = wantsKey && cycle >= cycles;
    const travels = target !== undefined && !status.arrived;
    const ending =
      stop === 'halt'
        ? 'The program has halted.'
        : `${why.charAt(0).toUpperCase()}${why.slice(1)}.`;
    byId('status').value = waits
      ? 'The program wants a key: type in the console.'
      : travels
        ? 'Running…'
        : stop && cycle >= cycles
          ? ending
          : '';
    byId('run').textContent = target?.run || travels ? 'Stop' : 'Run';
    document.body.classList.toggle('running', travels);
    if (waits && target?.run && !document.body.classList.contains('typing')) {
      document.body.classList.add('typing');
      byId('console').querySelector('textarea')?.focus();
    }
    Object.assign(byId('scrubber'), { max: Math.max(cycles, cycle), value: cycle });
    if (!byId('goto').matches(':focus')) byId('goto').value = String(cycle);
    byId('of').textContent = stop && cycles && !wantsKey ? `of ${grouped(cycles)}` : '';
    const known = new Set(this.messages.map((message) => JSON.stringify(message)));
    const fresh = warnings
      .flatMap(messagesIn)
      .filter((message) => !known.has(JSON.stringify(message)));
    this.messages.push(...fresh);
    if (fresh.length > 0) this.showMessages();
  }

  /** @param {number} machine @param {any} view @param {boolean} moved */
  view(machine, view, moved) {
    const { cycle } = this.runner.place;
    const excerpt = view.window && view.cycle === cycle ? new Excerpt(view.window) : undefined;
    const holder = byId(machine === 0 ? 'pictures' : 'pinned');
    if (excerpt && !this.views[machine]) {
      const made = new CycleView(this.machines[machine].features, view.window.panels, (to) =>
        this.runner.go(() => ({ cycle: to })),
      );
      const { story, datapath, chart, lesson } = (this.views[machine] = made);
      holder.replaceChildren(
        ...(machine === 0 ? [story, datapath] : [html('h2', {}, ['On the pinned machine']), story]),
        chart,
        lesson,
      );
    }
    if (!excerpt) {
      const why =
        machine === 0
          ? 'No instruction has ended yet, so there is nothing to draw.'
          : view.cycle
            ? `The pinned machine's run ended in cycle ${grouped(view.cycle)}.`
            : 'The pinned machine is not followed this far.';
      holder.replaceChildren(html('p', {}, [why]));
      this.views[machine] = undefined;
    }
    const frame = excerpt && this.views[machine]?.show(excerpt, cycle);
    if (machine === 1) return;
    document.body.classList.remove('running');
    byId('goto').value = String(cycle);
    const registers = excerpt?.cells('registers', cycle) ?? [];
    this.showState(
      view,
      registers.flatMap(({ name, used }) => (used === cycle ? [name] : [])),
    );
    const ended =
      this.runner.statuses[0]?.stop === 'halt' && cycle === this.runner.statuses[0].cycles;
    this.present = { stages: frame?.stages ?? [], pc: ended ? -1 : view.pc };
    const place = moved && this.places.get(this.present.pc);
    if (place && place.file !== this.editor.file.name) this.openFile(place.file);
    if (place) this.editor.reveal(place.line, false);
    this.showStages();
  }

  /** @param {number} machine @param {any} counts @param {Status} status */
  counts(machine, counts, status) {
    const name = this.machines[machine].flags || 'Default pipeline';
    if (machine === 1)
      return byId('pinned-totals').replaceChildren(
        totalLines(`Pinned, ${name}`, counts, status)[0],
      );
    byId('totals').replaceChildren(...totalLines(name, counts, status, this.wholeRuns[1]));
    byId('profile').textContent = counts.profile.trim();
    if (status.stop === 'halt') this.wholeRuns[0] = status.cycles;
    this.costs = counts.lines;
    this.showCosts();
  }
}
