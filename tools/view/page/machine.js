// All the panels of one machine.
import { CycleView } from './cycle.js';
import { counted, grouped, html, section } from './dom.js';
import { cellsPanel, outputPanel, reveal, storesPanel } from './panels.js';
import { sourceView } from './source.js';
import { cpiStack, flameGraph } from './summary.js';
import { Excerpt } from './window.js';

/**
 * @typedef {{file: string, flags: string, stop: string, features: string[],
 *   source: import('./source.js').Line[], profile: import('./summary.js').Profile,
 *   windows: import('./window.js').PackedWindow[]}} PackedRun
 */

export class Machine {
  /** @param {PackedRun} data @param {number} longest @param {(machine: Machine, cycle: number) => void} goTo */
  constructor(data, longest, goTo) {
    this.data = data;
    this.excerpts = data.windows.map((packed) => new Excerpt(packed));
    this.excerpt = this.excerpts[0];
    this.cycle = this.excerpt.first;
    this.view = new CycleView(data.features, this.excerpt.data.panels, (cycle) =>
      goTo(this, cycle),
    );
    this.source = sourceView(data.source, (pc) =>
      goTo(this, this.excerpt.nextFetch(pc, this.cycle) ?? this.cycle),
    );
    /** @type {Record<string, HTMLElement>} */
    this.bodies = {};
    const panel = (/** @type {string} */ name, /** @type {string} */ title) =>
      section(name, [title], (this.bodies[name] = html('div', { class: 'scroll' })));

    this.element = html('article', { class: 'run' }, [
      html('h2', {}, [this.heading()]),
      this.view.story,
      this.view.datapath,
      this.view.lesson,
      this.view.chart,
      section('source', ['Source, with the cycles of the whole run'], this.source.body),
      html('div', { class: 'state' }, [
        panel('registers', 'Registers'),
        panel('stores', 'Memory writes, newest first'),
        panel('output', 'Output'),
      ]),
      html('div', { class: 'totals' }, [
        section('stack', ['Where the cycles went'], ...cpiStack(data.profile, longest)),
        section(
          'flames',
          ['Cycles by routine, with callees below their callers'],
          ...flameGraph(data.profile),
        ),
      ]),
    ]);
  }

  heading() {
    const { flags, stop, profile } = this.data;
    const { first, last } = this.excerpts[0];
    const { cycles, executions } = profile.total;
    return (
      `${flags || 'Default pipeline'}: ${counted(executions, 'instruction')} in ${counted(cycles, 'cycle')}` +
      (stop === 'halt' ? '' : `, stopped by ${stop}`) +
      (first > 1 || last < cycles
        ? ` (cycles ${grouped(first)} to ${grouped(last)} are recorded)`
        : '')
    );
  }

  /** @param {number} cycle */
  excerptAt(cycle) {
    return this.excerpts.find((excerpt) => excerpt.holds(cycle));
  }

  /** @param {number} cycle */
  show(cycle) {
    this.cycle = cycle;
    const excerpt = this.excerptAt(cycle);
    this.element.classList.toggle('absent', !excerpt);
    this.element.setAttribute('data-now', String(cycle));
    if (!excerpt) {
      const { cycles } = this.data.profile.total;
      this.view.story.textContent =
        cycle > cycles
          ? `This run ended in cycle ${grouped(cycles)}.`
          : 'This cycle was not recorded; --from and --window choose others.';
      return;
    }
    this.excerpt = excerpt;
    this.source.show(this.view.show(excerpt, cycle).stages);
    const { registers, stores, output } = this.bodies;
    registers.replaceChildren(...cellsPanel(excerpt, 'registers', cycle));
    stores.replaceChildren(...storesPanel(excerpt, cycle));
    output.replaceChildren(...outputPanel(excerpt, cycle));
    output.scrollTop = output.scrollHeight;
    for (const body of [registers, stores]) reveal(body, body.querySelector('.changed, .newest'));
  }
}
