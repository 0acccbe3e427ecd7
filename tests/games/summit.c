// Summit: a dash platformer, written from the manual alone and not tuned to please the solver.
// It has 8 px tiles, floats at 60 Hz, coyote time, a jump buffer, a variable jump, a wall jump, an
// eight-way dash, one-way planks, springs, walkers, and the dash as a pickup.
// Plain, it merges only its place and speed. -DTUNED merges hard; -DROOMS adds two prefabs.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// ---- The game: it knows nothing of Ludogen ----------------------------------------------------

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, JUMP = 16, DASH = 32 };
enum { TILE = 8, HERO_W = 8, HERO_H = 11, MAX_WALKERS = 16, WALK_CYCLE = 120 };
enum { COYOTE = 6, BUFFER = 5, VAR_JUMP = 12, WALL_FORCE = 10, DASH_TIME = 9, DASH_COOL = 12 };
enum { ALIVE, ESCAPED, DEAD };
#define DT (1.0f / 60)

typedef struct { int32_t x, y, reach; } Walker;

typedef struct {
  int32_t w, h, start, has_orb, exit_x, exit_y, walker_count;
  Walker walkers[MAX_WALKERS];
  char tiles[];
} Room;

typedef struct {
  float x, y, vx, vy, var_speed;                      // px and px/s
  float gravity, run_speed, jump_speed, dash_speed;   // tuning
  int32_t clock;
  int16_t facing, force_dir;
  uint8_t coyote, buffer, var_jump, force_time, dash_time, dash_cool, dashes, can_dash, last;
} Hero;

static float approach(float v, float to, float by) {
  return v < to ? (v + by < to ? v + by : to) : (v - by > to ? v - by : to);
}
static float absf(float v) { return v < 0 ? -v : v; }
static int cell(float px) { return px < 0 ? -1 : (int)px / TILE; }
static char tile_at(const Room *r, int x, int y) {
  return x < 0 || y < 0 || x >= r->w || y >= r->h ? '#' : r->tiles[y * r->w + x];
}

static int overlaps(const Room *r, float x, float y, float w, float h, char kind) {
  for (int ty = cell(y); ty <= cell(y + h - 0.01f); ty++)
    for (int tx = cell(x); tx <= cell(x + w - 0.01f); tx++)
      if (tile_at(r, tx, ty) == kind) return 1;
  return 0;
}
static int solid(const Room *r, float x, float y) { return overlaps(r, x, y, HERO_W, HERO_H, '#'); }

// Whether feet that move down from `from` to `to` cross the top of a one-way platform.
static int lands_on_plank(const Room *r, float x, float from, float to) {
  float top = (float)(cell(to + HERO_H - 0.01f) * TILE);
  return from + HERO_H <= top && overlaps(r, x, top, HERO_W, 1, '=');
}

static int walker_x(const Walker *w, int32_t clock) {
  int t = (int)((uint32_t)clock % WALK_CYCLE), half = WALK_CYCLE / 2;
  return w->x + w->reach * (t < half ? t : WALK_CYCLE - t) / half;
}

static void room_load(Room *r, const char *tiles, int w, int h) {
  r->w = w, r->h = h;
  memcpy(r->tiles, tiles, (size_t)(w * h));
  for (int at = 0; at < w * h; at++) {
    int x = at % w, y = at / w;
    if (tiles[at] == 'S') r->start = at;
    if (tiles[at] == 'X') r->exit_x = x * TILE, r->exit_y = y * TILE;
    if (tiles[at] == 'O') r->has_orb = 1;
    if (tiles[at] == 'E' && r->walker_count < MAX_WALKERS) {
      int n = 0; // patrols to the right, as far as its ledge goes
      while (n < 4 && tile_at(r, x + n + 1, y) != '#' && tile_at(r, x + n + 1, y + 1) == '#') n++;
      r->walkers[r->walker_count++] = (Walker){x * TILE, y * TILE, n * TILE};
    }
  }
}

