// Usage: uncleared PLUGIN...
// Makes and verifies a pack of every recipe in blocks that were never written, for Valgrind to watch.
#include "check.h"

static const char *const LEVEL = "########\n#.....X#\n#......#\n#......#\n#......#\n#S..^..#\n########\n";

// Runs a job to its end, and gives its pack if `size` asks for one.
static void *run(const LudoRegistry *registry, const LudoRequest *request, uint64_t *size) {
  uint64_t needed;
  uint32_t finished = 0;
  LudoJob *job;
  OK(ludo_job_size(registry, request, &needed, &error));
  void *block = malloc(needed), *pack = NULL;
  OK(ludo_job_create(registry, request, block, needed, &job, &error));
  while (!finished) OK(ludo_job_step(job, 50000, &finished, &error));
  if (size) {
    OK(ludo_job_write_pack(job, NULL, 0, size, &error));
    OK(ludo_job_write_pack(job, pack = malloc(*size), *size, size, &error));
  }
  free(block);
  return pack;
}

static void make_and_verify(const LudoRegistry *registry, const char *recipe, const char *settings) {
  char room[1024];
  LudoParts given = {.size = sizeof given, .bytes = room, .capacity = sizeof room};
  LudoRequest make = {.size = sizeof make, .recipe = recipe, .seed = 1, .settings = settings, .slots = 2};
  LudoRequest verify = {.size = sizeof verify, .action = LUDO_VERIFY};
  if (!strcmp(recipe, "solve") || !strcmp(recipe, "check") || !strcmp(recipe, "repair")) {
    OK(ludo_parts_add_level(&given, registry, NULL, "rows", LEVEL, &error));
    make.given = &given;
  }
  void *pack = run(registry, &make, &verify.stored_size);
  verify.stored = pack;
  run(registry, &verify, NULL);
  free(pack);
  printf("made %s\n", recipe);
}

int main(int count, char **plugins) {
  const uint64_t room = 1 << 21;
  LudoRegistry *registry;
  LudoAbout about = LUDO_INIT(LudoAbout);
  void *block = malloc(room);
  OK(ludo_registry_create(block, room, &registry, &error));
  for (int index = 1; index < count; index++) OK(ludo_registry_load(registry, plugins[index], &error));

  for (uint32_t index = 0; !ludo_registry_list(registry, LUDO_RECIPES, index, &about, NULL); index++) {
    char recipe[64];
    uint64_t size;
    snprintf(recipe, sizeof recipe, "%.*s", LUDO_TEXT_ARGS(about.id));
    LudoRequest small = {.size = sizeof small, .recipe = recipe, .settings = "preset=small"};
    int has_preset = ludo_job_size(registry, &small, &size, NULL) != LUDO_UNKNOWN_NAME;
    make_and_verify(registry, recipe, has_preset ? small.settings : "");
  }
  make_and_verify(registry, "solve", "mechanic=gravity_y:negate");
  make_and_verify(registry, "puzzle", "game=example.dasher\nmechanic=none\nlevels=1\npopulation=6");
  free(block);
  return 0;
}
