// A game with no step function of its own: it describes its hero, has a level designed for that
// hero, and steps the same rules as its controller.
#include <stdio.h>

#include "ludogen.h"

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, JUMP = 16, DASH = 32, RUN = 64 };

#define HERO \
  "game=custom\nbody=10,14\nrun.speed=8\njump.height=3.4\njump.coyote_time=0.1\n" \
  "dash=on\ndash.distance=4\n"

// What the engine's fixed update does.
static int update(LudoPlayer *player, uint32_t buttons, LudoPlayerState *hero, LudoError *error) {
  uint32_t outcome;
  return ludo_player_step(player, buttons, 0, &outcome, error) ||
         ludo_player_state(player, hero, error); // Draw the sprite at hero->body[0], hero->body[1].
}

int main(void) {
  LudoError error = LUDO_INIT(LudoError);
  LudoRequest request = {.size = sizeof request, .recipe = "puzzle", .seed = 7,
                         .settings = HERO "levels=1\nmechanic=none"};
  LudoParts results = LUDO_INIT(LudoParts);
  LudoPart rows = LUDO_INIT(LudoPart), proof = LUDO_INIT(LudoPart);
  LudoPlayerState hero = LUDO_INIT(LudoPlayerState);
  LudoRegistry *registry = NULL;
  LudoJob *job = NULL;
  LudoPlayer *player = NULL;
  uint32_t finished = 0;

  int failed = ludo_registry_create(NULL, 0, &registry, &error) ||
               ludo_job_create(registry, &request, NULL, 0, &job, &error) ||
               ludo_job_step(job, UINT64_MAX, &finished, &error) ||
               ludo_job_results(job, &results, &error) ||
               ludo_parts_find(&results, "levels/0/rows", &rows, &error) ||
               ludo_parts_find(&results, "levels/0/inputs", &proof, &error) ||
               ludo_player_create(registry, &results, 0, NULL, 0, &player, &error);
  for (uint32_t y = 0; y < rows.height; y++)
    printf("%.*s\n", (int)rows.width, rows.data + y * rows.width);

  // The proof stands in for a gamepad.
  double hold = 0, frames = 0;
  for (uint32_t row = 0; !failed && !ludo_part_cell(&proof, row, "hold", &hold, NULL); row++) {
    failed = ludo_part_cell(&proof, row, "frames", &frames, &error) != LUDO_OK;
    for (; !failed && frames > 0; frames--) failed = update(player, (uint32_t)hold, &hero, &error);
  }
  if (failed) fprintf(stderr, "%s\n", error.message);
  printf("%s, with a body of %g x %g\n", hero.outcome == LUDO_WON ? "won" : "not won", hero.body[2], hero.body[3]);

  ludo_player_destroy(player, NULL);
  ludo_job_destroy(job, NULL);
  ludo_registry_destroy(registry, NULL);
  return failed;
}
