//! Progress on standard error: a bar on a terminal, and a line each second in a log.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use ludogen_core::job::Progress;

use crate::console;

/// A second, less the slice in which it may end.
const BETWEEN_LINES: Duration = Duration::from_millis(900);
const BAR: &str = "{prefix:.bold} {bar:12.cyan/238} {pos}/{len} {elapsed} {wide_msg:.dim}";

/// The bar is wiped when this is dropped.
pub(crate) struct Meter {
    bar: ProgressBar,
    last_line: Instant,
}

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
        let bar = ProgressBar::no_length().with_style(style.progress_chars("━╸─"));
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            last_line: Instant::now(),
        }
    }

    pub fn show(&mut self, progress: Progress) {
        let (phase, done, total) = (progress.phase, progress.done, progress.total);
        if !self.bar.is_hidden() {
            self.bar.set_prefix(phase);
            self.bar.update(|state| {
                state.set_len(total.max(1).into());
                state.set_pos(done.into());
            });
            self.bar.set_message(details(progress));
        } else if self.last_line.elapsed() >= BETWEEN_LINES {
            let details = details(progress);
            console::note(format_args!("{phase}: {done} of {total}, {details}"));
            self.last_line = Instant::now();
        }
    }
}

/// The work comes first, since it always moves and a narrow terminal cuts off the end.
fn details(progress: Progress) -> String {
    let mut details = vec![format!("work {}", HumanCount(progress.work))];
    if progress.section > 0 {
        details.push(format!(
            "section {} of {}",
            progress.section, progress.sections
        ));
    }
    if progress.attempt > 0 {
        details.push(format!(
            "attempt {}, {}",
            progress.attempt, progress.activity
        ));
    }
    if progress.generation > 0 {
        details.push(format!(
            "generation {}, best {:.2}",
            progress.generation, progress.fitness
        ));
    }
    details.join(", ")
}
