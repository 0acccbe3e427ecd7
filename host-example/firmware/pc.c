// The board where there is an operating system.
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"
#include "console.h"

void board_put(char byte) { putchar(byte); }

void board_exit(int status) { exit(status); }

uint32_t board_stack_peak(void) { return 0; }

#ifdef FLUSH_TO_ZERO
// Sets the mode that game engines run in: subnormal operands and results become zero.
__attribute__((constructor)) static void flush_to_zero(void) {
#ifdef __aarch64__
  __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)1 << 24));
#else
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
  volatile double least = DBL_MIN, half = least / 2;
  if (half * 2 == least) ludo_fatal("flush-to-zero did not take effect");
}
#endif