static void hero_spawn(const Room *r, Hero *p) {
  p->gravity = 900, p->run_speed = 90, p->jump_speed = 105, p->dash_speed = 240;
  p->facing = 1, p->dashes = 1, p->can_dash = !r->has_orb;
  if (!r->w) return;
  p->x = (float)(r->start % r->w * TILE);
  p->y = (float)(r->start / r->w * TILE + TILE - HERO_H);
}

static void launch(Hero *p, float speed) {
  p->vy = p->var_speed = -speed;
  p->var_jump = VAR_JUMP, p->buffer = p->coyote = p->dash_time = 0;
}

static void move(const Room *r, Hero *p) {
  const float most = (TILE - 1) / DT; // never more than a tile a frame
  if (!(absf(p->vx) <= most)) p->vx = p->vx < 0 ? -most : most;
  if (!(absf(p->vy) <= most)) p->vy = p->vy < 0 ? -most : most;
  float x = p->x + p->vx * DT, y = p->y + p->vy * DT;
  if (solid(r, x, p->y)) {
    x = (float)(p->vx > 0 ? cell(x + HERO_W - 0.01f) * TILE - HERO_W : (cell(x) + 1) * TILE);
    if (solid(r, x, p->y)) x = p->x;
    p->vx = 0;
  }
  p->x = x;
  if (solid(r, x, y) || (p->vy > 0 && lands_on_plank(r, x, p->y, y))) {
    y = (float)(p->vy > 0 ? cell(y + HERO_H - 0.01f) * TILE - HERO_H : (cell(y) + 1) * TILE);
    if (solid(r, x, y)) y = p->y;
    p->vy = 0, p->var_jump = 0;
  }
  p->y = y;
}

static int hero_update(const Room *r, Hero *p, uint32_t held) {
  uint32_t pressed = held & ~(uint32_t)p->last;
  int ix = !!(held & RIGHT) - !!(held & LEFT), iy = !!(held & DOWN) - !!(held & UP);
  int ground = p->vy >= 0 && (solid(r, p->x, p->y + 1) || lands_on_plank(r, p->x, p->y, p->y + 1));
  p->last = held & (JUMP | DASH);
  if (r->walker_count) p->clock = (int32_t)(((uint32_t)p->clock + 1) % WALK_CYCLE);

  if (ground) p->coyote = COYOTE; else if (p->coyote) p->coyote--;
  if (pressed & JUMP) p->buffer = BUFFER; else if (p->buffer) p->buffer--;
  if (p->dash_cool) p->dash_cool--;
  if (ground && !p->dash_time) p->dashes = 1;
  int steer = p->force_time ? (p->force_time--, p->force_dir) : ix;
  if (steer) p->facing = (int16_t)steer;

  if (pressed & DASH && p->can_dash && p->dashes && !p->dash_cool) {
    int dx = ix || iy ? ix : p->facing;
    float speed = p->dash_speed * (dx && iy ? 0.70710678f : 1);
    p->vx = dx * speed, p->vy = iy * speed;
    p->dashes--, p->dash_time = DASH_TIME, p->dash_cool = DASH_COOL, p->var_jump = 0;
  } else if (p->dash_time) {
    if (!--p->dash_time) p->vx *= 2.0f / 3, p->vy *= p->vy < 0 ? 0.5f : 2.0f / 3;
  } else {
    int too_fast = absf(p->vx) > p->run_speed && p->vx * steer > 0;
    p->vx = approach(p->vx, steer * p->run_speed, (too_fast ? 400 : 1000) * (ground ? 1 : 0.65f) * DT);
    int sliding = steer && p->vy > 0 && solid(r, p->x + steer, p->y);
    float pull = absf(p->vy) < 40 && held & JUMP ? p->gravity / 2 : p->gravity;
    if (!ground) p->vy = approach(p->vy, sliding ? 40 : 160, pull * DT);
    if (p->var_jump && held & JUMP) {
      p->var_jump--;
      if (p->vy > p->var_speed) p->vy = p->var_speed;
    } else p->var_jump = 0;
    if (p->buffer && p->coyote) {
      p->vx += 40 * steer;
      launch(p, p->jump_speed);
    } else if (p->buffer) {
      int away = solid(r, p->x + 3, p->y) ? -1 : solid(r, p->x - 3, p->y) ? 1 : 0;
      if (away) {
        p->vx = 130.0f * away, p->force_dir = (int16_t)away, p->force_time = WALL_FORCE;
        launch(p, p->jump_speed);
      }
    }
  }
  move(r, p);

  if (p->vy >= 0 && overlaps(r, p->x, p->y + HERO_H - 2, HERO_W, 2, 'B')) launch(p, 260), p->dashes = 1;
  if (!p->can_dash && overlaps(r, p->x, p->y, HERO_W, HERO_H, 'O')) p->can_dash = 1;
  if (overlaps(r, p->x + 2, p->y + 2, HERO_W - 4, HERO_H - 4, '^')) return DEAD;
  for (const Walker *w = r->walkers; w < r->walkers + r->walker_count; w++)
    if (absf(p->x - walker_x(w, p->clock)) < 6 && p->y < w->y + TILE && p->y + HERO_H > w->y + 2)
      return DEAD;
  return overlaps(r, p->x, p->y, HERO_W, HERO_H, 'X') ? ESCAPED : ALIVE;
}

