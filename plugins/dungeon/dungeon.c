// A plugin in plain C99: small dungeons with a key, a door and enemies, by the rules of the PCG
// Benchmark's zelda-v0. Two species coevolve: the walls, and the cast that stands between them.
//
//   cc -shared -fPIC -ffp-contract=off -Iinclude plugins/dungeon/dungeon.c -o libdungeon.so
#include <string.h>

#include "ludogen_plugin.h"

enum { WIDTH = 11, HEIGHT = 7, TILES = WIDTH * HEIGHT, GRID_BYTES = TILES + 208 };
enum { MIN_ENEMIES = 2, MAX_ENEMIES = 4, FAR = 255 };

static void put_grid(const LudoHost *host, LudoCall *call, const char *name, const char *tiles) {
  LudoNewPart part = {.size = sizeof part, .kind = LUDO_GRID, .name = name,
                      .data = tiles, .count = TILES, .width = WIDTH};
  host->put(call, &part);
}

// Any part may have come from a user, so its shape is checked. Gives null after a failure.
static const char *find_grid(const LudoHost *host, LudoCall *call, const char *name) {
  LudoPart part = LUDO_INIT(LudoPart);
  if (host->find(call, name, &part) && part.kind == LUDO_GRID && part.width == WIDTH &&
      part.height == HEIGHT)
    return part.data;
  host->fail(call, LUDO_BAD_PART, "the parts `walls` and `cast` must be grids of 11 x 7 tiles");
  return NULL;
}

// The steps from one tile to each other, going round walls and round `closed`, or FAR.
// Gives how many tiles were reached.
static int flood(const char *tiles, int from, char closed, uint8_t steps[TILES]) {
  uint8_t queue[TILES];
  int count = 0;
  memset(steps, FAR, TILES);
  steps[from] = 0;
  queue[count++] = (uint8_t)from;
  for (int next = 0; next < count; next++) {
    int at = queue[next], x = at % WIDTH;
    int around[4] = {at - WIDTH, at + WIDTH, x ? at - 1 : -1, x < WIDTH - 1 ? at + 1 : -1};
    for (int side = 0; side < 4; side++) {
      int to = around[side];
      if (to < 0 || to >= TILES || steps[to] != FAR || tiles[to] == '#' || tiles[to] == closed)
        continue;
      steps[to] = (uint8_t)(steps[at] + 1);
      queue[count++] = (uint8_t)to;
    }
  }
  return count;
}

// How many tiles are `glyph`. `last` is left at the last of them.
static int count_of(const char *tiles, char glyph, int *last) {
  int count = 0;
  for (int at = 0; at < TILES; at++)
    if (tiles[at] == glyph) count++, *last = at;
  return count;
}

static double capped(double value, double most) { return value < most ? value / most : 1; }

// ---- The walls: a genome is a byte for each tile, 0 for floor.

static void walls_sizes(const LudoHost *host, LudoCall *call, LudoSizes *sizes) {
  (void)host, (void)call;
  sizes->genome = TILES;
  sizes->parts = GRID_BYTES;
}

// Walls are drawn in strokes, which look built where scattered tiles look like noise.
static void stroke(const LudoHost *host, LudoCall *call, uint8_t *walls, uint32_t length, int ink) {
  uint32_t x = host->below(call, WIDTH), y = host->below(call, HEIGHT);
  for (uint32_t down = host->below(call, 2); length-- && x < WIDTH && y < HEIGHT; x += !down, y += down)
    walls[y * WIDTH + x] = (uint8_t)ink;
}

static void walls_generate(const LudoHost *host, LudoCall *call, void *genome, uint32_t size) {
  (void)size;
  for (int count = 0; count < 7; count++) stroke(host, call, genome, 3 + host->below(call, 4), 1);
}

static void walls_mutate(const LudoHost *host, LudoCall *call, void *genome, uint32_t size) {
  (void)size;
  int builds = host->below(call, 5) < 3;
  stroke(host, call, genome, 1 + host->below(call, builds ? 4 : 2), builds);
}

static void walls_cross(const LudoHost *host, LudoCall *call, void *genome, const void *other,
                        uint32_t size) {
  memcpy(genome, other, host->below(call, size));
}

