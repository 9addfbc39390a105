/** The compiler runs here, so that no shader holds up the page. */

import { link } from 'shaderlang';

import shadertoyVertex from './shadertoy.vert?raw';
import { drawing } from './drawing';
import type { Analysis, Request } from './messages';
import { problems } from './problems';
import { reflection } from './reflection';
import { translation } from './translation';

function analyse({ vertex, fragment, shadertoy, lint, to }: Request): Analysis {
  const shaders = [
    shadertoy ? { name: '<shadertoy vertex>', text: shadertoyVertex } : { name: 'vertex', text: vertex },
    { name: 'fragment', text: fragment },
  ] as const;
  const essl = link(...shaders, { shadertoy, lint });
  return {
    problems: problems(essl),
    versions: { vertex: essl.vertex.interface?.version, fragment: essl.fragment.interface?.version },
    translation: translation(to, to === 'essl' ? essl : link(...shaders, { shadertoy, lint, to }), essl),
    reflection: reflection(essl),
    drawing: drawing(essl),
  };
}

onmessage = ({ data }: MessageEvent<Request>) => postMessage(analyse(data));
