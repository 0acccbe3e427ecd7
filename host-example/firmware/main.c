// Ludogen on a microcontroller: static memory, no allocator, and a plugin that is linked in.
// Each result is made in slices, across a save and a loss of all the job's memory.
#include <string.h>

#include "board.h"
#include "console.h"
#include "ludogen.h"

const LudoPlugin *FIRMWARE_PLUGIN(void);

// The work between two chances to feed a watchdog or draw a frame.
enum { SLICE = 2000 };

static uint64_t registry_block[REGISTRY_KIB * 1024 / 8];
static uint64_t job_block[JOB_KIB * 1024 / 8];
// Stands for a page of flash or a save file. It holds the checkpoint, and then the pack.
static char storage[STORAGE_KIB * 1024];

static LudoRegistry *registry;

static LudoJob *start(const LudoRequest *request) {
  LudoJob *job = NULL;
  must(ludo_job_create(registry, request, job_block, sizeof job_block, &job, &error));
  return job;
}

// Steps until the job is finished or, if it is to `pause`, is past its first generation or attempt.
static void run(LudoJob *job, int pause, uint32_t *slices) {
  LudoProgress progress = LUDO_INIT(LudoProgress);
  uint32_t finished = 0;
  for (; !finished && !(pause && (progress.generation > 0 || progress.attempt > 1)); ++*slices) {
    must(ludo_job_step(job, SLICE, &finished, &error));
    must(ludo_job_progress(job, &progress, &error));
  }
}

static void print_part(const LudoParts *results, const char *name) {
  LudoPart part = LUDO_INIT(LudoPart);
  must(ludo_parts_find(results, name, &part, &error));
  uint64_t line = part.kind == LUDO_GRID ? part.width : part.length;
  for (uint64_t at = 0; at < part.length; at += line) {
    print_bytes(part.data + at, line);
    print("\n");
  }
}

// Makes a result, and prints the parts that `shown` names, up to a null.
static void make(const char *recipe, const char *const *shown) {
  LudoRequest request = {.size = sizeof request, .recipe = recipe, .seed = FIRMWARE_SEED,
                         .settings = FIRMWARE_SETTINGS};
  uint64_t needed = 0, size = 0;
  uint32_t slices = 0;
  print(recipe);
  print_number(", seed ", FIRMWARE_SEED, "\n");
  must(ludo_job_size(registry, &request, &needed, &error));
  LudoJob *job = start(&request);

  run(job, 1, &slices);
  must(ludo_job_write_checkpoint(job, storage, sizeof storage, &size, &error));
  print_number("saved ", (uint32_t)size, " bytes");
  print_number(" after ", slices, " slices\n");
  memset(job_block, 0xFF, sizeof job_block);
  job = start(&(LudoRequest){
      .size = sizeof request, .action = LUDO_RESUME, .stored = storage, .stored_size = size});
  run(job, 0, &slices);

  LudoPack pack = LUDO_INIT(LudoPack);
  LudoParts results = LUDO_INIT(LudoParts);
  must(ludo_job_write_pack(job, storage, sizeof storage, &size, &error));
  must(ludo_pack_read(storage, size, &pack, &results, NULL, &error));
  while (*shown) print_part(&results, *shown++);
  print("hash ");
  print_hash(pack.hash);
  print_number(" after ", slices, " slices");
  print_number(", with a block of ", (uint32_t)needed, " bytes");
  print_number(" and a stack of ", board_stack_peak(), "\n\n");
}

#define PARTS(...) (const char *const[]){__VA_ARGS__, NULL}

int main(void) {
  must(ludo_registry_create(registry_block, sizeof registry_block, &registry, &error));
  must(ludo_registry_add(registry, FIRMWARE_PLUGIN(), &error));
#ifdef WITH_puzzle
  make("puzzle", PARTS("levels/0/mechanic", "levels/0/rows"));
#endif
#ifdef WITH_lander
  make("lander", PARTS("title"));
#endif
#ifdef WITH_maze
  make("maze", PARTS("rules", "rows"));
#endif
#ifdef WITH_arcade
  make("arcade", PARTS("rules", "rows"));
#endif
#ifdef WITH_tiny
  make("tiny", PARTS("levels/0/rows"));
#else
  make("example.dungeon", PARTS("rows"));
#endif
  return 0;
}
