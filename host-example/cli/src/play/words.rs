//! What the window's sheets say.

use ludogen_core::play::GameInfo;

use super::keys::Bindings;
use super::sheet::{BRIGHT, FAINT, PLAIN, TextPanel};
use crate::summary::PackLevel;

/// The title screen: the rules, the mechanic, the keys and any credits.
pub(super) fn rules(
    stage: &PackLevel<'_>,
    (game, goal): (&GameInfo, &str),
    bindings: &Bindings,
) -> TextPanel {
    let entry = &stage.level.entry;
    let mut keys = bindings.names(game);
    let (mut description, mut mechanic) = (entry.text("description"), String::new());
    if let Some(name) = stage.level.mechanic_name() {
        keys.push(("mechanic", vec!["X".into(), "Shift".into()]));
        mechanic = format!(
            "Your mechanic: {name}. {}",
            std::mem::take(&mut description)
        );
    }
    let keys = keys
        .iter()
        .map(|(name, keys)| format!("{name:<10} {}", keys.join(" or ")));
    let rules: Vec<_> = entry
        .rules()
        .iter()
        .map(|rule| format!("- {rule}"))
        .collect();
    let goal = if description.is_empty() {
        goal
    } else {
        &description
    };
    TextPanel::new(&stage.summary.title, "Enter: play    H: show me")
        .with(&stage.summary.whole.text("description"), PLAIN)
        .with(goal, PLAIN)
        .with(&rules.join("\n"), PLAIN)
        .with(&mechanic, BRIGHT)
        .with(&keys.collect::<Vec<_>>().join("\n"), FAINT)
        .with(&stage.summary.framing.credit_lines().join("\n"), FAINT)
}

pub(super) fn consent(log: &str) -> TextPanel {
    let what = format!(
        "If you agree, the levels come in a shuffled order, and after each win you are asked how \
         much fun it was, and how hard. Your answers, and the buttons that you press in each \
         attempt, are added to {log} on this computer."
    );
    TextPanel::new(
        "Will you take part in a study?",
        "Y: take part    N: only play",
    )
    .with(&what, PLAIN)
    .with(
        "Nothing else is recorded, and nothing is sent anywhere.",
        PLAIN,
    )
}

/// The study's two questions: fun, then difficulty.
pub(super) fn questions() -> [TextPanel; 2] {
    [
        (
            "How much fun was that level?",
            "1 no fun    2 a little    3 quite fun    4 great fun",
        ),
        (
            "How hard was it?",
            "1 easy    2 fairly easy    3 fairly hard    4 hard",
        ),
    ]
    .map(|(question, scale)| {
        TextPanel::new(question, "1 to 4: answer    Enter: skip").with(scale, PLAIN)
    })
}
