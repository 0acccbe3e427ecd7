// Says by its exit status whether a Summit room, read from standard input, can be won with every
// button: 0 if so, 1 if no win was found, and 3 if the search ran out of room.
#include <stdio.h>

#include "summit.c"

enum { HOLD = 4, MOST = 1 << 22, MARK_BITS = 31 };

// States are told apart to 2 px and 32 px/s, by one bit each in a table that is mostly empty.
static int is_marked(uint8_t *marks, const Hero *p) {
  int flags = p->last | !!p->var_jump | !!p->force_time << 1 | !!p->coyote << 2 | !!p->dash_cool << 3;
  int fields[] = {(int)p->x / 2, (int)p->y / 2, (int)(p->vx + 512) / 32, (int)(p->vy + 512) / 32,
                  flags, p->dashes, p->dash_time / HOLD, p->can_dash};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) hash = hash * 1000003 + (uint64_t)fields[i];
  hash = hash * 0xD6E8FEB86659FD93u >> (64 - MARK_BITS);
  int was = marks[hash / 8] >> hash % 8 & 1;
  marks[hash / 8] |= (uint8_t)(1 << hash % 8);
  return was;
}

int main(void) {
  static char tiles[1 << 16];
  int width = 0, length = 0;
  for (int c; (c = getchar()) != EOF && length < (int)sizeof tiles;)
    if (c != '\n') tiles[length++] = (char)c;
    else if (!width) width = length;
  Room *room = calloc(1, sizeof *room + (size_t)length);
  Hero *queue = calloc(MOST, sizeof *queue), *end = queue + 1;
  uint8_t *marks = calloc((size_t)1 << (MARK_BITS - 3), 1);
  if (!width || !room || !queue || !marks) return 3;
  room_load(room, tiles, width, length / width);
  hero_spawn(room, queue);
  for (const Hero *from = queue; from < end; from++)
    for (size_t i = 0; i < sizeof holds / sizeof *holds; i++) {
      if (end == queue + MOST) return 3;
      *end = *from;
      int outcome = ALIVE, frames = HOLD;
      while (frames-- && outcome == ALIVE) outcome = hero_update(room, end, holds[i]);
      if (outcome == ESCAPED) return 0;
      if (outcome == ALIVE && !is_marked(marks, end)) end++;
    }
  return 1;
}
