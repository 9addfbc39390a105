// The files that the Vite plugin makes into strings.
declare module '*.glsl' {
  const source: string;
  export default source;
}
declare module '*.essl' {
  const source: string;
  export default source;
}
declare module '*.vert' {
  const source: string;
  export default source;
}
declare module '*.vertex' {
  const source: string;
  export default source;
}
declare module '*.vs' {
  const source: string;
  export default source;
}
declare module '*.vsh' {
  const source: string;
  export default source;
}
declare module '*.vshader' {
  const source: string;
  export default source;
}
declare module '*.glslv' {
  const source: string;
  export default source;
}
declare module '*.frag' {
  const source: string;
  export default source;
}
declare module '*.fragment' {
  const source: string;
  export default source;
}
declare module '*.fs' {
  const source: string;
  export default source;
}
declare module '*.fsh' {
  const source: string;
  export default source;
}
declare module '*.fshader' {
  const source: string;
  export default source;
}
declare module '*.glslf' {
  const source: string;
  export default source;
}
