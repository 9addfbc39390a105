/**
 * Keeps the work in the URL, to share, and in the tab's storage, for a reload. The storage also has the last
 * keystrokes, which the URL gets a moment later, and a text that is too large for a link.
 */

import { encodeLink } from './link';
import { type Project, parseProject } from './project';

export interface Draft {
  project: Project;
  /** Whether it may be drawn without asking. */
  isTrusted: boolean;
}

const key = (name: string) => `shaderlang ${location.pathname} ${name}`;
let saves = 0;

/** The tab's draft, and whether the URL is the one that was written for it. */
export function loadDraft(): (Draft & { ownsUrl: boolean }) | undefined {
  try {
    const stored = (name: string) => sessionStorage.getItem(key(name)) ?? '';
    const ownsUrl = location.hash === stored('link');
    return { project: parseProject(stored('project')), isTrusted: stored('trusted') === 'true', ownsUrl };
  } catch {
    return undefined;
  }
}

/** Says whether the browser took it. */
export function storeDraft({ project, isTrusted }: Draft): boolean {
  return store('project', JSON.stringify(project)) && store('trusted', String(isTrusted));
}

/** Puts the project into the URL, and gives that. One that is too large leaves a URL with no project. */
export async function writeUrl(project: Project): Promise<string | undefined> {
  const [turn, before] = [++saves, location.hash];
  const hash = await encodeLink(project);
  const url = location.href.replace(/#.*/, '') + (hash ?? '');
  // Meanwhile the user may have typed on, or opened another link.
  if (turn === saves && location.hash === before) {
    history.replaceState(null, '', url);
    store('link', location.hash);
  }
  return hash && url;
}

function store(name: string, value: string): boolean {
  try {
    sessionStorage.setItem(key(name), value);
    return true;
  } catch {
    return false;
  }
}
