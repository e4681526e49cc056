// All the panels of one machine.
import { drawChart } from './chart.js';
import { datapath, saveAsSvg } from './datapath.js';
import { grouped, html } from './dom.js';
import { EDGES, FIGURE_WIDTH } from './figure.js';
import { cellsPanel, outputPanel, reveal, storesPanel } from './panels.js';
import { sourceView } from './source.js';
import { cpiStack, flameGraph } from './summary.js';
import { Excerpt } from './window.js';

/**
 * @typedef {{file: string, flags: string, stop: string, features: string[],
 *   source: import('./source.js').Line[], profile: import('./summary.js').Profile,
 *   windows: import('./window.js').PackedWindow[]}} PackedRun
 */

const TABLES = { predictor: 'Predictor', dcache: 'Data cache', icache: 'Instruction cache' };
const POINT_AT_A_PART = 'Point at a part, or reach it with Tab, to have it explained.';

/** @param {string} style @param {(string | Node)[]} title @param {Node[]} children */
function section(style, title, ...children) {
  return html('section', { class: style }, [html('h3', {}, title), ...children]);
}

export class Machine {
  /** @param {PackedRun} data @param {number} longest @param {(machine: Machine, cycle: number) => void} goTo */
  constructor(data, longest, goTo) {
    this.data = data;
    this.excerpts = data.windows.map((packed) => new Excerpt(packed));
    this.excerpt = this.excerpts[0];
    this.cycle = this.excerpt.first;
    this.story = html('p', { class: 'sentence', 'aria-live': 'polite' });
    const about = html('p', { class: 'note about' }, [POINT_AT_A_PART]);
    this.figure = datapath(data.features, (text) => (about.textContent = text || POINT_AT_A_PART));
    this.canvas = html('div', { class: 'canvas' }, [this.figure.picture]);
    const save = html('button', {}, ['Save as SVG']);
    save.addEventListener('click', () => saveAsSvg(this.figure.picture, `cycle-${this.cycle}.svg`));
    this.chart = html('div');
    this.chart.addEventListener('click', ({ target }) => {
      const cycle = /** @type {Element} */ (target)
        .closest('[data-cycle]')
        ?.getAttribute('data-cycle');
      if (cycle) goTo(this, Number(cycle));
    });
    this.source = sourceView(data.source, (pc) =>
      goTo(this, this.excerpt.nextFetch(pc, this.cycle) ?? this.cycle),
    );
    const tables = Object.entries(TABLES).filter(([name]) => name in this.excerpt.data.panels);
    /** @type {Record<string, HTMLElement>} */
    this.bodies = {};
    /** @type {Record<string, HTMLElement>} */
    this.captions = {};
    const panel = (
      /** @type {string} */ name,
      /** @type {string} */ title,
      /** @type {Node[]} */ ...before
    ) => section(name, [title], ...before, (this.bodies[name] = html('div', { class: 'scroll' })));

    this.element = html('article', { class: 'run' }, [
      html('h2', {}, [this.heading()]),
      this.story,
      html('section', { class: 'datapath' }, [this.canvas, html('footer', {}, [about, save])]),
      html('div', { class: tables.length > 0 ? 'lesson' : 'lesson plain' }, [
        ...tables.map(([name, title]) =>
          panel(name, title, (this.captions[name] = html('p', { class: 'caption' }))),
        ),
      ]),
      section(
        'chart',
        ['Chart ', html('small', {}, ['** stalled, .. frozen, xx squashed, < forwarded'])],
        this.chart,
      ),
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
      `${flags || 'Default pipeline'}: ${grouped(executions)} instructions in ${grouped(cycles)} cycles` +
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
      this.story.textContent =
        cycle > cycles
          ? `This run ended in cycle ${grouped(cycles)}.`
          : 'This cycle was not recorded; --from and --window choose others.';
      return;
    }
    this.excerpt = excerpt;
    const frame = excerpt.frame(cycle);
    this.story.replaceChildren(...frame.story.map((line) => html('span', {}, [`${line} `])));
    this.figure.show(frame);
    this.followStory(frame);
    this.chart.replaceChildren(drawChart(excerpt, cycle, this.chart.clientWidth));
    this.source.show(frame.stages);
    for (const [name, caption] of Object.entries(this.captions)) {
      caption.textContent = frame.captions
        .flatMap(([topic, text]) => (topic === name ? [text] : []))
        .join(' ');
    }
    for (const [name, body] of Object.entries(this.bodies)) {
      body.replaceChildren(
        ...(name === 'stores'
          ? storesPanel(excerpt, cycle)
          : name === 'output'
            ? outputPanel(excerpt, cycle)
            : cellsPanel(excerpt, name, cycle)),
      );
      if (name === 'output') body.scrollTop = body.scrollHeight;
      else reveal(body, body.querySelector('.changed, .newest'));
    }
  }

  /** On a narrow screen, scrolls the figure to the stage that the first sentence is about. @param {import('./window.js').Frame} frame */
  followStory({ stages, story }) {
    const stage = stages.findIndex(([, pc]) => pc && story[0].startsWith(pc));
    const { canvas } = this;
    if (stage < 0 || canvas.scrollWidth <= canvas.clientWidth) return;
    canvas.scrollLeft =
      ((EDGES[stage] + EDGES[stage + 1]) / 2 / FIGURE_WIDTH) * canvas.scrollWidth -
      canvas.clientWidth / 2;
  }
}
