//! `play`: levels one after another in a window, drawn from their games' scenes.

mod keys;
mod round;
mod sheet;
mod view;
mod window;
mod words;

use std::path::Path;

use ludogen_core::play::{Library, Status};
use minifb::Key;
use serde::Serialize;

use keys::Bindings;
use round::{PlayerAttempt, Round};
use sheet::{PLAIN, TextPanel};
use view::LevelView;
pub(crate) use window::Window;

use crate::console::inert;
use crate::failure::{Failure, Result};
use crate::figure;
use crate::inputs::{self, Typed};
use crate::replay::{self, Replay};
use crate::study::{self, Log, LogEvent};
use crate::summary::PackLevel;

/// How a level went for the player.
#[derive(Clone, Default, Serialize)]
pub(crate) struct LevelResult {
    pub attempts: u32,
    pub won: bool,
    /// Whether they asked to see the proof.
    pub shown: bool,
}

/// Loads a stage, and lends it to `play`. `place` says where it is among the others.
fn with_round<T>(
    (window, library): (&mut Window, Library<'_>),
    (stage, place): (&PackLevel<'_>, String),
    play: impl FnOnce(&mut Round<'_, '_>) -> Result<T>,
) -> Result<T> {
    let PackLevel { summary, level } = *stage;
    let painter = figure::painter(library, level);
    replay::with_player(library, level.parts, |player| {
        play(&mut Round {
            window,
            level,
            view: LevelView::new(
                painter.ok_or_else(|| Failure::refused("its proof cannot be read"))?,
            ),
            goal: level.goal(library),
            bindings: Bindings::of(player.game()),
            heading: format!("{place}{}", summary.title),
            player,
        })
    })
}

/// One player's time at the window.
struct PlaySession {
    log: Option<Log>,
    /// The title screen that they saw last.
    introduced: Option<TextPanel>,
}

impl PlaySession {
    /// Plays a level until the player leaves it, with Escape, N or B.
    fn level(
        &mut self,
        round: &mut Round<'_, '_>,
        stage: &PackLevel<'_>,
        score: &mut LevelResult,
    ) -> Result<Key> {
        let rules = words::rules(stage, (round.player.game(), round.goal), &round.bindings);
        let is_known = self.introduced.replace(rules.clone()).as_ref() == Some(&rules);
        let mut key = if is_known { Key::Enter } else { Key::I };
        loop {
            key = match key {
                Key::Escape | Key::N | Key::B => return Ok(key),
                Key::I => round.tell(&rules)?,
                Key::H => {
                    score.shown = true;
                    show_proof(round)?
                }
                _ => self.attempt(round, (stage, &rules), score)?,
            }
        }
    }

    /// One attempt and what follows it. Gives the key that says what to do next.
    fn attempt(
        &mut self,
        round: &mut Round<'_, '_>,
        (stage, rules): (&PackLevel<'_>, &TextPanel),
        score: &mut LevelResult,
    ) -> Result<Key> {
        let mut attempt = PlayerAttempt::default();
        let left = round.attempt(&mut attempt, rules)?;
        let (game, status) = (round.player.game(), round.player.status());
        let is_first_win = status == Status::Won && !score.won;
        score.won |= is_first_win;
        if !attempt.inputs.is_empty() {
            score.attempts += 1;
            self.record(
                stage,
                LogEvent::Attempt {
                    ending: status.into(),
                    after_proof: score.shown,
                    stepped: attempt.is_stepped,
                    inputs: attempt
                        .inputs
                        .iter()
                        .map(|input| Typed::of(input, game))
                        .collect(),
                },
            )?;
        }
        if let Some(key) = left {
            return Ok(key);
        }
        if status == Status::Lost {
            return round.tell(&TextPanel::new(
                "Not this time",
                "Enter: try again    H: show me",
            ));
        }
        if is_first_win && self.log.is_some() && !self.rate(round, stage)? {
            return Ok(Key::Escape);
        }
        let key = round.tell(&TextPanel::new(
            "You won!",
            "Enter: go on    R: play it again",
        ))?;
        Ok(if key == Key::Enter { Key::N } else { key })
    }

    /// Asks the study's questions, and says whether the player is still there.
    fn rate(&mut self, round: &mut Round<'_, '_>, stage: &PackLevel<'_>) -> Result<bool> {
        use Key::*;
        let keys = [
            Key1, Key2, Key3, Key4, NumPad1, NumPad2, NumPad3, NumPad4, Enter,
        ];
        let (mut answers, mut key) = ([None; 2], Enter);
        for (answer, question) in answers.iter_mut().zip(words::questions()) {
            if key != Escape {
                key = round.ask(&question, &keys)?;
                *answer = keys[..8]
                    .iter()
                    .position(|other| *other == key)
                    .map(|at| at as u8 % 4 + 1);
            }
        }
        if let [fun @ Some(_), difficulty] | [fun, difficulty @ Some(_)] = answers {
            self.record(stage, LogEvent::Rating { fun, difficulty })?;
        }
        Ok(key != Escape)
    }

    fn record(&mut self, stage: &PackLevel<'_>, event: LogEvent) -> Result<()> {
        self.log
            .as_mut()
            .map_or(Ok(()), |log| log.add(stage, event))
    }
}

fn show_proof(round: &mut Round<'_, '_>) -> Result<Key> {
    let proof = Replay::of_proof(round.level.parts, round.player.game())?;
    let verdict = match (proof.is_empty(), round.watch(proof, "The proof.")?) {
        (_, Some(key)) => return Ok(key),
        (true, _) => "This level has no proof",
        _ if round.player.status() == Status::Won => "That is one way to win",
        _ => "Those inputs do not win",
    };
    round.tell(&TextPanel::new(
        verdict,
        "Enter: your turn    H: show me again",
    ))
}

/// Lets someone play, from the stage at index `first`. Gives each stage's score.
pub(crate) fn play(
    (window, library): (&mut Window, Library<'_>),
    stages: &[PackLevel<'_>],
    first: usize,
    study: Option<&Path>,
) -> Result<Vec<LevelResult>> {
    let (count, mut index) = (stages.len(), first);
    let (mut scores, mut order) = (
        vec![LevelResult::default(); count],
        Vec::from_iter(0..count),
    );
    let mut session = PlaySession {
        log: None,
        introduced: None,
    };
    if let Some(path) = study {
        let consent = words::consent(&inert(&path.display().to_string()));
        let ask = |round: &mut Round<'_, '_>| round.ask(&consent, &[Key::Y, Key::N]);
        match with_round((window, library), (&stages[0], String::new()), ask)? {
            Key::Y => (session.log, order) = (Some(Log::open(path)?), study::shuffled(stages)),
            Key::N => {}
            _ => return Ok(scores),
        }
    }
    loop {
        let (stage, number) = (&stages[order[index]], index + 1);
        let place = if count > 1 {
            format!("Level {number} of {count}   ")
        } else {
            String::new()
        };
        let key = with_round((window, library), (stage, place), |round| {
            let key = session.level(round, stage, &mut scores[order[index]])?;
            if key != Key::N || number < count {
                return Ok(key);
            }
            let won = scores.iter().filter(|score| score.won).count();
            let end = TextPanel::new("That was the last level", "Enter: start again    Esc: quit");
            round.ask(
                &end.with(&format!("You won {won} of {count}."), PLAIN),
                &[Key::Enter],
            )
        })?;
        index = match key {
            Key::Escape => return Ok(scores),
            Key::B => index.max(1) - 1,
            _ => number % count,
        };
    }
}

/// Shows some attempts, each on its stage.
pub(crate) fn watch(
    (window, library): (&mut Window, Library<'_>),
    attempts: &[(PackLevel<'_>, &[Typed])],
) -> Result<()> {
    let mut index = 0;
    while let Some((stage, typed)) = attempts.get(index) {
        let place = format!(
            "Attempt {} of {}   level {} of ",
            index + 1,
            attempts.len(),
            stage.level.number
        );
        let key = with_round((window, library), (stage, place), |round| {
            let replay = Replay::new(inputs::from_typed(typed, round.player.game())?);
            if let Some(key) = round.watch(replay, "A logged attempt.")? {
                return Ok(key);
            }
            let ending = match round.player.status() {
                Status::Won => "They won",
                Status::Lost => "They lost",
                Status::Playing => "They stopped here",
            };
            round.tell(&TextPanel::new(
                ending,
                "Enter: next attempt    R: see it again",
            ))
        })?;
        index = match key {
            Key::Escape => break,
            Key::Enter | Key::N => index + 1,
            Key::B => index.max(1) - 1,
            _ => index,
        };
    }
    Ok(())
}
