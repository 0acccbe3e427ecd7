// Each way to misuse the C ABI gets its own status and message, and writes nothing.
// Arguments: the dungeon plugin, a library that is no plugin, and a file that is no library.
#include "check.h"

static LudoRegistry *with_dungeon(const char *path) {
  LudoRegistry *registry = NULL;
  OK(ludo_registry_create(NULL, 0, &registry, &error));
  OK(ludo_registry_load(registry, path, &error));
  return registry;
}

static const LudoRequest DUNGEON = {.size = sizeof(LudoRequest), .recipe = "example.dungeon", .slots = 2};

static void bad_pointers_blocks_and_structs(LudoRegistry *registry) {
  LudoJob *job = NULL;
  uint64_t size = 0;
  REFUSED(ludo_job_size(NULL, &DUNGEON, &size, &error), LUDO_NULL_POINTER, "`registry`");
  REFUSED(ludo_job_size(registry, NULL, &size, &error), LUDO_NULL_POINTER, "`request`");
  REFUSED(ludo_job_size(registry, &DUNGEON, NULL, &error), LUDO_NULL_POINTER, "`size`");
  CHECK(ludo_job_size(NULL, NULL, NULL, NULL) == LUDO_NULL_POINTER && size == 0);

  struct { LudoRequest known; uint64_t later; } grown = {DUNGEON, 1};
  grown.known.size = sizeof grown;
  REFUSED(ludo_job_size(registry, &grown.known, &size, &error), LUDO_UNKNOWN_TAIL, "LudoRequest");
  grown.known.size = offsetof(LudoRequest, settings) + 1;
  REFUSED(ludo_job_size(registry, &grown.known, &size, &error), LUDO_SHORT_STRUCT, "inside a field");
  grown.known.size = 8;
  REFUSED(ludo_job_size(registry, &grown.known, &size, &error), LUDO_SHORT_STRUCT, "sizeof(LudoRequest)");
  CHECK(size == 0);
  uint64_t with_one_slot = 0;
  grown.known.size = offsetof(LudoRequest, slots);
  OK(ludo_job_size(registry, &grown.known, &with_one_slot, &error));
  grown.known.size = sizeof grown, grown.later = 0;
  OK(ludo_job_size(registry, &grown.known, &size, &error));
  CHECK(with_one_slot < size);
  grown.known.revision = 99;
  REFUSED(ludo_job_size(registry, &grown.known, &size, &error), LUDO_WRONG_VERSION, "not 99");

  char *block = malloc(size + 8), needed[24];
  snprintf(needed, sizeof needed, "%lu", (unsigned long)size);
  REFUSED(ludo_job_create(registry, &DUNGEON, block, size - 1, &job, &error), LUDO_TOO_SMALL, needed);
  REFUSED(ludo_job_create(registry, &DUNGEON, block + 4, size, &job, &error), LUDO_MISALIGNED, "`block`");
  REFUSED(ludo_job_create(registry, &DUNGEON, NULL, size, &job, &error), LUDO_NULL_POINTER, "`block`");
  CHECK(job == NULL);
  OK(ludo_job_create(registry, &DUNGEON, block, size, &job, &error));

  uint32_t finished = 7;
  char small[16] = {0};
  REFUSED(ludo_job_write_pack(job, small, sizeof small, &size, &error), LUDO_TOO_SMALL, "`buffer` needs");
  CHECK(small[0] == 0);
  REFUSED(ludo_job_step((LudoJob *)registry, 1, &finished, &error), LUDO_BAD_HANDLE, "not a job");
  OK(ludo_job_destroy(job, &error));
  REFUSED(ludo_job_step(job, 1, &finished, &error), LUDO_BAD_HANDLE, "destroyed");
  CHECK(finished == 7);
  free(block);
}

static int reentered;

static void reenter(void *job, uint32_t count, LudoTask task, void *data) {
  uint32_t finished = 0;
  REFUSED(ludo_job_step(job, 1, &finished, &error), LUDO_BUSY, "another call");
  REFUSED(ludo_job_destroy(job, &error), LUDO_BUSY, "another call");
  reentered = 1;
  while (count--) task(data, count);
}

static void calls_out_of_order_and_an_absent_plugin(LudoRegistry *registry, const char *path) {
  LudoJob *job = NULL, *audit = NULL;
  uint32_t finished = 0;
  OK(ludo_job_create(registry, &DUNGEON, NULL, 0, &job, &error));
  REFUSED(ludo_registry_load(registry, path, &error), LUDO_OUT_OF_ORDER, "add every plugin first");
  LudoWorkers workers = {sizeof workers, job, reenter};
  OK(ludo_job_set_workers(job, &workers, &error));
  OK(ludo_job_step(job, UINT64_MAX, &finished, &error));
  CHECK(finished && reentered);

  static char pack[8192];
  LudoRequest verify = {.size = sizeof verify, .action = LUDO_VERIFY, .stored = pack};
  OK(ludo_job_write_pack(job, pack, sizeof pack, &verify.stored_size, &error));
  LudoRegistry *bare = NULL;
  OK(ludo_registry_create(NULL, 0, &bare, &error));
  REFUSED(ludo_job_create(bare, &verify, NULL, 0, &audit, &error), LUDO_MAKER_ABSENT, "load its plugin");
  OK(ludo_job_create(registry, &verify, NULL, 0, &audit, &error));
  uint64_t size = 0;
  REFUSED(ludo_job_write_checkpoint(audit, NULL, 0, &size, &error), LUDO_OUT_OF_ORDER, "verifies");
  pack[40] ^= 1;
  REFUSED(ludo_pack_read(pack, verify.stored_size, NULL, NULL, NULL, &error), LUDO_DAMAGED, "checksum");
  OK(ludo_job_destroy(audit, &error) || ludo_job_destroy(job, &error) || ludo_registry_destroy(bare, &error));
}

