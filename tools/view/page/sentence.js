// What is happening in a cycle, and why, in words.
import { hex } from './dom.js';
import { CODES, ID, IF, MEM, STAGES, WB, sourceName } from './run.js';

/** @param {import('./run.js').Flight | undefined} flight */
function quoted(flight) {
  return flight ? `“${flight.text}”` : 'nothing';
}

/** @param {import('./run.js').Step} step @param {import('./run.js').Step | undefined} next */
function redirection(step, next) {
  const flight = step.slots[step.redirect];
  if (step.halts) return `${quoted(flight)} stops the machine, so the words behind it never run.`;
  const fetched = next?.slots[IF];
  const target = fetched ? ` to ${hex(fetched.pc)}` : '';
  const cost = `${step.redirect} ${step.redirect === 1 ? 'slot is' : 'slots are'} lost`;
  if (step.mispredicts) {
    return `${quoted(flight)} is decided in ${STAGES[step.redirect]}, and fetch has not gone the right way: ${cost}, and fetch goes${target || ' on'}.`;
  }
  const what = [
    'acts in MEM, and the words behind it may depend on what it does',
    'is replaced by an interrupt',
    'raises an exception',
    'must be fetched again: a store or a storm has made it stale',
  ][flight?.kind ?? 0];
  return `${quoted(flight)} ${what}. Behind it ${cost}, and fetch goes${target || ' on'}.`;
}

/** @param {import('./run.js').Run} run @param {number} cycle */
export function explain(run, cycle) {
  const step = run.stepAt(cycle);
  const { slots } = step;
  if (cycle > run.data.profile.total.cycles)
    return `This run ended in cycle ${run.data.profile.total.cycles}.`;
  if (cycle > run.lastCycle || cycle < run.firstCycle)
    return 'This cycle is outside the recorded window.';
  if (cycle > step.cycle) {
    const waiting = [];
    if (step.dataWaits) waiting.push(`the accesses of ${quoted(slots[MEM])}`);
    if (step.fetchWaits) waiting.push(`the fetch of ${quoted(slots[IF])}`);
    return `All five stages are frozen while memory serves ${waiting.join(', then ')} (wait ${cycle - step.cycle} of ${step.cycles - 1}).`;
  }
  const parts = [];
  if (step.blocker !== 0 && step.redirect === 0) {
    const source = step.waitedFor === CODES ? 'the condition codes' : `R${step.waitedFor}`;
    const need = `${quoted(slots[ID])} needs ${source} from ${quoted(slots[step.blocker])}, which is only in ${STAGES[step.blocker]}`;
    parts.push(
      step.stalls
        ? `${need}: it waits in ID for another cycle, and a bubble enters EX.`
        : `${need}: with no interlock, it takes an old value.`,
    );
  }
  if (step.redirect !== 0) parts.push(redirection(step, run.steps[step.index + 1]));
  for (const { from, into, operand } of step.forwards) {
    const taker = slots[into];
    if (taker && into >= step.redirect) {
      parts.push(
        `${sourceName(taker, operand)} is forwarded from ${STAGES[from]} to ${quoted(taker)} in ${STAGES[into]}.`,
      );
    }
  }
  if (parts.length > 0) return [...new Set(parts)].join(' ');
  if (slots[WB]?.kind === 0) return `${quoted(slots[WB])} retires, and every stage moves on.`;
  return cycle < 5
    ? 'The pipeline is filling: the first instruction reaches WB in cycle 5.'
    : 'No instruction retires: WB holds a slot that an earlier stall or flush left empty.';
}
