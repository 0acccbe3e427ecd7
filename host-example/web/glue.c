// The few calls that the page makes, so that JavaScript need not know how any struct is laid out.
// Each gives a LudoStatus, and `message` says what went wrong.
#include <stddef.h>

#include "ludogen.h"

#define EXPORT(name) __attribute__((export_name(#name))) name
#define IMPORT(name) __attribute__((import_name(#name))) page_##name

// ludogen.js defines these.
void IMPORT(fatal)(const char *message);
void IMPORT(progress)(const char *phase, uint32_t length, uint32_t generation, double fitness);
void IMPORT(pack)(const void *bytes, uint32_t length, uint64_t hash);
void IMPORT(part)(const char *data, uint32_t length, const char *columns, uint32_t columns_length);
void IMPORT(state)(uint32_t outcome, uint32_t switched_on, uint32_t rate, const char *buttons);
void IMPORT(camera)(float width, float height);
void IMPORT(shape)(uint32_t form, const char *tag, float x, float y, float a, float b, float facing);
void IMPORT(status)(const char *line);

enum { PAGE = 65536 };

// Where the linker's data ends. The job's block starts here, and the pack and player follow it.
extern char __heap_base;

static LudoError error = LUDO_INIT(LudoError);
static uint64_t registry_block[4096 / 8];
static LudoRegistry *registry;
static LudoJob *job;
static LudoPlayer *player;
static LudoParts results = LUDO_INIT(LudoParts);
static char *free_memory;
// The page writes a call's text here, each piece with a zero after it.
static char text[4096];

void ludo_fatal(const char *message) { page_fatal(message); }

// Takes `size` bytes, growing the module's memory. Gives null, which Ludogen refuses, if it cannot.
static void *take(uint64_t size) {
  uint64_t end = (uintptr_t)free_memory + (size + 7) / 8 * 8, pages = end / PAGE + 1;
  size_t had = __builtin_wasm_memory_size(0);
  if (pages > 65536 || (pages > had && __builtin_wasm_memory_grow(0, pages - had) == SIZE_MAX))
    return NULL;
  void *block = free_memory;
  free_memory = (char *)(uintptr_t)end;
  return block;
}

#define TRY(call) \
  if ((call) != LUDO_OK) return error.status

char *EXPORT(text_buffer)(void) { return text; }
uint32_t EXPORT(text_capacity)(void) { return sizeof text; }
const char *EXPORT(message)(void) { return error.message; }

// Forgets the last job and its player, which hold nothing but their blocks.
LudoStatus EXPORT(start)(const char *recipe, const char *settings, uint64_t seed) {
  LudoRequest request = {
      .size = sizeof request, .recipe = recipe, .seed = seed, .settings = settings};
  uint64_t size = 0;
  if (!registry) TRY(ludo_registry_create(registry_block, sizeof registry_block, &registry, &error));
  TRY(ludo_job_size(registry, &request, &size, &error));
  job = NULL, player = NULL, free_memory = &__heap_base;
  return ludo_job_create(registry, &request, take(size), size, &job, &error);
}

// Reports progress, and the pack once the job is finished.
LudoStatus EXPORT(step)(uint32_t budget) {
  LudoProgress now = LUDO_INIT(LudoProgress);
  uint32_t finished = 0;
  TRY(ludo_job_step(job, budget, &finished, &error));
  TRY(ludo_job_progress(job, &now, &error));
  page_progress(now.phase.bytes, (uint32_t)now.phase.length, now.generation, now.fitness);
  if (!finished) return LUDO_OK;

  LudoPack pack = LUDO_INIT(LudoPack);
  uint64_t size = 0;
  TRY(ludo_job_write_pack(job, NULL, 0, &size, &error));
  void *bytes = take(size);
  TRY(ludo_job_write_pack(job, bytes, size, &size, &error));
  TRY(ludo_pack_read(bytes, size, &pack, &results, NULL, &error));
  page_pack(bytes, (uint32_t)size, pack.hash);
  TRY(ludo_player_size(registry, &results, 0, &size, &error));
  return ludo_player_create(registry, &results, 0, take(size), size, &player, &error);
}

LudoStatus EXPORT(find)(const char *name) {
  LudoPart part = LUDO_INIT(LudoPart);
  TRY(ludo_parts_find(&results, name, &part, &error));
  page_part(part.data, (uint32_t)part.length, part.columns.bytes, (uint32_t)part.columns.length);
  return LUDO_OK;
}

LudoStatus EXPORT(restart)(void) { return ludo_player_restart(player, &error); }

LudoStatus EXPORT(play)(uint32_t buttons, uint32_t toggle) {
  uint32_t outcome = 0;
  return ludo_player_step(player, buttons, toggle, &outcome, &error);
}

LudoStatus EXPORT(look)(void) {
  LudoPlayerState state = LUDO_INIT(LudoPlayerState);
  TRY(ludo_player_state(player, &state, &error));
  page_state(state.outcome, state.switched_on, state.frame_rate, state.buttons);
  return LUDO_OK;
}

static void on_camera(void *user, const LudoCamera *camera) {
  (void)user;
  page_camera(camera->world[0], camera->world[1]);
}

static void on_shape(void *user, const LudoShape *it) {
  (void)user;
  page_shape(it->form, it->tag, it->at[0], it->at[1], it->extent[0], it->extent[1], it->facing);
}

static void on_status(void *user, const char *line) {
  (void)user;
  page_status(line);
}

LudoStatus EXPORT(describe)(void) {
  LudoCanvas canvas = {
      .size = sizeof canvas, .camera = on_camera, .shape = on_shape, .status = on_status};
  return ludo_player_scene(player, &canvas, &error);
}
