//! A plugin's tools.

use core::ffi::{c_char, c_void};

use super::convert::{self, RegistryArena, needed};
use super::host::Call;
use super::{LudoCall, LudoHost, LudoParam, params};
use crate::evolve::Context;
use crate::ground::{About, Param, PartsBuf, Result};
use crate::job::Tool;
use crate::table;

/// Code that takes parts and gives parts, outside any job. It may allocate and do I/O.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoTool {
    /// `sizeof(LudoTool)`.
    pub size: u32,
    /// Raise it whenever its output changes.
    pub revision: u32,
    /// Its stable name, with a vendor prefix.
    pub id: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// Reads parts with `find` and `at`, and writes its own with `put`, on the host's thread.
    pub run: Option<unsafe extern "C" fn(host: *const LudoHost, call: *mut LudoCall)>,
    /// 1 if it takes a job's results; 0 if it prepares the parts that a job is given.
    pub after: u32,
    /// How many `params` there are.
    pub param_count: u32,
    /// Its parameters.
    pub params: *const *const LudoParam,
    /// What `host->user` gives.
    pub user: *mut c_void,
}
table!(LudoTool, after);

pub(super) struct ForeignTool {
    about: About,
    params: &'static [Param],
    table: LudoTool,
}

impl ForeignTool {
    pub unsafe fn new(store: &mut RegistryArena, table: LudoTool) -> Result<Self> {
        needed(table.run, "run")?;
        Ok(Self {
            about: convert::about(table.id, table.revision, table.help)?,
            params: params::params(store, (table.params, table.param_count))?,
            table,
        })
    }
}

impl Tool for ForeignTool {
    fn about(&self) -> About {
        self.about
    }

    fn params(&self) -> &[Param] {
        self.params
    }

    fn runs_after(&self) -> bool {
        self.table.after != 0
    }

    fn run(&self, context: &Context<'_>, out: &mut PartsBuf<'_>) -> Result<()> {
        let (run, mut call) = (
            needed(self.table.run, "run")?,
            Call::new(context, self.table.user),
        );
        call.out = Some(out);
        // SAFETY: whoever registered the table vouched for its function.
        call.make(self.about.id, |host, call| unsafe { run(host, call) })
    }
}
