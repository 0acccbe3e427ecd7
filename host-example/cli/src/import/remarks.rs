//! What there is to say about a file, gathered so that each kind of thing is said once.

use std::collections::BTreeMap;

use ludogen_core::ground::Listed;

/// A message lists no more names than this.
pub(super) const MOST_NAMES: usize = 24;

/// For each kind of remark, the names that it is about and how often each came.
#[derive(Default)]
pub(crate) struct Remarks(BTreeMap<&'static str, BTreeMap<String, usize>>);

impl Remarks {
    pub fn add(&mut self, what: &'static str, name: &str) {
        self.count(what, name, 1);
    }

    pub fn count(&mut self, what: &'static str, name: &str, times: usize) {
        let names = self.0.entry(what).or_default();
        *names.entry(name.to_owned()).or_default() += times;
    }

    /// With no count, however often it comes.
    pub fn once(&mut self, what: &'static str, name: &str) {
        self.count(what, name, 0);
    }

    pub fn notes(&self) -> Vec<String> {
        let note = |(what, names): (&&str, &BTreeMap<String, usize>)| {
            let counted = names.iter().map(|(name, count)| match count {
                0 | 1 => name.clone(),
                _ => format!("{name} ({count})"),
            });
            let more = if names.len() > MOST_NAMES {
                ", and more"
            } else {
                ""
            };
            format!("{what}: {}{more}", Listed(counted.take(MOST_NAMES)))
        };
        self.0.iter().map(note).collect()
    }
}
