#version 100
#pragma optimize(off)
#define TWICE(x) ((x) + (x))
#define APPLY(f, x) f(x) /* a comment
over two lines */
#define HALF 0.\
5
#if defined(GL_ES) && (__VERSION__ >> 2) % 7 != -1 || !defined HALF
precision mediump float;
#elif 1 / 0
#error not reached
#else
#endif
#ifndef TWICE
$ anything
#endif
#line 40 2
void main() { gl_FragColor = vec4(APPLY(TWICE, HALF), __LINE__, __FILE__, 0x10 + 010); }
#undef HALF