static void walls_express(const LudoHost *host, LudoCall *call, const void *genome, uint32_t size) {
  char tiles[TILES];
  for (uint32_t at = 0; at < size; at++) tiles[at] = ((const uint8_t *)genome)[at] ? '#' : '.';
  put_grid(host, call, "walls", tiles);
}

static void walls_adopt(const LudoHost *host, LudoCall *call, void *genome, uint32_t size) {
  const char *tiles = find_grid(host, call, "walls");
  for (uint32_t at = 0; tiles && at < size; at++) ((uint8_t *)genome)[at] = tiles[at] == '#';
}

// Its own criteria: one floor, the asked share of wall, and no wall two tiles thick.
static void walls_evaluate(const LudoHost *host, LudoCall *call, LudoTrial *trial) {
  const char *tiles = find_grid(host, call, "walls");
  if (!tiles) return;
  uint8_t steps[TILES];
  int somewhere = 0, floor = count_of(tiles, '.', &somewhere), lumps = 0;
  int joined = floor ? flood(tiles, somewhere, 0, steps) : 0;
  for (int at = 0; at < TILES - WIDTH - 1; at++)
    lumps += at % WIDTH < WIDTH - 1 && !memcmp(tiles + at, "##", 2) && !memcmp(tiles + at + WIDTH, "##", 2);
  double miss = 100.0 * (TILES - floor) / TILES - host->number(call, "wall_percent");
  double looks = 1 - 0.6 * capped(miss < 0 ? -miss : miss, 30) - 0.4 * capped(lumps, 8);
  trial->flaw = floor && joined == floor ? LUDO_SOUND : 0;
  trial->fitness = looks * (trial->flaw == LUDO_SOUND ? 1 : 0.4 * joined / TILES);
  host->charge(call, TILES);
}

// ---- The cast: a genome is the tile of the player, the key, the door and each enemy.

typedef struct {
  uint8_t at[3 + MAX_ENEMIES];
  uint8_t enemies;
} Cast;

static const char ROLES[] = "SKXEEEE";

static void cast_sizes(const LudoHost *host, LudoCall *call, LudoSizes *sizes) {
  (void)host, (void)call;
  sizes->genome = sizeof(Cast);
  sizes->parts = GRID_BYTES;
}

// While breeding, the design holds the best walls so far, so the cast can keep out of them.
static uint8_t some_floor(const LudoHost *host, LudoCall *call, const char *walls) {
  uint32_t at = host->below(call, TILES);
  for (int tries = 0; walls && walls[at] == '#' && tries < 4; tries++) at = host->below(call, TILES);
  return (uint8_t)at;
}

static void cast_generate(const LudoHost *host, LudoCall *call, void *genome, uint32_t size) {
  (void)size;
  Cast *cast = genome;
  const char *walls = find_grid(host, call, "walls");
  for (size_t who = 0; who < sizeof cast->at; who++) cast->at[who] = some_floor(host, call, walls);
  cast->enemies = (uint8_t)host->below(call, 256);
}

static void cast_mutate(const LudoHost *host, LudoCall *call, void *genome, uint32_t size) {
  (void)size;
  Cast *cast = genome;
  uint32_t who = host->below(call, sizeof cast->at + 1);
  if (who == sizeof cast->at) cast->enemies++;
  else cast->at[who] = some_floor(host, call, find_grid(host, call, "walls"));
}

static void cast_cross(const LudoHost *host, LudoCall *call, void *genome, const void *other,
                       uint32_t size) {
  for (uint32_t at = 0; at < size; at++)
    if (host->below(call, 2)) ((uint8_t *)genome)[at] = ((const uint8_t *)other)[at];
}

// Any bytes make a cast, because a genome from a checkpoint may hold anything.
static void cast_express(const LudoHost *host, LudoCall *call, const void *genome, uint32_t size) {
  (void)size;
  const Cast *cast = genome;
  char tiles[TILES];
  memset(tiles, '.', TILES);
  for (int who = 3 + MIN_ENEMIES + cast->enemies % (MAX_ENEMIES - MIN_ENEMIES + 1); who--;)
    tiles[cast->at[who] % TILES] = ROLES[who];
  put_grid(host, call, "cast", tiles);
}

