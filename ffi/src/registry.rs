//! Making a registry, and adding to it.

use core::ffi::{c_char, c_void};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::abi::{LudoParts, LudoPlugin, LudoStatus, Plugin};
use ludogen_core::catalog;
use ludogen_core::fail;
use ludogen_core::ground::Result;
use ludogen_core::job::Registry;

use crate::call::{LudoError, call};
use crate::handle::{self, HandleTarget};

/// The recipes, species, games, modifiers and tools that jobs are made from.
pub struct LudoRegistry {
    pub(crate) contents: Registry<'static>,
    /// Set once a job or player may point into `contents`, which then never changes.
    sealed: AtomicBool,
    /// What is left of the block for plugins' adapters.
    room: *mut [u64],
}

/// The room for plugins in a block that we allocate, in bytes.
const AMPLE_ROOM: usize = 1 << 20;

impl HandleTarget for LudoRegistry {
    const NAME: &'static str = "registry";
    const TAG: [u8; 4] = *b"Lreg";
}

/// The contents of a registry, for a job or player to keep.
pub(crate) unsafe fn sealed(registry: *const LudoRegistry) -> Result<&'static Registry<'static>> {
    let registry = handle::share(registry)?;
    registry.sealed.store(true, Relaxed);
    Ok(&registry.contents)
}

/// Gives the size of the block for a registry with room for `count` plugins, which may be none.
/// For a plugin that you will load from a file, add 64 KiB, and twice each game's `level_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_registry_size(
    plugins: *const *const LudoPlugin,
    count: u32,
    size: *mut u64,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let plugins = raw::slice(plugins, count.into(), "plugins")?.iter();
        let bytes = plugins.map(|plugin| Plugin::new(*plugin).bytes_needed());
        let bytes = handle::block_size::<LudoRegistry>(bytes.sum::<Result<_>>()?);
        Out::new(size, "size")?.put(bytes as u64)
    })
}

/// Makes a registry of all that is built in. It must outlive every job and player made from it.
/// What is left of the block is its room for plugins; with a null block it has 1 MiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_registry_create(
    block: *mut c_void,
    size: u64,
    registry: *mut *mut LudoRegistry,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let room = if block.is_null() { AMPLE_ROOM } else { 0 };
        handle::create((block, size), room, registry, |room| {
            Ok(LudoRegistry {
                contents: catalog::registry(),
                sealed: AtomicBool::new(false),
                room,
            })
        })
    })
}

/// Ends a registry, once its jobs and players have ended and no other thread is using it.
/// Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_registry_destroy(
    registry: *mut LudoRegistry,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || handle::destroy(registry))
}

unsafe fn add(registry: *mut LudoRegistry, plugin: Plugin) -> Result<()> {
    if handle::share(registry)?.sealed.load(Relaxed) {
        fail!(
            OutOfOrder,
            "the registry has been used for a job, player, tool or mechanic; add every plugin first"
        );
    }
    handle::with(registry, |registry| {
        let room = &mut *registry.room;
        let (taken, left) = room.split_at_mut(room.len().min(plugin.bytes_needed()? / 8));
        plugin.register(&mut registry.contents, taken)?;
        registry.room = left;
        Ok(())
    })
}

/// Adds all that a plugin linked into your program lists, or on failure nothing. The tables are
/// kept, and must outlive the registry. Add plugins before you size or make a job or player, run a
/// tool or toggle a mechanic, and while no other thread uses the registry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_registry_add(
    registry: *mut LudoRegistry,
    plugin: *const LudoPlugin,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || add(registry, Plugin::new(plugin)))
}

/// Likewise for the plugin in the shared library at `path`, which is never searched for and never
/// unloaded. A plugin is native code, so load only those that you trust. Builds with std only.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_registry_load(
    registry: *mut LudoRegistry,
    path: *const c_char,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let path = raw::text(path, "path")?;
        handle::share(registry)?;
        add(registry, crate::plugins::open(path.as_ref())?).map_err(|error| error.within(path))
    })
}

/// Runs a tool on `input`, and adds what it gives to `output`, a list in another buffer.
/// `settings` are lines of `key=value`. Both they and `input` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_tool_run(
    registry: *const LudoRegistry,
    tool: *const c_char,
    settings: *const c_char,
    input: *const LudoParts,
    output: *mut LudoParts,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (tool, settings) = (
            raw::text(tool, "tool")?,
            raw::text_or_empty(settings, "settings")?,
        );
        let input = (!input.is_null())
            .then(|| LudoParts::get(input))
            .transpose()?;
        LudoParts::append(output, |out| {
            sealed(registry)?.run_tool(tool, settings, input.unwrap_or_default(), out)
        })
    })
}
