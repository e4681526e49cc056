// A project and a cycle of its run, in the part of an address that never leaves the browser.
import { deflated, fromBase64, inflated, toBase64 } from './bytes.js';
import { flawOf, readProject } from './project.js';

const [MOST_LETTERS, MOST_UNPACKED] = [500_000, 4_000_000];

/** @param {import('./project.js').Project} project @param {import('./project.js').Moment} moment */
export async function linkTo(project, moment) {
  const json = JSON.stringify({ ...project, ...moment });
  const packed = toBase64(await deflated(json))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
  if (packed.length > MOST_LETTERS || new Blob([json]).size > MOST_UNPACKED)
    throw new Error('This project is too large for a link. Save its files instead.');
  return `${location.href.split('#')[0]}#p=${packed}`;
}

/** @param {string} hash */
export async function readLink(hash) {
  try {
    if (!hash.startsWith('#p=')) throw new SyntaxError();
    if (hash.length > MOST_LETTERS + 3) throw new RangeError('too large');
    const bytes = fromBase64(hash.slice(3).replaceAll('-', '+').replaceAll('_', '/'));
    return readProject(new TextDecoder().decode(await inflated(bytes, MOST_UNPACKED)));
  } catch (error) {
    throw new Error(`This link is ${flawOf(error)}, so it was not opened.`);
  }
}
