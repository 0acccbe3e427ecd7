// Endless play: each section is made in slices, 2 ms a frame, while those before it are played.
// The player here follows the proofs, and so never dies or hesitates. At the end it says how often
// that player had to wait in a doorway.
//
// Usage: endless [--plugin FILE] [--sections N] [--show] [KEY=VALUE]...
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ludogen.h"

// Sections that are quick to make pay for those that are slow, so several are kept ready.
enum { FRAME_SHARE_MS = 2, SLICE = 1000, KEPT = 8, MOST_FAILURES = 5 };

static LudoError error = LUDO_INIT(LudoError);
static LudoRegistry *registry;

static void must(LudoStatus status) {
  if (status != LUDO_OK) {
    fprintf(stderr, "%s\n", error.message);
    exit(status == LUDO_NOTHING_FOUND ? 1 : 2);
  }
}

static void *resized(void *block, uint64_t size) {
  block = realloc(block, (size_t)size);
  if (!block) abort();
  return block;
}

static LudoPart find(const LudoParts *results, const char *name) {
  LudoPart part = LUDO_INIT(LudoPart);
  must(ludo_parts_find(results, name, &part, &error));
  return part;
}

// ---- Making sections ----------------------------------------------------------------------------

typedef struct {
  const char *settings;
  LudoJob *job;
  uint64_t seed;
  unsigned made, failures;
  LudoParts sections[KEPT]; // number N is at N % KEPT
} Maker;

// The job goes on from the tiles of the last section, which are all that it needs of the past.
static void begin_section(Maker *maker) {
  LudoParts given = LUDO_INIT(LudoParts);
  if (maker->made) {
    LudoPart rows = find(&maker->sections[(maker->made - 1) % KEPT], "levels/0/rows");
    LudoNewPart after = {.size = sizeof after, .kind = LUDO_GRID, .name = "after",
                         .data = rows.data, .count = (uint32_t)rows.length, .width = rows.width};
    given.capacity = rows.length + 208;
    given.bytes = resized(NULL, given.capacity);
    must(ludo_parts_add(&given, &after, &error));
  }
  LudoRequest request = {.size = sizeof request, .recipe = "puzzle", .seed = ++maker->seed,
                         .settings = maker->settings, .given = &given};
  must(ludo_job_create(registry, &request, NULL, 0, &maker->job, &error));
  free(given.bytes);
}

static void keep_section(Maker *maker) {
  LudoParts results = LUDO_INIT(LudoParts), *kept = &maker->sections[maker->made++ % KEPT];
  must(ludo_job_results(maker->job, &results, &error));
  results.bytes = memcpy(resized(kept->bytes, results.length), results.bytes, (size_t)results.length);
  *kept = results;
}

// One frame's share of making the sections that come before number `end`.
static void make_a_little(Maker *maker, unsigned end) {
  clock_t until = clock() + FRAME_SHARE_MS * CLOCKS_PER_SEC / 1000;
  while (maker->made < end && clock() < until) {
    uint32_t finished = 0;
    if (!maker->job) begin_section(maker);
    LudoStatus status = ludo_job_step(maker->job, SLICE, &finished, &error);
    if (status == LUDO_OK && !finished) continue;
    // A seed that finds nothing is passed over.
    maker->failures = status == LUDO_NOTHING_FOUND ? maker->failures + 1 : 0;
    if (!maker->failures || maker->failures == MOST_FAILURES) must(status);
    if (status == LUDO_OK) keep_section(maker);
    must(ludo_job_destroy(maker->job, &error));
    maker->job = NULL;
  }
}

// ---- Playing them -------------------------------------------------------------------------------

typedef struct {
  Maker maker;
  unsigned sections, playing, frame_rate;
  unsigned frames, long_frames, waits, waited, longest_wait;
} Run;

// What a game does at the end of each frame. The section being played keeps its place in the ring.
static void end_frame(Run *run) {
  unsigned end = run->playing + KEPT;
  clock_t began = clock();
  make_a_little(&run->maker, end < run->sections ? end : run->sections);
  run->long_frames += clock() - began > (FRAME_SHARE_MS + 1) * CLOCKS_PER_SEC / 1000;
  run->frames++;
}

