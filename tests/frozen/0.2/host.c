// A host as it was written for release 0.2. Never edit it. Its argument is the path of plugin.c's library.
#include <stdio.h>
#include <stdlib.h>

#include "ludogen.h"

static LudoError error = LUDO_INIT(LudoError);
static LudoRegistry *registry;
static uint8_t stored[1 << 20];

static void must(LudoStatus status) {
  if (status != LUDO_OK) exit(fprintf(stderr, "%s\n", error.message) > 0);
}

static LudoJob *create(const LudoRequest *request) {
  LudoJob *job;
  uint64_t size;
  must(ludo_job_size(registry, request, &size, &error));
  must(ludo_job_create(registry, request, malloc(size), size, &job, &error));
  return job;
}

static void finish(LudoJob *job) {
  LudoProgress progress = LUDO_INIT(LudoProgress);
  for (uint32_t finished = 0; !finished;) must(ludo_job_step(job, 5000, &finished, &error));
  must(ludo_job_progress(job, &progress, &error));
}

// Begins a job, saves it, resumes it, verifies its pack, and gives its results.
static LudoParts make(const char *recipe, const char *settings, const LudoParts *given) {
  LudoRequest request = {.size = sizeof request, .recipe = recipe, .seed = 1, .settings = settings, .given = given};
  LudoRequest again = {.size = sizeof again, .action = LUDO_RESUME, .stored = stored};
  LudoParts results = LUDO_INIT(LudoParts);
  LudoPack pack = LUDO_INIT(LudoPack);
  LudoJob *job = create(&request);
  uint32_t finished;
  must(ludo_job_step(job, 300, &finished, &error));
  must(ludo_job_write_checkpoint(job, stored, sizeof stored, &again.stored_size, &error));
  finish(job = create(&again));
  must(ludo_job_write_pack(job, stored, sizeof stored, &again.stored_size, &error));
  again.action = LUDO_VERIFY;
  finish(create(&again));
  must(ludo_pack_read(stored, again.stored_size, &pack, &results, NULL, &error));
  return results;
}

static LudoPart find(const LudoParts *parts, const char *name) {
  LudoPart part = LUDO_INIT(LudoPart);
  must(ludo_parts_find(parts, name, &part, &error));
  return part;
}

int main(int count, char **arguments) {
  static uint8_t buffer[256];
  LudoParts given = {.size = sizeof given, .bytes = buffer, .capacity = sizeof buffer}, results;
  LudoPart part;
  LudoPlayer *player;
  uint32_t outcome, posts = 0;
  must(ludo_registry_create(NULL, 0, &registry, &error));
  must(ludo_registry_load(registry, arguments[count - 1], &error));

  results = make("frozen.fence", "posts=7", NULL);
  part = find(&results, "fence");
  for (uint64_t at = 0; at < part.length; at++) posts += part.data[at] == '#';
  printf("%u posts\n", posts);

  must(ludo_parts_add_level(&given, registry, "platformer", "rows", "..X\n...\n...\n...\n...\nS..", &error));
  results = make("solve", "preset=small\nmechanic=jump_speed:frozen.triple", &given);
  part = find(&results, "with/verdict");
  printf("%.*s\n", (int)part.length, part.data);

  results = make("puzzle", "levels=1\nmechanic=gravity_y:negate", NULL);
  part = find(&results, "levels/0/inputs");
  must(ludo_player_create(registry, &results, 0, NULL, 0, &player, &error));
  must(ludo_player_replay(player, &part, &outcome, &error));
  puts(outcome == LUDO_WON ? "won" : "not won");
  return 0;
}
