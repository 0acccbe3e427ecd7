// A host's tunable game: its controls reach its rollout, and its mistakes are named.
#include <math.h>

#include "check.h"

enum { SOUND, FAILS, BAD_OUTCOME, NO_COST };

// Golf: each action is one putt, and the putts must add up to the distance.
static LudoStatus putt(void *user, const double *values, const double *plan, uint32_t actions,
                       LudoRollout *result) {
  double ball = 0;
  for (uint32_t i = 0; i < actions; i++) {
    CHECK(plan[2 * i] >= 0 && plan[2 * i] <= 10 && plan[2 * i + 1] == floor(plan[2 * i + 1]));
    ball += plan[2 * i];
  }
  int mode = *(int *)user;
  result->cost = mode == NO_COST ? NAN : fabs(ball - 17);
  result->outcome = mode == BAD_OUTCOME ? 7 : result->cost < values[0] ? LUDO_WON : LUDO_LOST;
  return mode == FAILS ? LUDO_PLUGIN_FAILED : LUDO_OK;
}

static int mode;
static LudoParam hole = {.size = sizeof hole, .kind = LUDO_PARAM_REAL, .low = 0, .high = 2,
                         .name = "hole", .unless_set = "1"};
static LudoControl power = {.size = sizeof power, .high = 10, .name = "power"};
static LudoTunable golf = {
    .size = sizeof golf, .id = "test.golf", .rollout = putt, .user = &mode, .actions = 2,
    .params = (const LudoParam *[]){&hole}, .param_count = 1, .max_frames = 9,
    .controls = (const LudoControl *[]){&power}, .control_count = 1,
    .defaults = "population=6\ngenerations=8\nruns=1\nevaluations=1000\nplan_population=10"};
static const LudoPlugin plugin = {.size = sizeof plugin, .abi_version = LUDO_ABI_VERSION, .name = "golf",
                                  .tunables = (const LudoTunable *[]){&golf}, .tunable_count = 1};

// Tunes it, and gives the size of the hole.
static LudoStatus tune(double *size) {
  LudoRequest request = {.size = sizeof request, .recipe = "test.golf"};
  LudoParts results = LUDO_INIT(LudoParts);
  LudoPart params = LUDO_INIT(LudoPart);
  LudoRegistry *registry = NULL;
  LudoJob *job = NULL;
  uint32_t finished = 0;
  OK(ludo_registry_create(NULL, 0, &registry, &error));
  LudoStatus status = ludo_registry_add(registry, &plugin, &error);
  if (!status) status = ludo_job_create(registry, &request, NULL, 0, &job, &error);
  if (!status) status = ludo_job_step(job, UINT64_MAX, &finished, &error);
  if (!status) status = ludo_job_results(job, &results, &error);
  if (!status) status = ludo_parts_find(&results, "params", &params, &error);
  if (!status) status = ludo_part_cell(&params, 0, "hole", size, &error);
  ludo_job_destroy(job, NULL);
  ludo_registry_destroy(registry, NULL);
  return status;
}

int main(void) {
  double size = 0;
  OK(tune(&size));
  // Random putts sink 6% of the time for each unit of the hole, so it has had to shrink.
  CHECK(size > 0 && size < 0.17);

  mode = FAILS;
  REFUSED(tune(&size), LUDO_PLUGIN_FAILED, "the rollout of `test.golf`");
  mode = BAD_OUTCOME;
  REFUSED(tune(&size), LUDO_BAD_VALUE, "the outcome 7");
  mode = NO_COST;
  REFUSED(tune(&size), LUDO_NOTHING_FOUND, "no plan that was tried wins");
  power.idle = -1;
  REFUSED(tune(&size), LUDO_BAD_VALUE, "when idle");
  hole.name = "population";
  REFUSED(tune(&size), LUDO_DUPLICATE, "`population` is taken");
  hole.low = 3;
  REFUSED(tune(&size), LUDO_BAD_VALUE, "`low` and `high`, in that order");
  golf.rollout = NULL;
  REFUSED(tune(&size), LUDO_NULL_POINTER, "`rollout`");
  return 0;
}
