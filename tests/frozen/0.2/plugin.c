// A plugin as it was written for release 0.2. Never edit it.
#include "ludogen_plugin.h"

enum { LENGTH = 12 };

static void sizes(const LudoHost *host, LudoCall *call, LudoSizes *needed) {
  (void)host, (void)call;
  needed->genome = LENGTH, needed->parts = 256;
}

static void mutate(const LudoHost *host, LudoCall *call, void *genome, uint32_t size) {
  ((uint8_t *)genome)[host->below(call, size)] ^= 1;
}

static void express(const LudoHost *host, LudoCall *call, const void *genome, uint32_t size) {
  char tiles[LENGTH];
  LudoNewPart part = {.size = sizeof part, .kind = LUDO_GRID, .name = "fence", .data = tiles, .count = size, .width = size};
  for (uint32_t at = 0; at < size; at++) tiles[at] = ((const uint8_t *)genome)[at] ? '#' : '.';
  host->put(call, &part);
}

static void evaluate(const LudoHost *host, LudoCall *call, LudoTrial *trial) {
  LudoPart fence = LUDO_INIT(LudoPart);
  double posts = 0, wanted = host->number(call, "posts");
  host->find(call, "fence", &fence);
  for (uint64_t at = 0; at < fence.length; at++) posts += fence.data[at] == '#';
  trial->fitness = 1 - (posts > wanted ? posts - wanted : wanted - posts) / LENGTH;
  if (posts != wanted) trial->flaw = 0;
}

static double triple(void *user, const LudoChange *change) {
  (void)user;
  return 3 * change->value;
}

static const char *const FLAWS[] = {"the fence has the wrong number of posts"};
static const char *const IDS[] = {"frozen.posts"};
static const LudoJudge JUDGE = {.size = sizeof JUDGE, .sizes = sizes, .evaluate = evaluate, .flaws = FLAWS, .flaw_count = 1};
static const LudoSpecies *const SPECIES[] = {LUDO_NEW(
    LudoSpecies, .id = "frozen.posts", .revision = 1, .help = "Posts.", .judge = &JUDGE,
    .generate = mutate, .mutate = mutate, .express = express)};
static const LudoPlugin PLUGIN = {
    .size = sizeof PLUGIN, .abi_version = LUDO_ABI_VERSION, .name = "frozen",
    .species = SPECIES, .species_count = 1,
    LUDO_LIST(modifier, LudoModifier,
              LUDO_NEW(LudoModifier, .id = "frozen.triple", .revision = 1, .help = "Triples.",
                       .phrase = "is tripled", .operand = LUDO_NO_OPERAND, .apply = triple)),
    LUDO_LIST(recipe, LudoRecipe,
              LUDO_NEW(LudoRecipe, .id = "frozen.fence", .revision = 1, .help = "A fence.", .check = &JUDGE,
                       .species = IDS, .species_count = 1,
                       LUDO_LIST(param, LudoParam,
                                 LUDO_NEW(LudoParam, .name = "posts", .kind = LUDO_PARAM_INT, .low = 0,
                                          .high = LENGTH, .unless_set = "3", .help = "How many.")))),
};

LUDO_PLUGIN(frozen_plugin, PLUGIN)
