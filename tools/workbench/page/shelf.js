// The projects that this browser keeps. Each has a key of its own, so none can overwrite another.
import { flawOf, readProject } from './project.js';

const [PREFIX, LAST_OPEN] = ['lc3pipe.project.', 'lc3pipe.open'];

export class Shelf {
  /** Of the open project; empty until it is first changed. */
  key = '';
  /** What this tab last read or wrote there. */
  seen = '';

  constructor() {
    // A browser may forbid even asking.
    try {
      this.store = localStorage;
    } catch {
      this.store = undefined;
    }
  }

  /** Each key with its project's name, the newest first. */
  list() {
    const keys = Object.keys(this.store ?? {}).filter((key) => key.startsWith(PREFIX));
    return keys
      .sort()
      .reverse()
      .map((key) => {
        const when = new Date(parseInt(key.slice(PREFIX.length))).toLocaleString([], {
          dateStyle: 'short',
          timeStyle: 'short',
        });
        try {
          return [key, `${JSON.parse(this.store?.[key]).name} (${when})`];
        } catch {
          return [key, `damaged (${when})`];
        }
      });
  }

  /** @param {string} key */
  take(key) {
    const json = this.store?.[key];
    try {
      const [project] = readProject(json);
      [this.key, this.seen] = [key, json];
      return project;
    } catch (error) {
      throw new Error(`That project is ${flawOf(error)}. It is left as it is.`);
    }
  }

  /** If another tab has changed it meanwhile, both versions are kept. @param {import('./project.js').Project} project */
  keep(project) {
    const ours = this.key && this.store?.[this.key] === this.seen;
    if (this.key && !ours) project.name += ', copy';
    const json = JSON.stringify(project);
    try {
      if (!this.store) throw new Error();
      const key = ours ? this.key : `${PREFIX}${Date.now()}-${Math.random()}`;
      this.store.setItem(key, json);
      [this.key, this.seen] = [key, json];
      this.lastOpen = key;
    } catch {
      throw new Error(
        'The browser cannot keep your work: its store is full or switched off. Save your files.',
      );
    }
  }

  remove() {
    this.store?.removeItem(this.key);
  }

  /** A key, or an example's name. */
  get lastOpen() {
    return this.store?.[LAST_OPEN] ?? '';
  }
  set lastOpen(choice) {
    try {
      this.store?.setItem(LAST_OPEN, choice);
    } catch {
      // Only a convenience is lost.
    }
  }
}