static void bad_plugins(char **paths) {
  LudoRegistry *registry = with_dungeon(paths[1]);
  LudoPlugin future = {.size = sizeof future, .abi_version = LUDO_ABI_VERSION + 1, .name = "future"};
  REFUSED(ludo_registry_load(registry, "no/such.so", &error), LUDO_NO_FILE, "no/such.so");
  REFUSED(ludo_registry_load(registry, paths[2], &error), LUDO_NOT_A_PLUGIN, "ludo_plugin_entry");
  REFUSED(ludo_registry_load(registry, paths[3], &error), LUDO_NOT_A_PLUGIN, "not a shared library");
  REFUSED(ludo_registry_add(registry, &future, &error), LUDO_WRONG_ABI, "ABI version 2");
  REFUSED(ludo_registry_load(registry, paths[1], &error), LUDO_DUPLICATE, "example.walls");
  OK(ludo_registry_destroy(registry, &error));
}

static void bad_parts(const LudoRegistry *registry) {
  char buffer[256];
  LudoParts parts = {.size = sizeof parts, .bytes = buffer, .capacity = sizeof buffer};
  LudoNewPart ragged = {.size = sizeof ragged, .kind = LUDO_GRID, .name = "rows", .data = "S.X", .count = 3, .width = 2};
  REFUSED(ludo_parts_add(&parts, &ragged, &error), LUDO_BAD_PART, "whole rows");
  REFUSED(ludo_parts_add_level(&parts, registry, NULL, "rows", "S.X\n##", &error), LUDO_BAD_LEVEL, "line 2");
  CHECK(parts.length == 0);
}

static void read_out_of_order(const LudoHost *host, LudoCall *call) {
  const uint32_t indexes[] = {1, 1, 2, 3, 0, 2};
  for (uint32_t i = 0; i < LUDO_COUNT(indexes); i++) {
    LudoPart part = LUDO_INIT(LudoPart);
    CHECK(host->at(call, indexes[i], &part) == (indexes[i] < 3));
    CHECK(indexes[i] == 3 || *part.name.bytes == "abc"[indexes[i]]);
  }
}

static void ignore(const LudoHost *host, LudoCall *call, LudoTrial *trial) { (void)host, (void)call, (void)trial; }

static void parts_in_any_order_and_a_choice_too_long_to_list(const char *path) {
  char word[101] = {0}, buffer[256], other[8];
  const char *words[] = {memset(word, 'w', 100), word, word};
  const LudoPlugin plugin = {
      .size = sizeof plugin, .abi_version = LUDO_ABI_VERSION, .name = "odd",
      LUDO_LIST(tool, LudoTool, LUDO_NEW(LudoTool, .id = "odd.reader", .run = read_out_of_order)),
      LUDO_LIST(recipe, LudoRecipe, LUDO_NEW(LudoRecipe, .id = "odd.wordy",
          .check = LUDO_NEW(LudoJudge, .evaluate = ignore),
          .species = (const char *[]){"example.walls"}, .species_count = 1,
          LUDO_LIST(param, LudoParam, LUDO_NEW(LudoParam, .name = "word", .kind = LUDO_PARAM_CHOICE,
                                               .choices = words, .choice_count = 3))))};
  LudoParts input = {.size = sizeof input, .bytes = buffer, .capacity = sizeof buffer};
  LudoParts output = {.size = sizeof output, .bytes = other, .capacity = sizeof other};
  LudoSetting setting = LUDO_INIT(LudoSetting);
  LudoRegistry *registry = with_dungeon(path);
  OK(ludo_registry_add(registry, &plugin, &error));
  for (char name[] = "a"; *name <= 'c'; ++*name)
    OK(ludo_parts_add(&input, LUDO_NEW(LudoNewPart, .kind = LUDO_BLOB, .name = name), &error));
  OK(ludo_tool_run(registry, "odd.reader", NULL, &input, &output, &error));
  OK(ludo_recipe_param(registry, "odd.wordy", NULL, 0, &setting, &error));
  CHECK(strlen(setting.choices) == 100 + 2 + 100);
  OK(ludo_registry_destroy(registry, &error));
}

int main(int argc, char **argv) {
  CHECK(argc == 4);
  LudoRegistry *registry = with_dungeon(argv[1]);
  bad_pointers_blocks_and_structs(registry);
  calls_out_of_order_and_an_absent_plugin(registry, argv[1]);
  bad_plugins(argv);
  bad_parts(registry);
  parts_in_any_order_and_a_choice_too_long_to_list(argv[1]);
  return ludo_registry_destroy(registry, &error);
}
