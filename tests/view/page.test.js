// The page in headless Chromium. LC3 names the command; CHROMIUM names the browser.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const executablePath = process.env.CHROMIUM;

/** Writes the page for `flags`, opens it, and fails on any error or request. */
async function withPage(flags, check, source) {
  const folder = mkdtempSync(join(tmpdir(), 'lc3-'));
  const [file, stats, program] = ['page.html', 'stats.json', 'p.asm'].map((name) =>
    join(folder, name),
  );
  if (source) writeFileSync(program, source);
  spawnSync(process.env.LC3, [
    '--html',
    file,
    '--stats',
    stats,
    ...flags,
    ...(source ? [program] : []),
  ]);
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => problems.push(message.text()));
    page.on(
      'request',
      (request) => request.url().startsWith('file:') || problems.push(request.url()),
    );
    await page.goto(pathToFileURL(file).href);
    await check(page, JSON.parse(readFileSync(stats)), statSync(file).size);
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}

test('stepping through a run shows what the statistics count', () =>
  withPage(
    ['programs/sum.asm', '--dcache', '8:2:1', '--branch', 'bimodal'],
    async (page, stats) => {
      const seen = { stalled: 0, frozen: 0, retired: 0 };
      for (let cycle = 1; cycle <= stats.cycles; cycle++) {
        assert.equal(await page.textContent('#cycle'), `Cycle ${cycle} of ${stats.cycles}`);
        const sentence = await page.textContent('.sentence');
        if (sentence.includes('waits in ID')) seen.stalled++;
        if (sentence.includes('frozen')) seen.frozen++;
        else if (!(await page.textContent('[data-stage=WB]')).includes('bubble')) seen.retired++;
        await page.keyboard.press('ArrowRight');
      }
      assert.deepEqual(seen, {
        stalled: stats.lost.data,
        frozen: stats.lost.memory,
        retired: stats.instructions,
      });
      const registers = await page.locator('.registers span').allTextContents();
      assert.deepEqual(
        registers.slice(0, 8).map((text) => parseInt(text.slice(4), 16)),
        stats.registers,
      );
      for (const [cause, cycles] of Object.entries(stats.lost)) {
        assert.match(
          await page.textContent(`[data-cause=${cause}]`),
          new RegExp(`^${cause} ${cycles} `),
        );
      }
    },
  ));

test('next stall finds the load-use hazard, and going back restores the page', () =>
  withPage(['programs/sum.asm'], async (page) => {
    await page.keyboard.press('s');
    assert.match(await page.textContent('#cycle'), /^Cycle 6 /);
    assert.match(await page.textContent('.sentence'), /ADD R0, R0, R3.*needs R3 from.*LDR/);
    const before = await page.innerHTML('main');
    for (const button of ['#forward', '#forward', '#back', '#back']) await page.click(button);
    assert.equal(await page.innerHTML('main'), before);
  }));

test('two machines stand side by side', () =>
  withPage(['programs/sum.asm', '--compare', '--forwarding none'], async (page) => {
    assert.deepEqual(await page.locator('h2').allTextContents(), [
      'Default pipeline: 20 instructions in 32 cycles',
      '--forwarding none: 20 instructions in 48 cycles',
    ]);
  }));

test('source and output stay text', () => {
  const markup = '</script><img src=x onerror=console.log(1)><!--';
  return withPage(
    [],
    async (page) => {
      await page.keyboard.press('End');
      assert.ok((await page.textContent('.output')).includes(markup));
      assert.ok((await page.textContent('.source')).includes(markup));
      assert.equal(await page.locator('img').count(), 0);
    },
    `.ORIG x3000\nLEA R0, S ; ${markup}\nPUTS\nHALT\nS .STRINGZ "${markup}"\n.END\n`,
  );
});

test('a window of 100,000 cycles is under 10 MB', () =>
  withPage(['programs/benchmarks/quicksort.asm'], async (page, stats, size) => {
    assert.ok(size < 10e6, `${size} bytes`);
    await page.keyboard.press('End');
    assert.match(await page.textContent('#cycle'), /^Cycle 100,000 /);
  }));
