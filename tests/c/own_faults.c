// The dasher, spoilt in one way at a time. Each fault ends with a message that names its cause.
#include "../../host-example/own-game/rules.h"
#include "check.h"

const LudoPlugin *example_dasher_plugin(void);

static const LudoGame *sound;
static LudoGame game;
static const LudoField *fields[64];
static LudoField spoilt;
static LudoRegistry *registry;
static const LudoPlugin plugin = {.size = sizeof plugin, .abi_version = LUDO_ABI_VERSION,
                                  .name = "spoilt", LUDO_LIST(game, LudoGame, &game)};

static void mend(void) {
  game = *sound;
  game.fields = memcpy(fields, sound->fields, sound->field_count * sizeof *fields);
}

static LudoField *field(const char *name) {
  uint32_t i = 0;
  mend();
  while (strcmp(fields[i]->name, name)) i++;
  spoilt = *fields[i];
  fields[i] = &spoilt;
  return &spoilt;
}

static LudoStatus add(void) {
  OK(ludo_registry_destroy(registry, &error));
  OK(ludo_registry_create(NULL, 0, &registry, &error));
  return ludo_registry_add(registry, &plugin, &error);
}

// Asks for a level, and checks that the answer comes within `work`.
static LudoStatus design(const char *settings, uint64_t work) {
  LudoRequest request = {.size = sizeof request, .recipe = "puzzle", .settings = settings};
  LudoJob *job = NULL;
  uint32_t finished = 0;
  OK(add());
  OK(ludo_job_create(registry, &request, NULL, 0, &job, &error));
  LudoStatus status = ludo_job_step(job, work, &finished, &error);
  CHECK(status != LUDO_OK || finished);
  ludo_job_destroy(job, NULL);
  return status;
}

static uint32_t counts_frames(void *user, const void *level, void *state, uint32_t buttons) {
  static unsigned frames;
  if (frames++ % 50 == 0) ((Hero *)state)->vx += 1;
  return sound->step(user, level, state, buttons);
}

static uint32_t remembers_buttons(void *user, const void *level, void *state, uint32_t buttons) {
  static uint32_t last;
  uint32_t pressed = buttons & ~(last & JUMP);
  last = buttons;
  return sound->step(user, level, state, pressed);
}

static const void *current_level;

static void load_globally(const LudoHost *host, LudoCall *call, void *level, uint32_t size) {
  sound->load(host, call, level, size);
  current_level = level;
}

static uint32_t reads_global_level(void *user, const void *level, void *state, uint32_t buttons) {
  (void)level;
  return sound->step(user, current_level, state, buttons);
}

static uint32_t heeds_nothing(void *user, const void *level, void *state, uint32_t buttons) {
  return sound->step(user, level, state, buttons) | LUDO_UNHEEDED(RIGHT);
}

static uint32_t never_wins(void *user, const void *level, void *state, uint32_t buttons) {
  return sound->step(user, level, state, buttons) & ~(uint32_t)LUDO_WON;
}

static double vetoes_all(const LudoHost *host, LudoCall *call, const void *level) {
  (void)host, (void)call, (void)level;
  return LUDO_VETO;
}

static double wants_a_high_door(const LudoHost *host, LudoCall *call, const void *level) {
  (void)host, (void)call;
  return ((const Level *)level)->door_y < 4 * TILE ? 1 : LUDO_VETO;
}

