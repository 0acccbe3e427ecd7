// All that Ludogen is told about the dasher.
#include <stdlib.h>

#include "ludogen_plugin.h"
#include "rules.h"

static void load(const LudoHost *host, LudoCall *call, void *level, uint32_t size) {
  LudoPart rows = LUDO_INIT(LudoPart), table = LUDO_INIT(LudoPart);
  (void)size;
  host->find(call, "rows", &rows);
  const char *fault = dasher_load(level, rows.data, (int)rows.width, (int)rows.height);
  if (fault) host->fail(call, LUDO_BAD_LEVEL, fault);
  host->find(call, "entities/platform", &table);
  for (uint32_t i = 0; i < table.height; i++)
    dasher_tune_platform(level,
        host->cell(call, &table, i, "x"), host->cell(call, &table, i, "y"),
        host->cell(call, &table, i, "range"), host->cell(call, &table, i, "speed"));
}

static void start(void *user, const void *level, void *state) {
  (void)user;
  dasher_start(level, state);
}

static uint32_t step(void *user, const void *level, void *state, uint32_t buttons) {
  const Hero *hero = state;
  uint32_t idle = hero->dash_left ? LEFT | RIGHT | JUMP | DASH : hero->grounded ? DASH : JUMP;
  if (hero->dashes_used >= hero->dashes) idle |= DASH;
  Outcome outcome = dasher_step(level, state, buttons);
  (void)user;
  return LUDO_UNHEEDED(idle) | (outcome == WON ? LUDO_WON : outcome == LOST ? LUDO_LOST : 0);
}

static void body(void *user, const void *level, const void *state, LudoBody *box) {
  const Hero *hero = state;
  (void)user, (void)level;
  box->x = (int32_t)hero->x, box->y = (int32_t)hero->y;
  box->width = HERO_WIDTH, box->height = HERO_HEIGHT;
}

static uint32_t is_legal(void *user, const void *level, const void *state) {
  (void)user;
  return (uint32_t)dasher_fits(level, state);
}

// The way through the pickups that are left, from left to right, and then to the door.
static uint32_t hint(void *user, const void *loaded, const void *state) {
  const Level *level = loaded;
  const Hero *hero = state;
  int x = (int)hero->x, y = (int)hero->y, way = 0;
  (void)user;
  for (int i = 0; i < level->pickup_count; i++) {
    const Pickup *next = &level->pickups[i];
    if (!(hero->wanted >> i & 1)) continue;
    way += 200 + abs(next->x - x) + abs(next->y - y);
    x = next->x, y = next->y;
  }
  return (uint32_t)(way + abs(level->door_x - x) + abs(level->door_y - y));
}

static void things(void *user, const void *loaded, const void *state, const LudoCanvas *canvas) {
  const Level *level = loaded;
  const Hero *hero = state;
  (void)user;
  for (const Platform *it = level->platforms; it < level->platforms + level->platform_count; it++)
    canvas->shape(canvas->user, LUDO_NEW(LudoShape, .tag = "platform",
        .extent = {PLATFORM_WIDTH, 5}, .at = {dasher_platform_x(it, hero->clock), (float)it->y}));
  for (const Pickup *it = level->pickups; it < level->pickups + level->pickup_count; it++)
    if (hero->wanted >> (it - level->pickups) & 1)
      canvas->shape(canvas->user, LUDO_NEW(LudoShape, .form = LUDO_CIRCLE, .extent = {5},
          .tag = it->is_key ? "key" : "coin", .at = {it->x + 8.0f, it->y + 8.0f}));
}

#define FLOAT(member, ...) LUDO_FIELD(Hero, member, LUDO_F32, __VA_ARGS__)
#define PLACE(member, words) \
  FLOAT(member, LUDO_RANGE(0, 192, 16), .merge = 10, .usual = 96, .unit = "px", .noun = words)
#define SPEED(member, most, by, ...) \
  FLOAT(member, .setting = 1, LUDO_RANGE(0, most, by), .unit = "px/s", .noun = __VA_ARGS__)
#define TUNING(member, kind, ...) LUDO_FIELD(Hero, member, kind, .setting = 1, __VA_ARGS__)
#define SAYS(...) LUDO_LIST(phrase, LudoPhrase, LUDO_PHRASE(__VA_ARGS__))

static const uint32_t holds[] = {
    RIGHT, LEFT, 0, RIGHT | JUMP, LEFT | JUMP, JUMP, RIGHT | DASH, LEFT | DASH};

