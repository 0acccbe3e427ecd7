// What the example games use of it.
#ifndef STDLIB_H
#define STDLIB_H

static inline int abs(int number) { return number < 0 ? -number : number; }

#endif
