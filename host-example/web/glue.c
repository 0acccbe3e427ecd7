// The few calls that the page makes, so that JavaScript need not know how any struct is laid out.
// Each gives a LudoStatus, and `message` says what went wrong.
#include <stddef.h>

#include "ludogen.h"

#define EXPORT(name) __attribute__((export_name(#name))) name
#define IMPORT(name) __attribute__((import_name(#name))) page_##name
#define TRY(call) \
  if ((call) != LUDO_OK) return error.status

// ludogen.js defines these.
void IMPORT(fatal)(const char *message);
void IMPORT(text)(const char *bytes, uint32_t length);
void IMPORT(bytes)(const void *bytes, uint32_t length);
void IMPORT(number)(double number);
void IMPORT(shape)(uint32_t form, const char *tag, float x, float y, float a, float b, float facing);

enum { PAGE = 65536 };

// Where the linker's data ends. All that is taken follows it, until the next `begin`.
extern char __heap_base;

static LudoError error = LUDO_INIT(LudoError);
static uint64_t registry_block[8192 / 8];
static LudoRegistry *registry;
static LudoJob *job;
static LudoPlayer *player;
static LudoParts given = LUDO_INIT(LudoParts);
static char *free_memory;

void ludo_fatal(const char *message) { page_fatal(message); }

static void tell(LudoText text) { page_text(text.bytes, (uint32_t)text.length); }

static void tell_string(const char *text) { page_text(text, UINT32_MAX); }

const char *EXPORT(message)(void) { return error.message; }

// Takes `size` bytes, growing the module's memory. Gives null, which Ludogen refuses, if it cannot.
void *EXPORT(take)(uint64_t size) {
  uint64_t end = (uintptr_t)free_memory + (size + 7) / 8 * 8, pages = end / PAGE + 1;
  size_t had = __builtin_wasm_memory_size(0);
  if (pages > 65536 || (pages > had && __builtin_wasm_memory_grow(0, pages - had) == SIZE_MAX))
    return NULL;
  void *block = free_memory;
  free_memory = (char *)(uintptr_t)end;
  return block;
}

// Forgets the last job and player, which hold nothing but their blocks, and makes room for parts.
LudoStatus EXPORT(begin)(uint32_t capacity) {
  job = NULL, player = NULL, free_memory = &__heap_base;
  given.length = 0, given.capacity = capacity, given.bytes = take(capacity);
  if (registry) return LUDO_OK;
  return ludo_registry_create(registry_block, sizeof registry_block, &registry, &error);
}

LudoStatus EXPORT(give)(uint32_t kind, const char *name, const char *columns, const void *data,
                        uint32_t count, uint32_t width) {
  LudoNewPart part = {sizeof part, kind, name, columns, data, count, width};
  return ludo_parts_add(&given, &part, &error);
}

// ---- Lists, each told as texts ------------------------------------------------------------------

LudoStatus EXPORT(recipes)(void) {
  LudoAbout about = LUDO_INIT(LudoAbout);
  for (uint32_t at = 0; ludo_registry_list(registry, LUDO_RECIPES, at, &about, &error) == LUDO_OK; at++)
    tell(about.id), tell(about.help);
  return LUDO_OK;
}

LudoStatus EXPORT(parameters)(const char *recipe, const char *settings) {
  LudoSetting it = LUDO_INIT(LudoSetting);
  TRY(ludo_recipe_param(registry, recipe, settings, 0, &it, &error));
  for (uint32_t at = 0; ludo_recipe_param(registry, recipe, settings, at, &it, &error) == LUDO_OK; at++)
    tell(it.name), tell(it.value), tell(it.help);
  return LUDO_OK;
}

// ---- Jobs and packs -----------------------------------------------------------------------------

LudoStatus EXPORT(start)(const char *recipe, const char *settings, uint64_t seed) {
  LudoRequest request = {
      .size = sizeof request, .recipe = recipe, .seed = seed, .settings = settings, .given = &given};
  uint64_t size = 0;
  TRY(ludo_job_size(registry, &request, &size, &error));
  return ludo_job_create(registry, &request, take(size), size, &job, &error);
}

// Tells the progress, and then the pack if the job is finished.
LudoStatus EXPORT(step)(uint32_t budget) {
  LudoProgress now = LUDO_INIT(LudoProgress);
  uint32_t finished = 0;
  uint64_t size = 0;
  TRY(ludo_job_step(job, budget, &finished, &error));
  TRY(ludo_job_progress(job, &now, &error));
  tell(now.phase), page_number(now.done), page_number(now.total);
  if (!finished) return LUDO_OK;
  TRY(ludo_job_write_pack(job, NULL, 0, &size, &error));
  void *bytes = take(size);
  TRY(ludo_job_write_pack(job, bytes, size, &size, &error));
  page_bytes(bytes, (uint32_t)size);
  return LUDO_OK;
}

static void tell_parts(LudoParts parts) {
  LudoPart part = LUDO_INIT(LudoPart);
  while (ludo_parts_next(&parts, &part, &error) == LUDO_OK) {
    tell(part.name), page_number(part.kind), page_number(part.width), tell(part.columns);
    page_bytes(part.data, (uint32_t)part.length);
  }
}

// Tells a pack's recipe, settings and hash, then its results, and then what it was given.
LudoStatus EXPORT(open)(const void *bytes, uint32_t size) {
  LudoPack pack = LUDO_INIT(LudoPack);
  LudoParts results = LUDO_INIT(LudoParts), its_given = LUDO_INIT(LudoParts);
  TRY(ludo_pack_read(bytes, size, &pack, &results, &its_given, &error));
  tell(pack.recipe), tell(pack.settings), page_bytes(&pack.hash, sizeof pack.hash);
  tell_parts(results), tell_parts(its_given);
  return LUDO_OK;
}

// ---- Playing the parts that were given ----------------------------------------------------------

LudoStatus EXPORT(load)(void) {
  uint64_t size = 0;
  TRY(ludo_player_size(registry, &given, 0, &size, &error));
  return ludo_player_create(registry, &given, 0, take(size), size, &player, &error);
}

LudoStatus EXPORT(restart)(void) { return ludo_player_restart(player, &error); }

LudoStatus EXPORT(play)(uint32_t buttons, uint32_t toggle) {
  uint32_t outcome = 0;
  return ludo_player_step(player, buttons, toggle, &outcome, &error);
}

LudoStatus EXPORT(look)(void) {
  LudoPlayerState state = LUDO_INIT(LudoPlayerState);
  TRY(ludo_player_state(player, &state, &error));
  page_number(state.outcome), page_number(state.switched_on), page_number(state.frame_rate);
  tell_string(state.buttons);
  return LUDO_OK;
}

static void on_camera(void *user, const LudoCamera *camera) {
  (void)user;
  for (int axis = 0; axis < 2; axis++) page_number(camera->world[axis]), page_number(camera->focus[axis]);
}

static void on_shape(void *user, const LudoShape *it) {
  (void)user;
  page_shape(it->form, it->tag, it->at[0], it->at[1], it->extent[0], it->extent[1], it->facing);
}

static void on_status(void *user, const char *line) { (void)user, tell_string(line); }

LudoStatus EXPORT(describe)(void) {
  LudoCanvas canvas = {
      .size = sizeof canvas, .camera = on_camera, .shape = on_shape, .status = on_status};
  return ludo_player_scene(player, &canvas, &error);
}
