// Ludogen: a game designer that you link into a game. docs/embedding.md is the guide.
//
// Create a registry, create a job from it, step the job until it is finished, and read its results.
// A recipe is a kind of job, such as `puzzle` or `check`. A part is one named grid, table or text.
// A pack is a saved result, and a proof is the inputs that win a level.
//
// These hold for every function, unless its comment says otherwise:
// - It returns LUDO_OK or a status from ludogen_plugin.h. It writes its outputs only on success,
//   and `error`, which may be null, only on failure.
// - You own every pointer that you pass, and it is not kept after the call.
// - Set the `size` of every struct, outputs too, and zero the rest: `LudoPart part = LUDO_INIT(LudoPart);`.
// - A `create` function builds its object in your `block`, which is aligned to 8 bytes, need not be
//   cleared, and must stay where it is for the object's life. With a null block and a size of 0 it
//   allocates one, which `destroy` frees; that needs a build with std. Always ask for the size: it
//   differs between targets and between releases.
// - Any thread may call it, but only one at a time for one job, player or search. A second call, or
//   one from inside a callback, gets LUDO_BUSY. Any number of threads may read one registry.

#include "ludogen_plugin.h"
