//! Noisy players that share no code with the designer's model, and differ from it in kind. They
//! follow a level's own proof, which is not the one that the model plays, and never practise.

use ludogen_core::ground::{Design, Parts, Random, Stream};
use ludogen_core::job::Registry;
use ludogen_core::play::{Body, Course, Input, Status, Switch};
use ludogen_tests::levels::inputs_of;

const PLAYS: u64 = 400;

#[derive(Clone, Copy, Debug)]
pub enum Player {
    /// Changes input on coming nearest to where the proof does, so that errors are made up for.
    Watching,
    /// Keeps the proof's rhythm with eyes shut, so that errors add up.
    Blind,
}

impl Player {
    /// An error in frames. It is a Laplace one, which is mostly small and now and then a lapse.
    fn error(self, random: &mut Random, frame_rate: u32) -> i32 {
        let seconds = match self {
            Self::Watching => 0.022,
            Self::Blind => 0.012,
        };
        let size = -(1.0 - random.unit()).ln() * seconds * f64::from(frame_rate);
        size.round() as i32 * if random.percent(50) { 1 } else { -1 }
    }

    /// The share of its plays of a level that do not win.
    pub fn failures(self, registry: &Registry<'_>, level: Parts<'_>) -> f64 {
        let design = Design::from(level);
        let unloaded = Course::unloaded(registry.library(), &design).expect("it names its game");
        let (game, (width, height)) = (unloaded.game, unloaded.size);
        let mut loaded = vec![0; game.level_words(width, height)];
        game.load(&design, &mut loaded).expect("it loads");
        let course = Course {
            level: &loaded,
            ..unloaded
        };
        let mut start = Play {
            course,
            state: vec![0; game.info().state_words],
            switch: Switch::default(),
            status: Status::Playing,
        };
        course.start(&mut start.state);
        let mut exact = start.clone();
        let legs: Vec<(Input, Body)> = (inputs_of(level).into_iter())
            .map(|(hold, toggles, frames)| Input::new(hold, toggles, frames))
            .map(|input| (input, exact.hold(input.toggles(), input, input.frames)))
            .collect();
        let lost = (0..PLAYS).filter(|play| !self.wins(start.clone(), &legs, *play));
        lost.count() as f64 / PLAYS as f64
    }

    fn wins(self, mut play: Play<'_>, legs: &[(Input, Body)], seed: u64) -> bool {
        let rate = play.course.game.info().frame_rate;
        let mut random = Stream::new(seed).random();
        for (index, (input, end)) in legs.iter().enumerate() {
            play.hold(input.toggles(), *input, 0);
            let meant = match self {
                _ if index + 1 == legs.len() => input.frames + rate,
                Self::Watching => play.nearest_frame(*input, *end),
                Self::Blind => input.frames,
            };
            let frames = meant.saturating_add_signed(self.error(&mut random, rate));
            play.hold(false, *input, frames.max(1));
        }
        play.status == Status::Won
    }
}

#[derive(Clone)]
struct Play<'a> {
    course: Course<'a>,
    state: Vec<u64>,
    switch: Switch,
    status: Status,
}

impl Play<'_> {
    /// Gives where the body is then.
    fn hold(&mut self, toggles: bool, input: Input, frames: u32) -> Body {
        let mut runner = (self.course).resume(&mut self.state, self.switch, self.status);
        if toggles {
            runner.toggle();
        }
        (0..frames).for_each(|_| _ = runner.step(input.hold));
        (self.switch, self.status) = (runner.switch(), runner.status());
        runner.body()
    }

    /// For how long to hold an input to come nearest to `end`.
    fn nearest_frame(&self, input: Input, end: Body) -> u32 {
        let (mut ahead, spare) = (self.clone(), self.course.game.info().frame_rate / 4);
        let gap = |frame: &u32| {
            let body = ahead.hold(false, input, 1);
            let gap = body.x.abs_diff(end.x) + body.y.abs_diff(end.y);
            let off = frame.abs_diff(input.frames);
            (ahead.status == Status::Lost || off > spare, gap, off)
        };
        (1..=input.frames + spare).min_by_key(gap).unwrap_or(1)
    }
}