// A veto of only some levels is no fault: it is obeyed, as is what the user has drawn.
static void choosiness(void) {
  const char *drawn = "##############\n#????????????#\n#????????????#\n#????????????#\n"
                      "#????????????#\n#????????????#\n#????????????#\n#S.o?????????#\n"
                      "##############\n";
  char room[1024];
  LudoParts given = {.size = sizeof given, .bytes = room, .capacity = sizeof room};
  LudoParts results = LUDO_INIT(LudoParts);
  LudoPart rows = LUDO_INIT(LudoPart);
  LudoRequest request = {.size = sizeof request, .recipe = "puzzle", .given = &given,
                         .settings = "game=example.dasher\nmechanic=none"};
  game.rate = wants_a_high_door;
  OK(add());
  OK(ludo_parts_add_level(&given, registry, game.id, "keep", drawn, &error));
  for (request.seed = 0; request.seed < 3; request.seed++) {
    LudoJob *job = NULL;
    uint32_t finished = 0;
    OK(ludo_job_create(registry, &request, NULL, 0, &job, &error));
    OK(ludo_job_step(job, UINT64_MAX, &finished, &error));
    OK(ludo_job_results(job, &results, &error));
    OK(ludo_parts_find(&results, "levels/0/rows", &rows, &error));
    CHECK(memchr(rows.data, 'X', 4 * rows.width));
    CHECK(!memcmp(rows.data + 7 * rows.width, "#S.o", 4));
    OK(ludo_job_destroy(job, &error));
  }
}

static void registration(void) {
  game.step = counts_frames;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "`step` is not deterministic");
  game.step = remembers_buttons;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "no global");
  game.step = reads_global_level;
  game.load = load_globally;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "no global");
  mend();
  game.step = never_wins;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "it can never be won");
  game.step = heeds_nothing;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "LUDO_UNHEEDED");

  field("gravity")->offset = sizeof(Hero) - 2;
  REFUSED(add(), LUDO_BAD_VALUE, "`gravity`, at offset 66, is outside the state of 68 bytes");
  field("x")->kind = LUDO_F64;
  REFUSED(add(), LUDO_BAD_VALUE, "`x` and `y` overlap");
  field("vx")->setting = 1;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "`vx` is marked as a `setting`");
  field("vy")->ignored = 1;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "`vy` is marked as `ignored`");
  field("vy")->period = 10;
  REFUSED(add(), LUDO_BAD_VALUE, "`vy` cannot have a `period`");
  mend();
  game.field_count = 0;
  game.state_size = sizeof(Hero) - 8;
  REFUSED(add(), LUDO_PLUGIN_FAILED, "`start` writes past the `state_size`");

  field("gravity")->name = "world:gravity";
  REFUSED(add(), LUDO_BAD_VALUE, "cannot name the field `world:gravity`");
  mend();
  game.view = 3;
  REFUSED(add(), LUDO_BAD_VALUE, "`view` numbered 3");
  mend();
  game.level_size_per_tile = UINT32_MAX;
  REFUSED(add(), LUDO_TOO_LARGE, "`level_size_per_tile`");
  mend();
  game.buttons = (const LudoButton *[]){sound->buttons[0], sound->buttons[1], sound->buttons[2],
                                        sound->buttons[0]};
  REFUSED(add(), LUDO_DUPLICATE, "two buttons are 'L'");

  mend();
  const LudoRoom *den = LUDO_NEW(LudoRoom, .name = "den", .width = 2, .tiles = "#.#");
  game.rooms = &den;
  game.room_count = 1;
  REFUSED(add(), LUDO_BAD_LEVEL, "`den` has 3 tiles");
  mend();
  game.defaults = "reaction_frame=2";
  REFUSED(add(), LUDO_UNKNOWN_NAME, "did you mean `reaction_frames`");
}

#define SMALL "game=example.dasher\nmechanic=none\nwidth=12\nheight=8\ncounts=platform:0"

int main(int argc, char **argv) {
  const uint64_t quickly = 30000000;
  sound = example_dasher_plugin()->games[0];
  mend();
  OK(add());
  CHECK(argc == 2);
  if (!strcmp(argv[1], "veto")) {
    game.rate = vetoes_all;
    REFUSED(design(SMALL, quickly), LUDO_NOTHING_FOUND, "vetoed");
  } else if (!strcmp(argv[1], "unwinnable")) {
    // Registration cannot tell, once the game no longer says what winning takes.
    game.step = never_wins;
    game.touch_to_win = 0;
    REFUSED(design(SMALL "\nattempts=1", quickly), LUDO_NOTHING_FOUND, "no way to win");
  } else if (!strcmp(argv[1], "choosy")) {
    choosiness();
  } else {
    registration();
  }
  puts(error.message);
  return ludo_registry_destroy(registry, &error);
}
