//! Code that runs before or after a job, and so may allocate and do I/O.

use super::Registry;
use crate::evolve::Context;
use crate::ground::{About, Param, Params, Parts, PartsBuf, Result};

/// Takes parts and gives parts. It is outside every job, and so outside their promises.
pub trait Tool: Sync {
    /// Its id and revision.
    fn about(&self) -> About;

    /// Its parameters.
    fn params(&self) -> &[Param];

    /// Whether it takes a job's results, rather than preparing the parts that a job is given.
    fn runs_after(&self) -> bool;

    /// Reads the parts in the context's design, and writes its own.
    fn run(&self, context: &Context<'_>, out: &mut PartsBuf<'_>) -> Result<()>;
}

impl Registry<'_> {
    /// Runs a tool on `parts`, with lines of `key=value`. If it fails, it adds nothing to `out`.
    pub fn run_tool(
        &self,
        id: &str,
        settings: &str,
        parts: Parts<'_>,
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let (tool, mark) = (self.tool(id)?, out.mark());
        let mut params = Params::new(settings, &[], "")?;
        params.add_table(tool.params())?;
        params.validate()?;
        let context = Context {
            params: &params,
            library: self.library(),
            design: parts.into(),
        };
        tool.run(&context, out).inspect_err(|_| out.rewind(mark))
    }
}