static void cast_adopt(const LudoHost *host, LudoCall *call, void *genome, uint32_t size) {
  (void)size;
  Cast *cast = genome;
  const char *tiles = find_grid(host, call, "cast");
  int enemies = 0;
  for (int at = 0; tiles && at < TILES; at++) {
    for (int who = 0; who < 3; who++)
      if (tiles[at] == ROLES[who]) cast->at[who] = (uint8_t)at;
    if (tiles[at] == 'E' && enemies < MAX_ENEMIES) cast->at[3 + enemies++] = (uint8_t)at;
  }
  cast->enemies = (uint8_t)(enemies > MIN_ENEMIES ? enemies - MIN_ENEMIES : 0);
}

// Its own criterion: nobody stands close to anybody else.
static void cast_evaluate(const LudoHost *host, LudoCall *call, LudoTrial *trial) {
  const char *tiles = find_grid(host, call, "cast");
  int places[TILES], count = 0, closest = FAR;
  for (int at = 0; tiles && at < TILES; at++) {
    if (tiles[at] == '.') continue;
    for (int other = 0; other < count; other++) {
      int across = at % WIDTH - places[other] % WIDTH, down = at / WIDTH - places[other] / WIDTH;
      int apart = (across < 0 ? -across : across) + down;
      if (apart < closest) closest = apart;
    }
    places[count++] = at;
  }
  trial->fitness = 0.7 + 0.3 * capped(closest, 3);
}

// ---- The whole dungeon.

enum { MISCAST, IN_A_WALL, SPLIT, LOCKED_OUT, TOO_SHORT, DEADLY };
static const char *const FLAWS[] = {
    "there is not one player, one key, one door and two to four enemies",
    "someone stands in a wall",
    "the floor is not one region",
    "the key cannot be reached without the door",
    "the way to the key and on to the door is under `min_steps`",
    "the player cannot win",
};

// Puts the cast on the walls as `rows`, and scores that. Gives the steps of the way through.
static int survey(const LudoHost *host, LudoCall *call, LudoTrial *trial, char rows[TILES]) {
  const char *walls = find_grid(host, call, "walls"), *cast = find_grid(host, call, "cast");
  trial->flaw = MISCAST;
  if (!walls || !cast) return 0;
  int buried = 0, player = 0, key = 0, door = 0, last = 0;
  for (int at = 0; at < TILES; at++) {
    int stands = cast[at] == 'S' || cast[at] == 'K' || cast[at] == 'X' || cast[at] == 'E';
    buried += stands && walls[at] == '#';
    rows[at] = (char)(stands ? cast[at] : walls[at] == '#' ? '#' : '.');
  }
  int enemies = count_of(rows, 'E', &last);
  if (count_of(rows, 'S', &player) != 1 || count_of(rows, 'K', &key) != 1 ||
      count_of(rows, 'X', &door) != 1 || enemies < MIN_ENEMIES || enemies > MAX_ENEMIES)
    return 0;

  uint8_t from_player[TILES], from_key[TILES];
  flood(rows, player, 'X', from_player);
  int split = flood(rows, key, 0, from_key) + count_of(rows, '#', &last) < TILES;
  int locked_out = from_player[key] == FAR || from_key[door] == FAR;
  int steps = locked_out ? 0 : from_player[key] + from_key[door];
  double wanted = host->number(call, "min_steps");
  trial->flaw = buried ? IN_A_WALL : split ? SPLIT : locked_out ? LOCKED_OUT
              : steps < wanted ? TOO_SHORT : LUDO_SOUND;
  // A flaw costs more than any length earns, but length still leads out of it.
  trial->fitness = (trial->flaw == LUDO_SOUND ? 0.5 : 0) + 0.5 * capped(steps, 1.6 * wanted) / (1 + buried + split);
  host->charge(call, 3 * TILES);
  return steps;
}

static void judge(const LudoHost *host, LudoCall *call, LudoTrial *trial) {
  char rows[TILES];
  survey(host, call, trial, rows);
}

// What the check keeps between slices.
typedef struct {
  double fitness;
  int surveyed;
} Checking;

static void check_sizes(const LudoHost *host, LudoCall *call, LudoSizes *sizes) {
  (void)host, (void)call;
  sizes->parts = 4 * GRID_BYTES + 24 * 2 * TILES;
  sizes->scratch = sizeof(Checking);
  sizes->search_states = 800;  // Each tile, with and without the key, and with 1 to 5 hearts.
  sizes->width = WIDTH;
  sizes->height = HEIGHT;
}

