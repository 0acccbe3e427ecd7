// The C ABI as a host uses it, with the dungeon plugin linked in. Prints the hash of seed 1.
#include <inttypes.h>
#include <pthread.h>

#include "check.h"

const LudoPlugin *example_dungeon_plugin(void);

static LudoRegistry *registry;

typedef struct {
  LudoRequest request;
  const LudoWorkers *workers;
  // Unless it is 0, the job is saved after this many steps, and not finished.
  int steps;
  uint64_t size, fingerprint;
  char bytes[1 << 15];
} Run;

static Run *dungeon(uint64_t seed) {
  static Run runs[16], *next = runs;
  next->request = (LudoRequest){.size = sizeof(LudoRequest), .recipe = "example.dungeon", .seed = seed};
  return next++;
}

static int has_text(const LudoParts *parts, const char *name, const char *text) {
  LudoPart part = LUDO_INIT(LudoPart);
  return ludo_parts_find(parts, name, &part, NULL) == LUDO_OK && same_text(part.data, part.length, text);
}

static void its_win_is_proved(const LudoJob *verified) {
  LudoParts results = LUDO_INIT(LudoParts);
  OK(ludo_job_results(verified, &results, NULL));
  CHECK(has_text(&results, "game", "example.crawler"));
  CHECK(has_text(&results, "verified/0/claim", "wins") && has_text(&results, "verified/0/strength", "proved"));
}

// Several threads run this at once, so it does not use the shared `error`.
static void *work(void *data) {
  Run *run = data;
  LudoJob *job = NULL;
  uint32_t finished = 0;
  OK(ludo_job_create(registry, &run->request, NULL, 0, &job, NULL));
  OK(ludo_job_set_workers(job, run->workers, NULL) || ludo_job_fingerprint(job, &run->fingerprint, NULL));
  for (int step = 1; !finished && step != run->steps; step++) OK(ludo_job_step(job, 5000, &finished, NULL));
  if (run->request.action == LUDO_VERIFY)
    its_win_is_proved(job);
  else
    OK((finished ? ludo_job_write_pack : ludo_job_write_checkpoint)(job, run->bytes, sizeof run->bytes, &run->size, NULL));
  OK(ludo_job_destroy(job, NULL));
  return run;
}

static Run *follow(uint32_t action, const Run *earlier) {
  Run *run = dungeon(0);
  run->request.action = action, run->request.stored = earlier->bytes, run->request.stored_size = earlier->size;
  return work(run);
}

static uint64_t hash(const Run *run) {
  LudoPack pack = LUDO_INIT(LudoPack);
  OK(ludo_pack_read(run->bytes, run->size, &pack, NULL, NULL, &error));
  CHECK(pack.complete);
  return pack.hash;
}

typedef struct { LudoTask task; void *data; } Piece;

static void *second_piece(void *data) {
  Piece *piece = data;
  piece->task(piece->data, 1);
  return NULL;
}

static void on_two_threads(void *user, uint32_t count, LudoTask task, void *data) {
  Piece piece = {task, data};
  pthread_t thread;
  CHECK(count == 2 && !pthread_create(&thread, NULL, second_piece, &piece));
  task(data, 0);
  pthread_join(thread, NULL);
  ++*(int *)user;
}

static void threads_workers_and_checkpoints_change_nothing(const Run *alone) {
  Run *first = dungeon(1), *second = dungeon(2), *shared = dungeon(1), *saved = dungeon(1);
  pthread_t threads[2];
  CHECK(!pthread_create(threads, NULL, work, first) && !pthread_create(threads + 1, NULL, work, second));
  pthread_join(threads[0], NULL), pthread_join(threads[1], NULL);
  CHECK(hash(first) == hash(alone) && hash(second) == hash(work(dungeon(2))) && hash(first) != hash(second));
  CHECK(first->fingerprint == second->fingerprint);

  int batches = 0;
  LudoWorkers workers = {sizeof workers, &batches, on_two_threads};
  shared->request.slots = 2, shared->workers = &workers, saved->steps = 6;
  CHECK(hash(work(shared)) == hash(alone) && batches > 0);
  CHECK(hash(follow(LUDO_RESUME, work(saved))) == hash(alone));
  follow(LUDO_VERIFY, alone);
}

