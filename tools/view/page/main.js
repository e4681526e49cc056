// The controls, and one column for each run.
import { drawChart } from './chart.js';
import { drawDatapath } from './datapath.js';
import { grouped, html } from './dom.js';
import { panel, sourcePanel, statePanels } from './panels.js';
import { Run } from './run.js';
import { explain } from './sentence.js';
import { cpiStack, flameGraph } from './summary.js';

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {import('./run.js').PackedRun[]} */
const packedRuns = JSON.parse(byId('data').textContent ?? '');
const runs = packedRuns.map((data) => new Run(data));
const firstCycle = Math.min(...runs.map((run) => run.firstCycle));
const lastCycle = Math.max(...runs.map((run) => run.lastCycle));
const longest = Math.max(...runs.map((run) => run.data.profile.total.cycles));
let now = firstCycle;
let player = 0;

/** @param {Run} run */
function addColumn(run) {
  const { flags, stop, profile } = run.data;
  const { cycles, executions } = profile.total;
  const partial = run.firstCycle > 1 || run.lastCycle < cycles;
  const heading =
    `${flags.trim() || 'Default pipeline'}: ${grouped(executions)} instructions in ${grouped(cycles)} cycles` +
    (stop === 'halt' ? '' : `, stopped by ${stop}`) +
    (partial ? ` (cycles ${grouped(run.firstCycle)} to ${grouped(run.lastCycle)} are shown)` : '');
  const sentence = html('p', { class: 'sentence', 'aria-live': 'polite' });
  const panels = [
    panel('Datapath', 'datapath wide', (step) =>
      drawDatapath(step, now > step.cycle && now < step.cycle + step.cycles),
    ),
    sourcePanel(run),
    panel('Chart: arrows are forwarded values, ✕ marks a squashed word', 'wide', () =>
      drawChart(run, now),
    ),
    ...statePanels(run),
  ];
  const elements = panels.map((each) => each.element);
  // Side by side, the chart comes before the source.
  if (runs.length > 1) elements.splice(1, 2, elements[2], elements[1]);
  byId('runs').append(
    html('article', { class: 'run' }, [
      html('h2', {}, [heading]),
      sentence,
      ...elements,
      cpiStack(profile, longest),
      flameGraph(profile),
    ]),
  );
  return () => {
    sentence.textContent = explain(run, now);
    for (const each of panels) each.show(run.stepAt(now));
  };
}

const columns = runs.map(addColumn);

/** @param {number} cycle */
function goTo(cycle) {
  now = Math.max(firstCycle, Math.min(cycle, lastCycle));
  byId('scrubber').value = String(now);
  byId('cycle').textContent = `Cycle ${grouped(now)} of ${grouped(longest)}`;
  for (const show of columns) show();
  if (now === lastCycle && player) togglePlay();
}

function togglePlay() {
  clearInterval(player);
  const starts = player === 0;
  player = 0;
  if (starts && now === lastCycle) goTo(firstCycle);
  if (starts) player = setInterval(() => goTo(now + 1), 700);
  byId('play').textContent = starts ? 'Pause' : 'Play';
}

/** @param {number} direction */
function goToLoss(direction) {
  const found = runs.flatMap((run) => run.nextLoss(now, direction) ?? []);
  if (found.length > 0) goTo(direction > 0 ? Math.min(...found) : Math.max(...found));
}

/** @type {Record<string, () => void>} */
const keys = {
  ArrowLeft: () => goTo(now - 1),
  ArrowRight: () => goTo(now + 1),
  Home: () => goTo(firstCycle),
  End: () => goTo(lastCycle),
  ' ': togglePlay,
  s: () => goToLoss(1),
  S: () => goToLoss(-1),
};
document.addEventListener('keydown', (event) => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});
for (const [id, key] of [
  ['back', 'ArrowLeft'],
  ['forward', 'ArrowRight'],
  ['play', ' '],
  ['stall', 's'],
]) {
  byId(id).addEventListener('click', keys[key]);
}
Object.assign(byId('scrubber'), { min: firstCycle, max: lastCycle });
byId('scrubber').addEventListener('input', () => goTo(Number(byId('scrubber').value)));
document.title = byId('title').textContent = runs[0].data.file.split('/').at(-1) ?? '';
goTo(firstCycle);
