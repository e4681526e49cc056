// The C++ of tools/workbench/service.cpp, in a worker, so that no run can freeze the page.
import { byId } from '../../view/page/dom.js';
import { fromBase64, inflated } from './bytes.js';
import { bytesOf } from './project.js';

const script = URL.createObjectURL(
  new Blob([byId('worker').textContent ?? ''], { type: 'text/javascript' }),
);
const binary = inflated(fromBase64(byId('module').textContent ?? ''), Infinity);

export class Engine {
  worker = new Worker(script);
  /** @type {((answer: any) => void)[]} */
  waiting = [];

  constructor() {
    this.worker.onmessage = ({ data }) => this.waiting.shift()?.(data);
    this.started = binary.then((bytes) => this.worker.postMessage(bytes));
  }

  /** `files` replace those that it had. @param {object} request @param {import('./project.js').ProjectFile[]} [files] @returns {Promise<any>} */
  async ask(request, files) {
    const contents = files?.map((file) => [file.name, bytesOf(file)]);
    await this.started;
    const answer = await new Promise((resolve) => {
      this.waiting.push(resolve);
      this.worker.postMessage({ request, contents });
    });
    if (answer.error) throw new Error(answer.error);
    return answer;
  }
}