// ---- The glue ---------------------------------------------------------------------------------
#include "ludogen_plugin.h"

static void load(const LudoHost *host, LudoCall *call, void *room, uint32_t size) {
  LudoPart rows = LUDO_INIT(LudoPart);
  (void)size;
  if (host->find(call, "rows", &rows)) room_load(room, rows.data, (int)rows.width, (int)rows.height);
}

static void start(void *user, const void *room, void *hero) { (void)user, hero_spawn(room, hero); }

static uint32_t step(void *user, const void *room, void *hero, uint32_t buttons) {
  int outcome = hero_update(room, hero, buttons);
  (void)user;
  return outcome == ESCAPED ? LUDO_WON : outcome == DEAD ? LUDO_LOST : LUDO_PLAYING;
}

static void body(void *user, const void *room, const void *state, LudoBody *box) {
  const Hero *p = state;
  (void)user, (void)room;
  box->x = (int32_t)p->x, box->y = (int32_t)p->y, box->width = HERO_W, box->height = HERO_H;
}

static uint32_t hint(void *user, const void *room, const void *state) {
  const Room *r = room;
  const Hero *p = state;
  (void)user;
  return (uint32_t)(abs(r->exit_x - (int)p->x) + abs(r->exit_y - (int)p->y) + (p->can_dash ? 0 : 300));
}

static void things(void *user, const void *room, const void *state, const LudoCanvas *canvas) {
  const Room *r = room;
  const Hero *p = state;
  (void)user;
  for (int at = 0; at < r->w * r->h; at++) {
    char t = r->tiles[at];
    const char *tag = t == '=' ? "orange plank" : t == 'B' ? "green bouncer" : t == 'O' ? "powerup" : NULL;
    if (tag) canvas->shape(canvas->user, LUDO_NEW(LudoShape, .tag = tag,
        .at = {at % r->w * TILE, at / r->w * TILE}, .extent = {TILE, t == '=' ? 3 : TILE}));
  }
  for (const Walker *w = r->walkers; w < r->walkers + r->walker_count; w++)
    canvas->shape(canvas->user, LUDO_NEW(LudoShape, .tag = "enemy",
        .at = {walker_x(w, p->clock), w->y}, .extent = {TILE, TILE}));
}

static const uint32_t holds[] = {
    RIGHT, LEFT, 0, RIGHT | JUMP, LEFT | JUMP, JUMP,
    DASH | RIGHT, DASH | LEFT, DASH | UP, DASH | DOWN,
    DASH | UP | RIGHT, DASH | UP | LEFT, DASH | DOWN | RIGHT, DASH | DOWN | LEFT};

#ifndef TUNED // two or three frames of movement
#define MOVING_FIELDS \
  LUDO_FIELD(Hero, x, LUDO_F32, .merge = 4), LUDO_FIELD(Hero, y, LUDO_F32, .merge = 4), \
  LUDO_FIELD(Hero, vx, LUDO_F32, .merge = 45), LUDO_FIELD(Hero, vy, LUDO_F32, .merge = 45), \
  LUDO_FIELD(Hero, clock, LUDO_I32, .period = WALK_CYCLE)