// Writes the level, then has the host's solver win it, or replay the proof that a pack holds.
static void check(const LudoHost *host, LudoCall *call, LudoTrial *trial) {
  Checking *so_far = trial->scratch;
  if (!so_far->surveyed) {
    char rows[TILES];
    double steps = survey(host, call, trial, rows);
    if (trial->flaw != LUDO_SOUND) return;
    LudoNewPart metrics = {.size = sizeof metrics, .kind = LUDO_RECORD, .name = "metrics",
                           .columns = "steps", .data = &steps, .count = 1};
    put_grid(host, call, "rows", rows);
    host->put(call, &metrics);
    *so_far = (Checking){trial->fitness, 1};
  }
  LudoPart proof = LUDO_INIT(LudoPart);
  LudoQuery query = {.size = sizeof query, .inputs = "inputs"};
  query.method = host->find(call, "inputs", &proof) ? LUDO_REPLAY : LUDO_SEARCH_EXACT;
  uint32_t answer = host->ask(call, &query);
  if (answer == LUDO_PENDING) trial->outcome = LUDO_PENDING;
  else if (answer != LUDO_SOLVABLE && answer != LUDO_WON) trial->flaw = DEADLY;
  trial->fitness = so_far->fitness;
  // When a pack is verified, a check may say what it has shown.
  if (answer == LUDO_WON && host->find(call, "verifying", &proof)) {
    static const char SAYS[] = "The inputs win.";
    LudoNewPart claim = {.size = sizeof claim, .kind = LUDO_TEXT, .name = "verified/proved/wins",
                         .data = SAYS, .count = sizeof SAYS - 1};
    host->put(call, &claim);
  }
}

// ---- The game that plays it: a step a frame. Walking into an enemy costs a heart.

typedef struct {
  int32_t width, height;
  char tiles[];
} Level;

typedef struct {
  int16_t x, y;
  uint8_t hearts, has_key;
} State;

static void load(const LudoHost *host, LudoCall *call, void *memory, uint32_t size) {
  (void)size;
  Level *level = memory;
  LudoPart rows = LUDO_INIT(LudoPart);
  if (!host->find(call, "rows", &rows) || rows.kind != LUDO_GRID) {
    host->fail(call, LUDO_BAD_PART, "a grid named `rows` is needed");
    return;
  }
  level->width = (int32_t)rows.width;
  level->height = (int32_t)rows.height;
  memcpy(level->tiles, rows.data, (size_t)rows.length);
}

static void start(void *user, const void *memory, void *bytes) {
  (void)user;
  const Level *level = memory;
  State *state = bytes;
  state->hearts = 5;
  for (int32_t at = 0; at < level->width * level->height; at++)
    if (level->tiles[at] == 'S') state->x = (int16_t)(at % level->width), state->y = (int16_t)(at / level->width);
}

static uint32_t step(void *user, const void *memory, void *bytes, uint32_t buttons) {
  (void)user;
  const Level *level = memory;
  State *state = bytes;
  uint32_t first = buttons & (0u - buttons);
  int x = state->x + (first == 2) - (first == 1), y = state->y + (first == 8) - (first == 4);
  if (!first || x < 0 || y < 0 || x >= level->width || y >= level->height) return LUDO_PLAYING;
  char tile = level->tiles[y * level->width + x];
  if (tile == '#' || (tile == 'X' && !state->has_key)) return LUDO_PLAYING;
  state->x = (int16_t)x, state->y = (int16_t)y;
  state->has_key |= tile == 'K';
  if (tile == 'E' && state->hearts-- <= 1) return LUDO_LOST;
  return tile == 'X' ? LUDO_WON : LUDO_PLAYING;
}

static void body(void *user, const void *level, const void *bytes, LudoBody *box) {
  (void)user, (void)level;
  const State *state = bytes;
  box->x = 16 * state->x + 2, box->y = 16 * state->y + 2;
  box->width = box->height = 12;
}

// ---- The tables.

