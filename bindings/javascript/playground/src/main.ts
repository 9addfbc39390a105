/** Joins the panels, the compiler and the stored state. */

import type { Output } from 'shaderlang';

import { Compiler } from './compiler';
import { find, make } from './dom';
import { EXAMPLES, indexOfExample } from './examples';
import { showControls } from './panels/controls';
import { Editor } from './panels/editor';
import { copy, dismiss, notify } from './panels/notice';
import { showProblems, showVerdict } from './panels/problems';
import { showReflection } from './panels/reflection';
import { setUpTabs } from './panels/tabs';
import { TranslationPanel } from './panels/translation';
import { Picture } from './picture';
import { decodeLink } from './state/link';
import { OUTPUTS, type Project } from './state/project';
import { type Draft, loadDraft, storeDraft, writeUrl } from './state/store';
import type { Analysis } from './worker/messages';

const COMPILE_DELAY_MS = 150;
/** Safari allows a hundred changes of the URL in thirty seconds. */
const SAVE_DELAY_MS = 400;

const example = find<HTMLSelectElement>('#example');
const output = find<HTMLSelectElement>('#output');
const shadertoy = find<HTMLInputElement>('#shadertoy');
const lint = find<HTMLInputElement>('#lint');
const editors = { vertex: new Editor('vertex', changed), fragment: new Editor('fragment', changed) };
const translation = new TranslationPanel();
const compiler = new Compiler(show, (reason) => showVerdict('error', `The compiler stopped: ${reason}`));
const picture = new Picture((trust) => {
  isTrusted = trust;
  saveSoon();
});

let values: Project['values'] = {};
let isTrusted = true;
let compileTimer: number | undefined;
let saveTimer: number | undefined;

function project(): Project {
  const [vertex, fragment] = [editors.vertex.text, editors.fragment.text];
  return { vertex, fragment, shadertoy: shadertoy.checked, lint: lint.checked, to: output.value as Output, values };
}

function load(draft: Draft): void {
  editors.vertex.load(draft.project.vertex);
  editors.fragment.load(draft.project.fragment);
  ({ shadertoy: shadertoy.checked, lint: lint.checked, to: output.value } = draft.project);
  [values, isTrusted] = [structuredClone(draft.project.values), draft.isTrusted];
  picture.clear();
  translation.clear();
  find('#uniforms').replaceChildren();
  compile();
}

/** Loads other work, and offers to bring back what the user had written. */
function replace(draft: Draft, news: string): void {
  const former = { project: project(), isTrusted };
  const isKept = draft.project.vertex === former.project.vertex && draft.project.fragment === former.project.fragment;
  load(draft);
  void save();
  if (!isKept && indexOfExample(former.project) < 0) {
    notify(news, { label: 'Bring my text back', run: () => replace(former, 'Your text is back.') });
  }
}

function changed(): void {
  compiler.forget();
  clearTimeout(compileTimer);
  compileTimer = window.setTimeout(compile, COMPILE_DELAY_MS);
  find('main').ariaBusy = 'true';
  saveSoon();
}

function compile(): void {
  const current = project();
  example.selectedIndex = indexOfExample(current) + 1;
  find('#vertex').classList.toggle('unused', current.shadertoy);
  find('main').ariaBusy = 'true';
  compiler.analyse(current);
}

function show(analysis: Analysis): void {
  for (const stage of ['vertex', 'fragment'] as const) {
    const version = analysis.versions[stage];
    editors[stage].underline(analysis.problems);
    if (stage === 'vertex' && shadertoy.checked) editors[stage].describe('Shadertoy supplies it');
    else
      editors[stage].describe(version ? { 100: 'WebGL 1 · GLSL ES 1.00', 300: 'WebGL 2 · GLSL ES 3.00' }[version] : '');
  }
  showProblems(analysis, editors, () => {
    shadertoy.click();
    shadertoy.focus();
  });
  translation.show(analysis.translation);
  showReflection(analysis.reflection);
  if (analysis.drawing) {
    showControls(analysis.drawing, values, () => {
      picture.redraw();
      saveSoon();
    });
    picture.show(analysis.drawing, values, isTrusted);
  }
  find('main').ariaBusy = 'false';
}

function saveSoon(): void {
  clearTimeout(saveTimer);
  saveTimer = window.setTimeout(() => void save(), SAVE_DELAY_MS);
}

async function save(): Promise<string | undefined> {
  clearTimeout(saveTimer);
  const current = project();
  const isStored = storeDraft({ project: current, isTrusted });
  const url = await writeUrl(current);
  if (!isStored && !url) notify('This text is too large for the browser to keep. A reload will lose it.');
  return url;
}

async function openLink(): Promise<void> {
  const { hash } = location;
  if (!hash) return;
  clearTimeout(saveTimer);
  try {
    const shared = await decodeLink(hash);
    if (location.hash !== hash) return;
    dismiss();
    replace({ project: shared, isTrusted: indexOfExample(shared) >= 0 }, 'The link is open.');
  } catch (error) {
    notify(`${(error as Error).message} The editors are as they were.`);
  }
}

example.append(...EXAMPLES.map(({ title }) => make('option', {}, title)));
output.append(...Object.entries(OUTPUTS).map(([value, { label }]) => make('option', { value }, label)));
example.onchange = () => {
  const chosen = EXAMPLES[example.selectedIndex - 1];
  if (chosen) replace({ project: { ...chosen.project, to: project().to }, isTrusted: true }, 'The example is open.');
};
output.onchange = shadertoy.onchange = lint.onchange = changed;
find('#share').onclick = async () => {
  const url = await save();
  if (url) await copy(find('#share'), url, 'The link is in the address bar.');
  else notify('This text is too large for a link, which holds up to 1 MiB.');
};
addEventListener('hashchange', () => void openLink());
addEventListener('pagehide', () => storeDraft({ project: project(), isTrusted }));
setUpTabs();

const draft = loadDraft();
load(draft ?? { project: EXAMPLES[0].project, isTrusted: true });
if (draft?.ownsUrl) saveSoon();
else void openLink();
