/** All that a link holds. */

import type { Output } from 'shaderlang';

export interface Project {
  vertex: string;
  fragment: string;
  shadertoy: boolean;
  lint: boolean;
  to: Output;
  /** The numbers of each uniform's control, by its name. */
  values: Record<string, number[]>;
}

export const OUTPUTS: Record<Output, { label: string; extension: string }> = {
  essl: { label: 'GLSL ES', extension: 'glsl' },
  wgsl: { label: 'WGSL', extension: 'wgsl' },
  msl: { label: 'Metal', extension: 'metal' },
  spirv: { label: 'SPIR-V', extension: 'spv' },
  hlsl: { label: 'HLSL, Direct3D 12', extension: 'hlsl' },
  hlsl11: { label: 'HLSL, Direct3D 11', extension: 'hlsl' },
  hlsl9: { label: 'HLSL, Direct3D 9', extension: 'hlsl' },
  glsl450: { label: 'GLSL 4.50', extension: 'glsl' },
  glsl440: { label: 'GLSL 4.40', extension: 'glsl' },
  glsl430: { label: 'GLSL 4.30', extension: 'glsl' },
  glsl420: { label: 'GLSL 4.20', extension: 'glsl' },
  glsl410: { label: 'GLSL 4.10', extension: 'glsl' },
  glsl400: { label: 'GLSL 4.00', extension: 'glsl' },
  glsl330: { label: 'GLSL 3.30', extension: 'glsl' },
  glsl150: { label: 'GLSL 1.50', extension: 'glsl' },
  glsl140: { label: 'GLSL 1.40', extension: 'glsl' },
  glsl130: { label: 'GLSL 1.30', extension: 'glsl' },
  glsl: { label: 'GLSL 1.10', extension: 'glsl' },
};

/** A project from untrusted JSON. Only the two texts must be right: any other field falls back on its default. */
export function parseProject(json: string): Project {
  const { vertex, fragment, shadertoy, lint, to, values } = JSON.parse(json) as Record<string, unknown>;
  if (typeof vertex !== 'string' || typeof fragment !== 'string') throw new Error('it holds no shaders');
  const isNumbers = (entry: [string, unknown]): entry is [string, number[]] =>
    Array.isArray(entry[1]) && entry[1].every(Number.isFinite);
  return {
    vertex,
    fragment,
    shadertoy: shadertoy === true,
    lint: lint === true,
    to: typeof to === 'string' && Object.hasOwn(OUTPUTS, to) ? (to as Output) : 'essl',
    values: Object.fromEntries(Object.entries(typeof values === 'object' ? (values ?? {}) : {}).filter(isNumbers)),
  };
}
