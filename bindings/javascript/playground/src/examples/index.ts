/** The examples. The Vite plugin checks each as it is imported, but for the one that is meant to be wrong. */

import type { Project } from '../state/project';
import blobs from './blobs.glsl';
import dunes from './dunes.frag';
import knotFragment from './knot.frag';
import knotVertex from './knot.vert';
import mistakes from './mistakes.frag?raw';
import square from './square.vert';

function example(title: string, given: Pick<Project, 'fragment'> & Partial<Project>) {
  const project: Project = { vertex: square, shadertoy: false, lint: true, to: 'wgsl', values: {}, ...given };
  return { title, project };
}

export const EXAMPLES = [
  example('Knot: WebGL 2, with a block', {
    vertex: knotVertex,
    fragment: knotFragment,
    values: { thickness: [0.3], baseColour: [0.35, 0.3, 1], rimColour: [1, 0.42, 0.35], gloss: [0.7], stripes: [36] },
  }),
  example('Dunes: WebGL 1', { fragment: dunes, values: { sunHeight: [0.62], skyColour: [1, 0.55, 0.35] } }),
  example('Blobs: Shadertoy’s form', { fragment: blobs, shadertoy: true }),
  example('Three mistakes to fix', { fragment: mistakes, values: { rings: [8] } }),
] as const;

export function indexOfExample({ vertex, fragment, shadertoy }: Project): number {
  return EXAMPLES.findIndex(
    ({ project }) => project.vertex === vertex && project.fragment === fragment && project.shadertoy === shadertoy,
  );
}
