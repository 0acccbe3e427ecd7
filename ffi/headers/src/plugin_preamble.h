// Ludogen's statuses, its parts, and the tables through which a plugin or host adds species,
// modifiers, games, recipes and tools. docs/plugins.md is the guide. A plugin links to nothing.
//
// - A struct starts with its `size` and only ever grows at the end. Fields that a shorter one
//   lacks are zero; a longer one is accepted if the fields that Ludogen does not know are zero.
// - A struct that a callback is given has the size of the host's release. Set its fields one by one,
//   and touch none that lies past its `size`.
// - Later releases add statuses, kinds, forms and the like, so expect numbers that you do not know.
// - A `const char *` is UTF-8 and ends in a zero byte.
// - A table, and all that it points to, stays unchanged for as long as the registry is used.
// - A pointer that a callback is given lasts until that callback returns.
// - Callbacks run on the thread that called Ludogen, or on the host's workers, several at once.
//   They keep no state of their own, and nothing may unwind or jump out of them.

#include <stddef.h>
#include <stdint.h>

// A struct with its `size` set and every other field zero.
#ifdef __cplusplus
#define LUDO_INIT(type) ([] { type made{}; made.size = sizeof made; return made; }())
#else
#define LUDO_INIT(type) {.size = sizeof(type)}
#endif

// The length of an array.
#define LUDO_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// The arguments that print a LudoText with "%.*s".
#define LUDO_TEXT_ARGS(text) (int)(text).length, (text).bytes

// What a game's `step` may add to its outcome: buttons that could have made no difference in that
// frame, whichever others were held. Searches then try fewer inputs.
#define LUDO_UNHEEDED(buttons) ((uint32_t)(buttons) << 16)

// Shorthand for the tables of a game, in C, outside any function. docs/own-game.md is the guide.
#ifndef __cplusplus
// A pointer to a table with its `size` and the given members set.
#define LUDO_NEW(type, ...) (&(const type){.size = sizeof(type), __VA_ARGS__})
// Sets a list and its count, as in LUDO_LIST(button, LudoButton, ...) for `buttons`.
#define LUDO_LIST(item, type, ...) \
  .item##s = (const type *const[]){__VA_ARGS__}, \
  .item##_count = LUDO_COUNT(((const type *const[]){__VA_ARGS__}))
#define LUDO_BUTTON(capital, text) LUDO_NEW(LudoButton, .letter = capital, .name = text)
// The role may be followed by more members.
#define LUDO_TILE(character, text, ...) \
  LUDO_NEW(LudoTileKind, .glyph = character, .name = text, .role = __VA_ARGS__)
// A member of the struct `state`. Its kind may be followed by more members.
#define LUDO_FIELD(state, member, ...) \
  LUDO_NEW(LudoField, .name = #member, .offset = offsetof(state, member), .kind = __VA_ARGS__)
#define LUDO_RANGE(least, greatest, by) .low = least, .high = greatest, .step = by
#define LUDO_PHRASE(change, ability, sentence) \
  LUDO_NEW(LudoPhrase, .effect = change, .name = ability, .says = sentence)
#endif

#ifdef __cplusplus
#define LUDO_LINKAGE extern "C"
#else
#define LUDO_LINKAGE
#endif
#ifdef _WIN32
#define LUDO_VISIBLE __declspec(dllexport)
#else
#define LUDO_VISIBLE __attribute__((visibility("default")))
#endif

// Defines `name()`, which gives a LudoPlugin to a host that links it in, and, unless LUDO_STATIC
// is defined, `ludo_plugin_entry()`, which gives it to a host that loads it.
#define LUDO_NAMED_PLUGIN(name, table) \
  LUDO_LINKAGE const LudoPlugin *name(void) { return &(table); }
#ifdef LUDO_STATIC
#define LUDO_PLUGIN(name, table) LUDO_NAMED_PLUGIN(name, table)
#else
#define LUDO_PLUGIN(name, table) \
  LUDO_NAMED_PLUGIN(name, table) \
  LUDO_LINKAGE LUDO_VISIBLE const LudoPlugin *ludo_plugin_entry(void) { return &(table); }
#endif
