// The controls, which move one machine or two.
import { byId, grouped, html } from './dom.js';
import { Machine } from './machine.js';

/** @type {{runs: import('./machine.js').PackedRun[], parting?: {cycle: number, reasons: string[][]}}} */
const { runs, parting } = JSON.parse(byId('data').textContent ?? '');
const longest = Math.max(...runs.map((run) => run.profile.total.cycles));
const machines = runs.map((run) => new Machine(run, longest, goTo));
const excerpts = machines.flatMap((machine) => machine.excerpts);
const firstCycle = Math.min(...machines.map((machine) => machine.excerpts[0].first));
const lastCycle = Math.max(...machines.map((machine) => machine.excerpts[0].last));
const byInstruction = () => byId('unit').value === 'instruction';
let player = 0;

/** Moves `leader` to `cycle`, and the other to that cycle or to the same instruction. @param {Machine} leader @param {number} cycle */
function goTo(leader, cycle) {
  if (!excerpts.some((excerpt) => excerpt.holds(cycle)))
    cycle = Math.max(firstCycle, Math.min(cycle, lastCycle));
  const instruction = byInstruction() ? leader.excerptAt(cycle)?.instructionAt(cycle) : undefined;
  const place = (/** @type {Machine} */ machine) =>
    instruction === undefined
      ? cycle
      : machine.excerpts.map((each) => each.cycleOf(instruction)).find(Boolean);
  for (const machine of machines) machine.show(place(machine) ?? (machine === leader ? cycle : 0));
  const cycles = [...new Set(machines.map((machine) => machine.cycle).filter(Boolean))];
  byId('scrubber').value = byId('goto').value = String(cycles[0]);
  byId('cycle').textContent =
    instruction === undefined
      ? `Cycle ${grouped(cycle)} of ${grouped(longest)}`
      : `Instruction ${grouped(instruction)} retires in cycle ${cycles.map(grouped).join(' and ')}`;
  remember();
}

// Browsers refuse to change the address very often.
let [rememberedAt, reminder] = [-Infinity, 0];
function remember() {
  clearTimeout(reminder);
  if (performance.now() - rememberedAt < 100) {
    reminder = setTimeout(remember, 100);
    return;
  }
  rememberedAt = performance.now();
  history.replaceState(
    null,
    '',
    `#cycle=${machines[0].cycle}${byInstruction() ? '&by=instruction' : ''}`,
  );
}

function recall() {
  const address = new URLSearchParams(location.hash.slice(1));
  const cycle = Number(address.get('cycle'));
  if (!Number.isInteger(cycle) || cycle < 1) return false;
  byId('unit').value = address.get('by') === 'instruction' ? 'instruction' : 'cycle';
  goTo(machines[0], cycle);
  return true;
}

/** @param {number} direction */
function move(direction) {
  const [{ cycle, excerpt }] = machines;
  const next = byInstruction()
    ? excerpt.cycleOf(excerpt.instructionAt(cycle) + direction)
    : cycle + direction;
  const exists = next !== undefined && excerpts.some((each) => each.holds(next));
  if (exists) goTo(machines[0], next);
  return exists;
}

function togglePlay() {
  clearInterval(player);
  if (!player && machines[0].cycle === lastCycle) goTo(machines[0], firstCycle);
  player = player ? 0 : setInterval(() => move(1) || togglePlay(), 700);
  byId('play').textContent = player ? 'Pause' : 'Play';
}

/** @param {number} cycle */
function goToCycle(cycle) {
  byId('unit').value = 'cycle';
  goTo(machines[0], cycle);
}

/** @param {string} sight @param {number} direction */
function seek(sight, direction) {
  const found = machines.flatMap(
    ({ excerpt, cycle }) => excerpt.find(sight, cycle, direction) ?? [],
  );
  if (found.length > 0) goToCycle(direction > 0 ? Math.min(...found) : Math.max(...found));
  else
    byId('cycle').textContent =
      `Cycle ${grouped(machines[0].cycle)}: there is none ${direction > 0 ? 'after' : 'before'} it`;
}

/** @type {Record<string, () => unknown>} */
const keys = {
  ArrowLeft: () => move(-1),
  ArrowRight: () => move(1),
  Home: () => goTo(machines[0], firstCycle),
  End: () => goTo(machines[0], lastCycle),
  ' ': togglePlay,
  g: () => byId('goto').select(),
  d: () => parting && goToCycle(parting.cycle),
};
for (const sight of 'spmi') {
  keys[sight] = () => seek(sight, 1);
  keys[sight.toUpperCase()] = () => seek(sight, -1);
  const occurs = excerpts.some((excerpt) => excerpt.find(sight, excerpt.first - 1, 1));
  document.querySelector(`[data-key=${sight}]`)?.toggleAttribute('disabled', !occurs);
}

document.addEventListener('keydown', (event) => {
  const target = /** @type {Element} */ (event.target);
  const itsOwn =
    target.matches('input, select') ||
    (target.matches('button, summary') && event.key === ' ') ||
    (target.matches('.scroll') && [' ', 'Home', 'End'].includes(event.key)) ||
    (target.matches('.canvas') && event.key.length > 1);
  if (itsOwn || !Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey)
    return;
  event.preventDefault();
  keys[event.key]();
});
for (const button of document.querySelectorAll('[data-key]')) {
  const key = button.getAttribute('data-key') ?? '';
  button.addEventListener('click', (event) =>
    (keys[/** @type {MouseEvent} */ (event).shiftKey ? key.toUpperCase() : key] ?? keys[key])(),
  );
}
for (const id of ['scrubber', 'goto']) Object.assign(byId(id), { min: firstCycle, max: lastCycle });
byId('scrubber').addEventListener('input', () => goTo(machines[0], Number(byId('scrubber').value)));
byId('goto').addEventListener('change', () => goToCycle(Math.round(Number(byId('goto').value))));
byId('unit').addEventListener('change', () => goTo(machines[0], machines[0].cycle));
addEventListener('hashchange', recall);
addEventListener('resize', () => machines.forEach((machine) => machine.show(machine.cycle)));

document.title = byId('title').textContent = runs[0].file.split('/').at(-1) ?? '';
byId('runs').className = machines.length > 1 ? 'two' : 'one';
byId('runs').append(...machines.map((machine) => machine.element));
byId('parting').hidden = machines.length === 1;
byId('part').hidden = !parting;
byId('verdict').textContent = parting
  ? `The machines part in cycle ${grouped(parting.cycle)}.`
  : 'The machines do the same in every cycle.';
byId('reasons').append(
  ...(parting?.reasons ?? []).map((lines, n) =>
    html('p', {}, [
      html('b', {}, [`${runs[n].flags || 'Default pipeline'}. `]),
      lines.join(' ') || 'Nothing of the kind happens.',
    ]),
  ),
);

if (!recall()) {
  const [{ excerpt }] = machines;
  // Windows that start at a label start in different cycles.
  const apart = machines.some((machine) => machine.excerpt.first !== excerpt.first);
  byId('unit').value = apart ? 'instruction' : 'cycle';
  const labelled = apart ? excerpt.cycleOf(excerpt.data.startInstruction) : undefined;
  goTo(machines[0], labelled ?? (parting && firstCycle === 1 ? parting.cycle : excerpt.first));
}