static void wait_in_doorway(Run *run) {
  unsigned frames = 0;
  for (; run->maker.made <= run->playing; frames++) end_frame(run);
  run->waits += frames > 0;
  run->waited += frames;
  if (frames > run->longest_wait) run->longest_wait = frames;
}

static uint32_t cell(const LudoPart *table, uint32_t row, const char *column) {
  double number = 0;
  must(ludo_part_cell(table, row, column, &number, &error));
  return (uint32_t)number;
}

// Says whether the section's proof wins it.
static int play_section(Run *run, const LudoParts *section) {
  LudoPart proof = find(section, "levels/0/inputs");
  LudoPlayerState state = LUDO_INIT(LudoPlayerState);
  LudoPlayer *player = NULL;
  uint32_t outcome = LUDO_PLAYING;
  must(ludo_player_create(registry, section, 0, NULL, 0, &player, &error));
  for (uint32_t row = 0; row < proof.height; row++) {
    uint32_t hold = cell(&proof, row, "hold"), toggle = cell(&proof, row, "toggle");
    for (uint32_t left = cell(&proof, row, "frames"); left && outcome == LUDO_PLAYING; left--) {
      must(ludo_player_step(player, hold, toggle, &outcome, &error));
      toggle = 0;
      end_frame(run);
    }
  }
  must(ludo_player_state(player, &state, &error));
  run->frame_rate = state.frame_rate;
  must(ludo_player_destroy(player, &error));
  return outcome == LUDO_WON;
}

static void show(const LudoParts *section) {
  LudoPart rows = find(section, "levels/0/rows");
  for (uint32_t y = 0; y < rows.height; y++)
    printf("%.*s\n", (int)rows.width, rows.data + y * rows.width);
  puts("");
}

int main(int argc, char **argv) {
  char settings[1024] = "endless=yes\nlevels=1";
  Run run = {.maker = {.settings = settings}, .sections = 100};
  int shows = 0;
  must(ludo_registry_create(NULL, 0, &registry, &error));
  for (int i = 1; i < argc; i++) {
    size_t used = strlen(settings), room = sizeof settings - used;
    if (!strcmp(argv[i], "--show")) {
      shows = 1;
    } else if (!strcmp(argv[i], "--plugin") && i + 1 < argc) {
      must(ludo_registry_load(registry, argv[++i], &error));
    } else if (!strcmp(argv[i], "--sections") && i + 1 < argc && atoi(argv[i + 1]) > 0) {
      run.sections = (unsigned)atoi(argv[++i]);
    } else if (argv[i][0] == '-' || (size_t)snprintf(settings + used, room, "\n%s", argv[i]) >= room) {
      fputs("usage: endless [--plugin FILE] [--sections N] [--show] [KEY=VALUE]...\n", stderr);
      return 2;
    }
  }

  // The first section is made behind a loading screen.
  clock_t began = clock();
  while (!run.maker.made) make_a_little(&run.maker, 1);
  for (; run.playing < run.sections; run.playing++) {
    wait_in_doorway(&run);
    const LudoParts *section = &run.maker.sections[run.playing % KEPT];
    if (shows) show(section);
    if (!play_section(&run, section)) {
      fprintf(stderr, "the proof of section %u does not win\n", run.playing + 1);
      return 1;
    }
  }

  double rate = run.frame_rate, spent = (double)(clock() - began) / CLOCKS_PER_SEC;
  printf("%u sections took %.0f s to play, and %.1f s of CPU time to make, at %d ms a frame.\n",
         run.sections, (run.frames - run.waited) / rate, spent, FRAME_SHARE_MS);
  printf("The player had to wait at %u of %u doorways: %.1f s in all, and %.1f s at the most.\n",
         run.waits, run.sections - 1, run.waited / rate, run.longest_wait / rate);
  printf("%u of %u frames ran more than 1 ms over their share.\n", run.long_frames, run.frames);
  for (int at = 0; at < KEPT; at++) free(run.maker.sections[at].bytes);
  must(ludo_registry_destroy(registry, &error));
  return 0;
}
