// The five stages in one cycle, with the paths that are active in it lit up.
import { arrow, hex, label, svg } from './dom.js';
import { CODES, EX, ID, IF, MEM, STAGES, WB, sourceName } from './run.js';

const [PITCH, BOX_WIDTH, BOX_TOP, BOX_BOTTOM] = [200, 176, 44, 168];
const FORWARD_PATHS = [
  [MEM, EX, 0],
  [WB, EX, 0],
  [MEM, EX, 1],
  [WB, EX, 1],
  [MEM, ID, 0],
  [WB, MEM, 1],
];

/** @param {number} stage */
function centreOf(stage) {
  return stage * PITCH + PITCH / 2;
}

/**
 * An operand in EX: what ID read, unless a path brings a newer value.
 * @param {import('./run.js').Step} step @param {import('./run.js').Flight} flight
 * @param {number} operand @param {number} latched
 */
function operandText(step, flight, operand, latched) {
  const name = sourceName(flight, operand);
  const path = step.forwards.find((each) => each.into === EX && each.operand === operand);
  const producer = path && step.slots[path.from];
  const value = !path ? latched : path.from === MEM ? producer?.result : producer?.changes[0]?.[1];
  if (value === undefined) return `${name} is forwarded`;
  const codes = path ? (value === 0 ? 2 : value & 0x8000 ? 4 : 1) : value;
  const text = name === 'NZP' ? codes.toString(2).padStart(3, '0') : hex(value);
  return `${name} ${text}${path ? ` from ${STAGES[path.from]}` : ''}`;
}

/**
 * What the latch in front of a stage holds.
 * @param {import('./run.js').Step} step @param {import('./run.js').Flight} flight @param {number} stage
 */
function latchValues(step, flight, stage) {
  const opcode = flight.word >> 12;
  const [readsA, readsB] = flight.sources.map((source) => source <= CODES);
  if (stage <= ID) return [`word ${hex(flight.word)}`];
  if (stage === EX && flight.a !== undefined && flight.b !== undefined) {
    return [
      readsA && operandText(step, flight, 0, flight.a),
      readsB && operandText(step, flight, 1, flight.b),
    ];
  }
  if (stage === MEM && flight.result !== undefined && ![0, 8, 12, 13, 15].includes(opcode)) {
    const accesses = [2, 3, 6, 7, 10, 11].includes(opcode);
    return [
      `${accesses ? 'address' : 'result'} ${hex(flight.result)}`,
      ...flight.stores.slice(0, 1).map(([, value]) => `stores ${hex(value)}`),
    ];
  }
  return stage === WB
    ? flight.changes.map(([register, value]) => `R${register} ← ${hex(value)}`)
    : [];
}

/** @param {import('./run.js').Step} step @param {number} stage @param {boolean} frozen */
function stageBox(step, stage, frozen) {
  const flight = step.slots[stage];
  const x = centreOf(stage);
  const discarded = stage < step.redirect || (stage >= MEM && flight?.kind);
  const [state, style] = !flight
    ? ['', 'empty']
    : frozen
      ? [' frozen', 'wait']
      : discarded
        ? [' ✕ squashed', 'gone']
        : step.stalls && stage <= ID
          ? [' stalled', 'wait']
          : ['', ''];
  const lines = flight
    ? [hex(flight.pc), flight.text.slice(0, 20), ...latchValues(step, flight, stage)]
    : ['', 'bubble'];
  return svg('svg', { 'data-stage': STAGES[stage] }, [
    svg('rect', {
      x: x - BOX_WIDTH / 2,
      y: BOX_TOP,
      width: BOX_WIDTH,
      height: BOX_BOTTOM - BOX_TOP,
      rx: 8,
      class: style,
    }),
    label(x, BOX_TOP + 22, STAGES[stage] + state, 'middle name'),
    ...lines
      .filter((line) => line !== false)
      .map((line, n) =>
        label(x, BOX_TOP + 46 + 22 * n, line, n === 1 && flight ? 'middle' : 'middle faint'),
      ),
  ]);
}

/** @param {import('./run.js').Step} step @param {boolean} frozen */
export function drawDatapath(step, frozen) {
  const picture = svg('svg', {
    viewBox: '0 0 1000 232',
    role: 'img',
    'aria-label': 'The datapath',
  });
  for (let stage = IF; stage <= WB; stage++) {
    if (stage > IF)
      picture.append(
        svg('rect', {
          x: stage * PITCH - 5,
          y: BOX_TOP + 12,
          width: 10,
          height: 100,
          class: 'latch',
        }),
      );
    picture.append(stageBox(step, stage, frozen));
  }
  const lit = FORWARD_PATHS.map(([from, into, operand]) => {
    const [start, end] = [
      centreOf(from) + (into === EX ? 0 : 24),
      centreOf(into) - 50 + 60 * operand,
    ];
    const y = BOX_BOTTOM + (from - into === 1 ? 24 : 46) + (into === ID ? 12 : 0);
    const points = [
      [start, BOX_BOTTOM],
      [start, y],
      [end, y],
      [end, BOX_BOTTOM + 2],
    ];
    picture.append(svg('path', { d: `M${points.join('L')}` }));
    const taker = step.slots[into];
    if (
      !taker ||
      !step.forwards.some(
        (path) => path.from === from && path.into === into && path.operand === operand,
      )
    )
      return [];
    const path = arrow(points, 'forward');
    path.append(label(end + (operand ? 100 : -54), y - 6, `forward ${sourceName(taker, operand)}`));
    return [path];
  });
  picture.append(...lit.flat());

  const [from, to, style, text] = step.stalls
    ? [step.blocker, ID, 'stall', 'stall: the value is not ready']
    : [step.redirect, IF, 'flush', step.halts ? 'halt' : 'flush, and a new PC'];
  if (from !== 0) {
    const path = arrow(
      [
        [centreOf(from), BOX_TOP],
        [centreOf(from), 22],
        [centreOf(to), 22],
        [centreOf(to), BOX_TOP - 2],
      ],
      style,
    );
    path.append(label((centreOf(from) + centreOf(to)) / 2, 14, text));
    picture.append(path);
  }
  return picture;
}