static void count_players(void *user, const LudoShape *shape) { *(int *)user += !strcmp(shape->tag, "player"); }

static void a_pack_plays_and_only_its_proof_wins(const Run *run) {
  LudoParts results = LUDO_INIT(LudoParts);
  LudoPart proof = LUDO_INIT(LudoPart);
  LudoPlayerState state = LUDO_INIT(LudoPlayerState);
  LudoPlayer *player = NULL;
  uint32_t outcome = 9;
  int players = 0;
  LudoCanvas canvas = {.size = sizeof canvas, .user = &players, .shape = count_players};
  OK(ludo_pack_read(run->bytes, run->size, NULL, &results, NULL, &error));
  OK(ludo_parts_find(&results, "inputs", &proof, &error));
  REFUSED(ludo_player_create(registry, &results, 1, NULL, 0, &player, &error), LUDO_END, "stage");
  OK(ludo_player_create(registry, &results, 0, NULL, 0, &player, &error));
  OK(ludo_player_replay(player, &proof, &outcome, &error));
  CHECK(outcome == LUDO_WON);
  proof.length -= 3 * sizeof(double);
  OK(ludo_player_replay(player, &proof, &outcome, &error));
  OK(ludo_player_scene(player, &canvas, &error) || ludo_player_state(player, &state, &error));
  CHECK(outcome == LUDO_PLAYING && players == 1 && !strcmp(state.buttons, "LRUD"));
  OK(ludo_player_destroy(player, &error));
}

static void a_typed_level_of_a_c_game_gets_its_verdict(const char *level, const char *expected) {
  char buffer[512];
  LudoParts given = {.size = sizeof given, .bytes = buffer, .capacity = sizeof buffer};
  LudoStatus status = ludo_parts_add_level(&given, registry, "example.crawler", "rows", level, &error);
  OK(status);
  LudoParts results = LUDO_INIT(LudoParts);
  LudoPart verdict = LUDO_INIT(LudoPart);
  Run *run = dungeon(0);
  run->request.recipe = "solve", run->request.settings = "game=example.crawler", run->request.given = &given;
  work(run);
  OK(ludo_pack_read(run->bytes, run->size, NULL, &results, NULL, &error));
  OK(ludo_parts_find(&results, "without/verdict", &verdict, &error));
  CHECK(same_text(verdict.data, verdict.length, expected));
}

static void listings_show_the_plugin(void) {
  LudoAbout about = LUDO_INIT(LudoAbout);
  LudoSetting setting = LUDO_INIT(LudoSetting);
  uint32_t index = 0, found = 0;
  do OK(ludo_registry_list(registry, LUDO_RECIPES, index++, &about, &error));
  while (!same_text(about.id.bytes, about.id.length, "example.dungeon"));
  index = 0;
  while (!ludo_recipe_param(registry, "example.dungeon", NULL, index++, &setting, &error))
    found += same_text(setting.name.bytes, setting.name.length, "wall_percent") && setting.high == 60;
  CHECK(found == 1 && error.status == LUDO_END);
}

int main(void) {
  const LudoPlugin *plugin = example_dungeon_plugin();
  uint64_t size = 0;
  OK(ludo_registry_size(&plugin, 1, &size, &error));
  void *block = malloc(size);
  OK(ludo_registry_create(block, size - 8, &registry, &error));
  REFUSED(ludo_registry_add(registry, plugin, &error), LUDO_TOO_SMALL, "registry's block");
  OK(ludo_registry_create(block, size, &registry, &error) || ludo_registry_add(registry, plugin, &error));

  const Run *alone = work(dungeon(1));
  threads_workers_and_checkpoints_change_nothing(alone);
  a_pack_plays_and_only_its_proof_wins(alone);
  a_typed_level_of_a_c_game_gets_its_verdict("k.s.x\r\n#####\r\n", "solvable");
  a_typed_level_of_a_c_game_gets_its_verdict("S.X.K", "unsolvable");
  listings_show_the_plugin();
  printf("%016" PRIx64 "\n", hash(alone));
  free(block);
  return 0;
}