static const LudoGame dasher = {
    .size = sizeof dasher, .id = "example.dasher", .revision = 1,
    .help = "Run, jump and dash to every coin and the key, then to the door.",
    .state_size = sizeof(Hero), .level_size = sizeof(Level), .level_size_per_tile = 1,
    .tile_units = TILE, .frame_rate = FRAME_RATE, .touch_to_win = 1,
    .load = load, .start = start, .step = step, .body = body,
    .is_legal = is_legal, .hint = hint, .things = things,
    .holds = holds, .hold_count = LUDO_COUNT(holds),
    LUDO_LIST(button, LudoButton, LUDO_BUTTON('L', "left"), LUDO_BUTTON('R', "right"),
        LUDO_BUTTON('J', "jump"), LUDO_BUTTON('D', "dash")),
    LUDO_LIST(tile, LudoTileKind,
        LUDO_TILE('.', "air", LUDO_EMPTY), LUDO_TILE('#', "wall", LUDO_SOLID),
        LUDO_TILE('^', "spikes", LUDO_HAZARD),
        LUDO_TILE('S', "start", LUDO_START), LUDO_TILE('X', "door", LUDO_EXIT),
        LUDO_TILE('o', "coin", LUDO_ENTITY, .placement = LUDO_ON_ROUTE, .fewest = 3, .most = 5),
        LUDO_TILE('K', "key", LUDO_ENTITY, .placement = LUDO_ON_DETOUR, .fewest = 1),
        LUDO_TILE('=', "platform", LUDO_ENTITY, .placement = LUDO_IN_AIR, .most = 1,
            .clearance = 5, LUDO_LIST(param, LudoEntityParam,
                LUDO_NEW(LudoEntityParam, .name = "range", LUDO_RANGE(2, 4, 1)),
                LUDO_NEW(LudoEntityParam, .name = "speed", LUDO_RANGE(1, 2, 1))))),
    LUDO_LIST(room, LudoRoom,
        LUDO_NEW(LudoRoom, .name = "spike pit", .width = 9,
            .tiles = "........." "........." "#^^^^^^^#" "#########"),
        LUDO_NEW(LudoRoom, .name = "steps", .width = 7,
            .tiles = "....???" "....###" "?...???" "###.???")),
    LUDO_LIST(field, LudoField,
        PLACE(x, "your distance from the left"), PLACE(y, "your distance from the top"),
        FLOAT(vx, .merge = 110),
        FLOAT(vy, LUDO_RANGE(-400, 400, 50), .merge = 150, .usual = 100, .unit = "px/s",
            .noun = "your falling speed"),
        LUDO_FIELD(Hero, clock, LUDO_I32, .period = CYCLE),
        LUDO_FIELD(Hero, grounded, LUDO_BOOL, .noun = "your footing"),
        LUDO_FIELD(Hero, dash_left, LUDO_U8), LUDO_FIELD(Hero, dashes_used, LUDO_U8),
        LUDO_FIELD(Hero, faces_left, LUDO_BOOL, .ignored = 1), FLOAT(stride, .ignored = 1),
        TUNING(gravity, LUDO_F32, LUDO_RANGE(-900, 1500, 150), .unit = "px/s²",
            SAYS(LUDO_REVERSE, "Upside down", "You fall upwards")),
        TUNING(wind, LUDO_F32, LUDO_RANGE(-1500, 1500, 500), .unit = "px/s²", .noun = "the wind"),
        TUNING(acceleration, LUDO_F32, .fixed = 1),
        SPEED(run_speed, 350, 40, "your running speed"),
        SPEED(jump_speed, 450, 40, "your jump speed",
            SAYS(LUDO_RAISE, "High jump", "You jump higher")),
        SPEED(dash_speed, 450, 50, "your dash's speed"),
        SPEED(fall_speed, 450, 30, "your top falling speed"),
        TUNING(bounce, LUDO_F32, LUDO_RANGE(0, 1.5, 0.25), .noun = "your bounciness"),
        TUNING(dash_frames, LUDO_U8, LUDO_RANGE(0, 24, 6), .noun = "the frames in your dash"),
        TUNING(dashes, LUDO_U8, LUDO_RANGE(0, 3, 1), .noun = "the number of dashes in a jump"),
        TUNING(spikes_hurt, LUDO_BOOL, .noun = "the danger of spikes"),
        TUNING(climbs_walls, LUDO_BOOL, .noun = "climbing walls")),
};

static const LudoPlugin plugin = {
    .size = sizeof plugin, .abi_version = LUDO_ABI_VERSION, .name = "dasher",
    LUDO_LIST(game, LudoGame, &dasher),
};
LUDO_PLUGIN(example_dasher_plugin, plugin)
