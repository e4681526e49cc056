// One run, unpacked from the data that tools/view/page.cpp wrote.

/**
 * @typedef {{cycles: number, executions: number, lost: Record<string, number>}} Costs
 * @typedef {{total: Costs, lines: (Costs & {address: number, text: string})[],
 *   routines: {address: number, name: string}[],
 *   stacks: {id: number, parent: number, routine: number, cycles: number}[]}} Profile
 * @typedef {{firstCycle: number, registers: number[], nzp: number, output: [number, string][],
 *   sites: [number, number, string, number, number][], flights: number[], steps: number[], events: number[],
 *   counters: number[], icache: number[], dcache: number[]}} PackedWindow
 * @typedef {{file: string, flags: string, stop: string, icache: number[] | null,
 *   dcache: number[] | null, profile: Profile, window: PackedWindow}} PackedRun
 * @typedef {{pc: number, word: number, text: string, sources: number[], first: number, last: number, kind: number,
 *   squashed: boolean, a?: number, b?: number, result?: number, changes: number[][],
 *   stores: number[][]}} Flight
 * @typedef {ReturnType<typeof unpackFlags> & {index: number, cycle: number, cycles: number,
 *   slots: (Flight | undefined)[]}} Step
 */

export const STAGES = ['IF', 'ID', 'EX', 'MEM', 'WB'];
export const [IF, ID, EX, MEM, WB] = [0, 1, 2, 3, 4];
export const CODES = 8;

/** @param {number} flags */
function unpackFlags(flags) {
  /** @param {number} shift @param {number} width */
  const field = (shift, width) => (flags >> shift) & ((1 << width) - 1);
  // Each path is the stage that a value comes from, the stage that takes it, and which operand.
  const paths = [
    [field(0, 2), EX, 0],
    [field(2, 2), EX, 1],
    [field(16, 1), ID, 0],
    [2 * field(17, 1), MEM, 1],
  ];
  return {
    forwards: paths
      .filter(([from]) => from)
      .map(([from, into, operand]) => ({ from: from + EX, into, operand })),
    redirect: field(4, 2),
    halts: field(6, 2) === 3,
    mispredicts: field(4, 2) !== 0 && field(6, 2) === 0,
    stalls: field(8, 1) === 1 && field(4, 2) === 0,
    blocker: field(9, 3),
    waitedFor: field(12, 4),
    fetchWaits: field(18, 1) === 1,
    dataWaits: field(19, 1) === 1,
  };
}

/** How many of `items`, from the first, pass `test`. @template T @param {T[]} items @param {(item: T) => boolean} test */
export function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A table whose entries change at known steps. */
export class History {
  /** @param {number[]} changes Triples of step, index and value. */
  constructor(changes = []) {
    /** @type {number[][][]} */
    this.entries = [];
    for (let n = 0; n < changes.length; n += 3)
      this.set(changes[n], changes[n + 1], changes[n + 2]);
  }

  /** @param {number} step @param {number} index @param {number} value */
  set(step, index, value) {
    (this.entries[index] ??= []).push([step, value]);
  }

  /** @param {number} step */
  at(step) {
    return this.entries.map((changes) => {
      const known = Math.max(
        countWhile(changes, ([when]) => when <= step),
        1,
      );
      return { value: changes[known - 1][1], changed: known > 1 && changes[known - 1][0] === step };
    });
  }
}

export class Run {
  /** @param {PackedRun} data */
  constructor(data) {
    this.data = data;
    /** @type {Flight[]} */
    this.flights = [];
    /** @type {Step[]} */
    this.steps = [];
    /** @type {number[][]} Step, address and value. */
    this.stores = [];
    this.registers = new History();
    [...data.window.registers, data.window.nzp].forEach((value, index) =>
      this.registers.set(-1, index, value),
    );
    this.tables = {
      counters: new History(data.window.counters),
      icache: new History(data.window.icache),
      dcache: new History(data.window.dcache),
    };
    this.firstCycle = data.window.firstCycle;
    this.lastCycle = this.firstCycle - 1;
    this.eventsRead = 0;
    for (let n = 0; n < data.window.steps.length; n += 6)
      this.addStep(data.window.steps.slice(n, n + 6));
  }

  /** @param {number[]} packed */
  addStep([cycles, full, flags, a, b, result]) {
    const index = this.steps.length;
    const before = this.steps.at(-1);
    const [fetched, decoded, ...older] = before?.slots ?? [];
    const slots = before?.stalls
      ? [fetched, decoded, undefined, ...older]
      : [undefined, fetched, decoded, ...older];
    slots.length = STAGES.length;
    for (let stage = WB; stage >= IF; stage--) {
      const flight = (slots[stage] =
        full & (1 << stage) ? (slots[stage] ?? this.addFlight(index)) : undefined);
      if (flight) flight.last = index;
    }
    const step = { ...unpackFlags(flags), index, cycle: this.lastCycle + 1, cycles, slots };
    for (const flight of slots.slice(0, step.redirect)) if (flight) flight.squashed = true;
    const [, decoding, executing, committing] = slots;
    if (decoding) Object.assign(decoding, { a, b });
    if (executing) executing.result = result;
    if (committing) this.commit(committing, index);
    this.steps.push(step);
    this.lastCycle += cycles;
  }

  /** @param {number} first */
  addFlight(first) {
    const { sites, flights } = this.data.window;
    const [pc, word, text, ...sources] = sites[flights[this.flights.length]];
    /** @type {Flight} */
    const flight = {
      pc,
      word,
      text,
      sources,
      first,
      last: first,
      kind: 0,
      squashed: false,
      changes: [],
      stores: [],
    };
    this.flights.push(flight);
    return flight;
  }

  /** @param {Flight} flight @param {number} index */
  commit(flight, index) {
    const next = () => this.data.window.events[this.eventsRead++];
    const header = next();
    flight.kind = header >> 7;
    flight.changes = Array.from({ length: (header >> 3) & 3 }, () => [next(), next()]);
    flight.stores = Array.from({ length: (header >> 5) & 3 }, () => [next(), next()]);
    for (const [register, value] of flight.changes) this.registers.set(index + 1, register, value);
    if (this.registers.entries[CODES].at(-1)?.[1] !== (header & 7))
      this.registers.set(index + 1, CODES, header & 7);
    for (const store of flight.stores) this.stores.push([index, ...store]);
  }

  /** The step that holds `cycle`, or the nearest. @param {number} cycle */
  stepAt(cycle) {
    return this.steps[Math.max(countWhile(this.steps, (step) => step.cycle <= cycle) - 1, 0)];
  }

  /** The nearest cycle in `direction` in which time is lost. @param {number} cycle @param {number} direction */
  nextLoss(cycle, direction) {
    for (let index = this.stepAt(cycle).index; this.steps[index]; index += direction) {
      const step = this.steps[index];
      const loses = step.stalls || (step.redirect !== 0 && !step.halts);
      const at = loses ? step.cycle : step.cycle + 1;
      if ((loses || step.cycles > 1) && (at - cycle) * direction > 0) return at;
    }
    return undefined;
  }
}

/** The register or codes that an operand reads. @param {Flight} flight @param {number} operand */
export function sourceName({ sources }, operand) {
  return sources[operand] === CODES ? 'NZP' : `R${sources[operand]}`;
}