#else // a whole tile, and every timer merged away
#define MERGED(member, kind, by) LUDO_FIELD(Hero, member, kind, .merge = by)
#define MOVING_FIELDS \
  MERGED(x, LUDO_F32, 8), MERGED(y, LUDO_F32, 8), MERGED(vx, LUDO_F32, 256), MERGED(vy, LUDO_F32, 128), \
  MERGED(var_speed, LUDO_F32, 1024), MERGED(facing, LUDO_I16, 64), MERGED(force_dir, LUDO_I16, 64), \
  MERGED(coyote, LUDO_U8, 64), MERGED(buffer, LUDO_U8, 64), MERGED(var_jump, LUDO_U8, 64), \
  MERGED(force_time, LUDO_U8, 64), MERGED(dash_time, LUDO_U8, 64), MERGED(dash_cool, LUDO_U8, 64), \
  LUDO_FIELD(Hero, clock, LUDO_I32, .period = WALK_CYCLE, .merge = WALK_CYCLE)
#endif

static const LudoGame summit = {
    .size = sizeof summit, .id = "studio.summit", .revision = 1, .touch_to_win = 1,
    .help = "Run, jump, wall-jump and dash to the door.",
    .state_size = sizeof(Hero), .level_size = sizeof(Room), .level_size_per_tile = 1,
    .tile_units = TILE, .frame_rate = 60,
    .load = load, .start = start, .step = step, .body = body, .hint = hint, .things = things,
    .holds = holds, .hold_count = LUDO_COUNT(holds),
    LUDO_LIST(button, LudoButton, LUDO_BUTTON('L', "left"), LUDO_BUTTON('R', "right"),
        LUDO_BUTTON('U', "up"), LUDO_BUTTON('D', "down"), LUDO_BUTTON('J', "jump"), LUDO_BUTTON('X', "dash")),
    LUDO_LIST(tile, LudoTileKind,
        LUDO_TILE('.', "air", LUDO_EMPTY), LUDO_TILE('#', "rock", LUDO_SOLID),
        LUDO_TILE('^', "spikes", LUDO_HAZARD),
        LUDO_TILE('S', "start", LUDO_START), LUDO_TILE('X', "door", LUDO_EXIT),
        LUDO_TILE('=', "plank", LUDO_ENTITY, .placement = LUDO_IN_AIR, .most = 4),
        LUDO_TILE('B', "spring", LUDO_ENTITY, .placement = LUDO_ON_GROUND, .most = 2),
        LUDO_TILE('E', "walker", LUDO_ENTITY, .placement = LUDO_ON_GROUND, .most = 1, .clearance = 3),
        LUDO_TILE('O', "orb", LUDO_ENTITY, .placement = LUDO_ON_DETOUR)),
#ifdef ROOMS
    LUDO_LIST(room, LudoRoom,
        LUDO_NEW(LudoRoom, .name = "plank ladder", .width = 5,
            .tiles = "....." "....." "=====" "....." "....." "=====" "....." "....."),
        LUDO_NEW(LudoRoom, .name = "spring pit", .width = 9,
            .tiles = "........." "........." "........." "^^^^B^^^^" "#########")),
#endif
    LUDO_LIST(field, LudoField,
        MOVING_FIELDS,
        LUDO_FIELD(Hero, gravity, LUDO_F32, .setting = 1, LUDO_RANGE(300, 1500, 150)),
        LUDO_FIELD(Hero, run_speed, LUDO_F32, .setting = 1, LUDO_RANGE(45, 180, 15)),
        LUDO_FIELD(Hero, jump_speed, LUDO_F32, .setting = 1, LUDO_RANGE(60, 210, 15)),
        LUDO_FIELD(Hero, dash_speed, LUDO_F32, .setting = 1, LUDO_RANGE(120, 400, 40))),
};

static const LudoPlugin plugin = {
    .size = sizeof plugin, .abi_version = LUDO_ABI_VERSION, .name = "summit",
    LUDO_LIST(game, LudoGame, &summit),
};
LUDO_PLUGIN(summit_plugin, plugin)
