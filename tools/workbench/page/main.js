// The workbench's buttons and keys.
import '@xterm/xterm/css/xterm.css';
import '../../view/page/page.css';
import './workbench.css';
import { byId } from '../../view/page/dom.js';
import { Desk } from './desk.js';
import { FILE_COMMANDS } from './files.js';
import { linkTo } from './link.js';
import { toggleTests } from './tests.js';

const desk = new Desk();
const { runner, screen } = desk;

/** What goes wrong is said at the top of the page. @param {() => unknown} command */
async function attempt(command) {
  if (!desk.unkept) byId('notice').textContent = '';
  try {
    await command();
  } catch (error) {
    screen.failed(/** @type {Error} */ (error));
  }
}

/** What has just been typed is assembled first. @param {number} direction */
const step = (direction) => () => {
  if (desk.pause) desk.reload({});
  runner.step(direction, byId('unit').value === 'instruction');
};

/** By the button's id. @type {Record<string, (desk: Desk) => unknown>} */
const commands = {
  ...FILE_COMMANDS,
  grade: toggleTests,
  restart: () => desk.reload({}),
  back: step(-1),
  forward: step(1),
  run() {
    if (runner.target && !desk.pause) return runner.stop();
    const status = runner.statuses[0];
    const anew = desk.pause || (status?.stop === 'halt' && runner.place.cycle === status.cycles);
    if (anew) desk.reload({});
    runner.go(() =>
      anew && screen.breakpoints().includes(screen.present.pc) ? undefined : { run: true },
    );
  },
  pin() {
    desk.project.pinned = desk.project.pinned ? undefined : { ...desk.project.settings };
    if (desk.shelf.key) desk.keep();
    desk.showPin();
    runner.repin();
  },
  defaults() {
    desk.project.settings = {};
    desk.set({});
  },
  async share() {
    byId('link').value = await linkTo(desk.project, await runner.moment());
    document.querySelector('dialog')?.showModal();
    byId('link').select();
  },
  copy: () => navigator.clipboard.writeText(byId('link').value),
};
for (const [id, command] of Object.entries(commands)) {
  byId(id).addEventListener('click', () => {
    if (byId('menu').contains(byId(id))) byId('menu').removeAttribute('open');
    attempt(() => command(desk));
  });
}

document.addEventListener('keydown', (event) => {
  const { key, shiftKey, ctrlKey, metaKey, altKey, target } = event;
  const inAField = /** @type {Element} */ (target).closest(
    'input, select, textarea, .cm-editor, .canvas, .scroll',
  );
  const arrow =
    inAField || ctrlKey || metaKey || altKey
      ? undefined
      : { ArrowLeft: 'back', ArrowRight: 'forward' }[key];
  const shortcut = ctrlKey || metaKey ? { Enter: 'run', s: 'save' }[key] : undefined;
  const id = key === 'F8' ? (shiftKey ? 'back' : 'forward') : (arrow ?? shortcut);
  if (key === 'Escape') byId('menu').removeAttribute('open');
  if (!id) return;
  event.preventDefault();
  byId(id).click();
});

const goTo = (/** @type {string} */ id) => () => {
  const cycle = Math.max(1, Math.min(Math.round(Number(byId(id).value)), Number.MAX_SAFE_INTEGER));
  runner.later(() => ([runner.target, runner.moved] = [runner.statuses[0] && { cycle }, true]));
};
byId('scrubber').addEventListener('input', goTo('scrubber'));
byId('goto').addEventListener('change', goTo('goto'));
byId('address').addEventListener('input', () => runner.later(() => {}));
byId('project').addEventListener('change', () => attempt(() => desk.choose(byId('project').value)));
addEventListener('resize', () => runner.queued || runner.later(() => {}));
addEventListener('beforeunload', (event) => desk.unkept && event.preventDefault());
addEventListener(
  'pointerdown',
  ({ target }) =>
    byId('menu').contains(/** @type {Node} */ (target)) || byId('menu').removeAttribute('open'),
);
addEventListener('hashchange', () => attempt(() => desk.resume()));
attempt(() => desk.resume());
