// A game unlike the dasher: seen from above, a turn at a time, with no exit.
// Push every box onto a goal.
#include <string.h>

#include "ludogen_plugin.h"

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, MAX_BOXES = 7, TILE = 16 };
enum { WALL = 1, GOAL = 2 };

// Places are indexes into the cells. Boxes are in order, since one is as good as another.
typedef struct {
  int16_t player, boxes[MAX_BOXES];
} State;

typedef struct {
  int32_t width, height, count;
  State first;
  uint8_t cells[];
} Level;

static void load(const LudoHost *host, LudoCall *call, void *memory, uint32_t size) {
  Level *level = memory;
  LudoPart rows = LUDO_INIT(LudoPart);
  (void)size;
  host->find(call, "rows", &rows);
  if (rows.length > INT16_MAX) {
    host->fail(call, LUDO_BAD_LEVEL, "a level has at most 32,767 tiles");
    return;
  }
  level->width = (int32_t)rows.width;
  level->height = (int32_t)rows.height;
  for (int16_t at = 0; at < (int16_t)rows.length; at++) {
    char tile = rows.data[at];
    level->cells[at] = tile == '#' ? WALL : tile == 'G' ? GOAL : 0;
    if (tile == 'S') level->first.player = at;
    if (tile != 'B') continue;
    if (level->count < MAX_BOXES) level->first.boxes[level->count++] = at;
    else host->fail(call, LUDO_BAD_LEVEL, "a level has at most 7 boxes");
  }
}

static void start(void *user, const void *level, void *state) {
  (void)user;
  memcpy(state, &((const Level *)level)->first, sizeof(State));
}

static int is_wall(const Level *level, int x, int y) {
  return x < 0 || y < 0 || x >= level->width || y >= level->height ||
         level->cells[y * level->width + x] == WALL;
}

static int16_t *box_at(const Level *level, State *state, int place) {
  for (int i = 0; i < level->count; i++)
    if (state->boxes[i] == place) return &state->boxes[i];
  return NULL;
}

static uint32_t step(void *user, const void *loaded, void *memory, uint32_t buttons) {
  const Level *level = loaded;
  State *state = memory;
  int dy = buttons & UP ? -1 : buttons & DOWN ? 1 : 0;
  int dx = dy ? 0 : buttons & LEFT ? -1 : buttons & RIGHT ? 1 : 0;
  int x = state->player % level->width + dx, y = state->player / level->width + dy;
  int place = y * level->width + x, beyond = place + dy * level->width + dx;
  (void)user;
  if (is_wall(level, x, y)) return LUDO_PLAYING;
  int16_t *box = box_at(level, state, place);
  x += dx, y += dy;
  if (box && (is_wall(level, x, y) || box_at(level, state, beyond))) return LUDO_PLAYING;
  state->player = (int16_t)place;
  if (!box) return LUDO_PLAYING;

  for (; box > state->boxes && box[-1] > beyond; box--) box[0] = box[-1];
  for (; box + 1 < state->boxes + level->count && box[1] < beyond; box++) box[0] = box[1];
  *box = (int16_t)beyond;
  int cornered = (is_wall(level, x - 1, y) || is_wall(level, x + 1, y)) &&
                 (is_wall(level, x, y - 1) || is_wall(level, x, y + 1));
  if (cornered && level->cells[beyond] != GOAL) return LUDO_LOST;
  for (int i = 0; i < level->count; i++)
    if (level->cells[state->boxes[i]] != GOAL) return LUDO_PLAYING;
  return LUDO_WON;
}

static void body(void *user, const void *level, const void *state, LudoBody *box) {
  int place = ((const State *)state)->player, width = ((const Level *)level)->width;
  (void)user;
  box->x = place % width * TILE, box->y = place / width * TILE;
  box->width = box->height = TILE;
}

static const uint32_t holds[] = {UP, DOWN, LEFT, RIGHT, 0};

static const LudoGame boxes = {
    .size = sizeof boxes, .id = "test.boxes", .help = "Push every box onto a goal.",
    .state_size = sizeof(State), .level_size = sizeof(Level), .level_size_per_tile = 1,
    .view = LUDO_TOP_VIEW, .frame_rate = 4, .discrete = 1,
    .defaults = "mechanic=none\nreaction_frames=1\nmin_slack=1\nwidth=9\nheight=8",
    .load = load, .start = start, .step = step, .body = body,
    .holds = holds, .hold_count = LUDO_COUNT(holds),
    LUDO_LIST(button, LudoButton, LUDO_BUTTON('U', "up"), LUDO_BUTTON('D', "down"),
              LUDO_BUTTON('L', "left"), LUDO_BUTTON('R', "right")),
    LUDO_LIST(tile, LudoTileKind, LUDO_TILE('.', "floor", LUDO_EMPTY),
              LUDO_TILE('#', "wall", LUDO_SOLID), LUDO_TILE('S', "start", LUDO_START),
              LUDO_TILE('B', "box", LUDO_ENTITY, .placement = LUDO_ON_GROUND, .fewest = 2),
              LUDO_TILE('G', "goal", LUDO_ENTITY, .placement = LUDO_ON_GROUND, .fewest = 2)),
};

static const LudoPlugin plugin = {
    .size = sizeof plugin, .abi_version = LUDO_ABI_VERSION, .name = "boxes",
    LUDO_LIST(game, LudoGame, &boxes),
};
LUDO_PLUGIN(test_boxes_plugin, plugin)
