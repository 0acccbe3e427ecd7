//! Playing a stage of a pack, frame by frame.

use super::described::with_spare;
use crate::fail;
use crate::ground::{Arena, Design, Parts, Result};
use crate::play::{
    Body, Buttons, Course, Divergence, GameInfo, Input, Library, Runner, Scene, Status, Switch,
    Tracer,
};

/// One of a pack's [`stages`](super::stages), being played in the host's memory.
pub struct Player<'m> {
    course: Course<'m>,
    state: &'m mut [u64],
    switch: Switch,
    status: Status,
    tracer: Tracer<'m>,
}

impl<'m> Player<'m> {
    /// The size of the block that [`Player::new`] needs, in bytes.
    pub fn bytes_needed(library: Library<'_>, stage: Parts<'_>) -> Result<usize> {
        with_spare(|spare| {
            let mut arena = Arena::measure();
            let library = library.of_stage(stage, &mut arena, spare)?;
            Player::layout(library, stage, &mut arena)?;
            Ok(arena.bytes())
        })
    }

    /// Loads a stage into `block`, and starts it. It keeps nothing of `stage`.
    pub fn new(library: Library<'m>, stage: Parts<'_>, block: &'m mut [u64]) -> Result<Self> {
        let (needed, given) = (Self::bytes_needed(library, stage)?, size_of_val(block));
        if given < needed {
            fail!(
                TooSmall,
                "playing needs a block of {needed} bytes, not {given}"
            );
        }
        let mut arena = Arena::new(block);
        let library = library.of_stage(stage, &mut arena, &mut [])?;
        let (course, level, state, tracer) = Self::layout(library, stage, &mut arena)?;
        course.game.load(&Design::from(stage), level)?;
        let mut player = Self {
            course: Course { level, ..course },
            state,
            switch: Switch::default(),
            status: Status::Playing,
            tracer,
        };
        player.watch(|player| player.restart())?;
        Ok(player)
    }

    fn layout(
        library: Library<'m>,
        stage: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<(Course<'m>, &'m mut [u64], &'m mut [u64], Tracer<'m>)> {
        let course = Course::unloaded(library, &Design::from(stage))?;
        let level = arena.slice(course.game.level_words(course.size.0, course.size.1));
        let info = course.game.info();
        Ok((
            course,
            level,
            arena.slice(info.state_words),
            Tracer::layout(arena, info),
        ))
    }

    /// Lends the player to `play`, and gives instead of its result any failure of the game's own
    /// code, such as a panic that the SDK caught. Outside this, a step that fails looks like a loss.
    pub fn watch<T>(&mut self, play: impl FnOnce(&mut Player<'_>) -> T) -> Result<T> {
        let Course { game, mechanic, .. } = self.course;
        let modifier = mechanic.map(|mechanic| mechanic.modifier());
        let library = Library {
            games: &[game],
            modifiers: modifier.as_slice(),
        };
        let (result, fault) = library.watch(|library| {
            let mut player = Player {
                course: Course {
                    game: library.games[0],
                    mechanic: mechanic.map(|mechanic| mechanic.through(library.modifiers[0])),
                    ..self.course
                },
                state: self.state,
                tracer: self.tracer.reborrow(),
                ..*self
            };
            let result = play(&mut player);
            (self.switch, self.status) = (player.switch, player.status);
            Ok(result)
        });
        fault.and(result)
    }

    /// Goes back to the start.
    pub fn restart(&mut self) {
        let runner = self.course.start(self.state);
        (self.switch, self.status) = (runner.switch(), runner.status());
    }

    /// Goes on with the game, in any way that a [`Runner`] can.
    pub fn drive<T>(&mut self, drive: impl FnOnce(&mut Runner<'_, '_>) -> T) -> T {
        let mut runner = self.course.resume(self.state, self.switch, self.status);
        let result = drive(&mut runner);
        (self.switch, self.status) = (runner.switch(), runner.status());
        result
    }

    /// Toggles the mechanic if asked, then plays one frame.
    pub fn step(&mut self, buttons: Buttons, toggle: bool) -> Status {
        self.drive(|runner| {
            if toggle {
                runner.toggle();
            }
            runner.step(buttons)
        })
    }

    /// Finds where states recorded elsewhere first part from the game. They are the start, then
    /// the state after each input, which is one frame. Floats may be `tolerance` apart.
    pub fn check_trace<'s>(
        &mut self,
        states: impl Iterator<Item = &'s [u8]>,
        inputs: impl Iterator<Item = Input>,
        tolerance: f64,
    ) -> Option<Divergence> {
        self.tracer.check(&self.course, states, inputs, tolerance)
    }

    /// The game's description.
    pub fn game(&self) -> &'m GameInfo {
        self.course.game.info()
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the mechanic is on.
    pub fn is_switched_on(&self) -> bool {
        self.switch.on
    }

    /// Where the player is.
    pub fn body(&self) -> Body {
        self.course.game.body(self.course.level, self.state)
    }

    /// Describes the present state for drawing.
    pub fn scene(&self, scene: &mut dyn Scene) {
        self.course.game.scene(self.course.level, self.state, scene);
    }
}
