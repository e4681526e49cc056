// A headless browser for the tests of a file. BROWSER is the path of Chromium or Firefox.
import { chromium, firefox } from 'playwright-core';

const executablePath = process.env.BROWSER;

/** Errors, messages and requests to the network go into `problems`. */
export async function openBrowser(problems) {
  const browser = await (/firefox/.test(executablePath)
    ? firefox.launch({ channel: 'moz-firefox', executablePath })
    : chromium.launch({ executablePath }));
  const page = await (await browser.newContext()).newPage();
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  page.on(
    'request',
    (request) => /^(file|blob|data):/.test(request.url()) || problems.push(request.url()),
  );
  return [browser, page];
}