static const uint32_t HOLDS[] = {0, 1, 2, 4, 8};
static const LudoGame *const GAMES[] = {LUDO_NEW(
    LudoGame, .id = "example.crawler", .revision = 1, .help = "Fetch the key, then reach the door.",
    .state_size = sizeof(State), .level_size = sizeof(Level), .level_size_per_tile = 1,
    .frame_rate = 8, .view = LUDO_TOP_VIEW, .load = load, .start = start, .step = step, .body = body,
    .holds = HOLDS, .hold_count = LUDO_COUNT(HOLDS),
    LUDO_LIST(button, LudoButton, LUDO_BUTTON('L', "left"), LUDO_BUTTON('R', "right"),
        LUDO_BUTTON('U', "up"), LUDO_BUTTON('D', "down")),
    LUDO_LIST(tile, LudoTileKind,
        LUDO_TILE('.', "floor", LUDO_EMPTY), LUDO_TILE('#', "wall", LUDO_SOLID),
        LUDO_TILE('S', "player", LUDO_START), LUDO_TILE('K', "key", LUDO_EMPTY),
        LUDO_TILE('X', "door", LUDO_EXIT), LUDO_TILE('E', "enemy", LUDO_HAZARD)),
    LUDO_LIST(field, LudoField,
        LUDO_FIELD(State, x, LUDO_I16, LUDO_RANGE(0, WIDTH, 1), .usual = 5, .noun = "your column"),
        LUDO_FIELD(State, has_key, LUDO_BOOL, .noun = "your key")))};

static const LudoParam *const WALL_PARAMS[] = {LUDO_NEW(
    LudoParam, .name = "wall_percent", .kind = LUDO_PARAM_INT, .low = 0, .high = 60,
    .unless_set = "30", .help = "The share of the tiles that should be wall.")};
static const LudoSpecies *const SPECIES[] = {
    LUDO_NEW(LudoSpecies, .id = "example.walls", .revision = 1, .help = "The walls of a dungeon.",
             .judge = LUDO_NEW(LudoJudge, .sizes = walls_sizes, .evaluate = walls_evaluate,
                               .flaws = FLAWS + SPLIT, .flaw_count = 1),
             .generate = walls_generate, .mutate = walls_mutate, .cross = walls_cross,
             .express = walls_express, .adopt = walls_adopt, .params = WALL_PARAMS, .param_count = 1),
    LUDO_NEW(LudoSpecies, .id = "example.cast", .revision = 1, .help = "A player, key, door and enemies.",
             .judge = LUDO_NEW(LudoJudge, .sizes = cast_sizes, .evaluate = cast_evaluate),
             .generate = cast_generate, .mutate = cast_mutate, .cross = cast_cross,
             .express = cast_express, .adopt = cast_adopt),
};

static const char *const SPECIES_IDS[] = {"example.walls", "example.cast"};
static const LudoParam *const PARAMS[] = {LUDO_NEW(
    LudoParam, .name = "min_steps", .kind = LUDO_PARAM_INT, .low = 2, .high = 2 * TILES,
    .unless_set = "18", .help = "The fewest steps from the player to the key and on to the door.")};
static const LudoPreset *const PRESETS[] = {LUDO_NEW(
    LudoPreset, .name = "small", .help = "Less memory, for firmware.", .settings = "population=8")};
static const LudoRecipe *const RECIPES[] = {LUDO_NEW(
    LudoRecipe, .id = "example.dungeon", .revision = 1, .game = "example.crawler",
    .help = "A small dungeon with a key, a door and enemies.",
    .species = SPECIES_IDS, .species_count = LUDO_COUNT(SPECIES_IDS),
    .judge = LUDO_NEW(LudoJudge, .evaluate = judge, .flaws = FLAWS, .flaw_count = LUDO_COUNT(FLAWS)),
    .check = LUDO_NEW(LudoJudge, .sizes = check_sizes, .evaluate = check, .flaws = FLAWS,
                      .flaw_count = LUDO_COUNT(FLAWS)),
    .defaults = "population=16\ngenerations=60\npatience=4\nattempts=5",
    .params = PARAMS, .param_count = 1, .presets = PRESETS, .preset_count = 1)};

static const LudoPlugin PLUGIN = {
    .size = sizeof(LudoPlugin), .abi_version = LUDO_ABI_VERSION, .name = "example.dungeon",
    .species = SPECIES, .species_count = LUDO_COUNT(SPECIES),
    .games = GAMES, .game_count = 1, .recipes = RECIPES, .recipe_count = 1,
};

LUDO_PLUGIN(example_dungeon_plugin, PLUGIN)
