//! A game's table as a [`Game`].
//!
//! A loaded level is a word that holds its width and height, then its tiles, and then the game's
//! own bytes.

use core::ffi::c_void;

use super::fields::DeclaredField;
use super::keys::Keys;
use super::trial::RegistrationTest;
use super::{LudoBody, LudoGame, info};
use crate::abi::convert::{RegistryArena, needed};
use crate::abi::host::Call;
use crate::abi::{LUDO_PLAYING, LUDO_WON, LudoCall, LudoCanvas, LudoHost, fault};
use crate::evolve::Context;
use crate::fail;
use crate::ground::{Design, Params, Result};
use crate::play::{
    Body, Buttons, Camera, FaultLog, Field, Form, Game, GameInfo, Held, Library, Role, Scene,
    Shape, Status, Watcher,
};

pub(in crate::abi) struct ForeignGame<'l> {
    info: GameInfo,
    table: LudoGame,
    variables: &'static [DeclaredField],
    keys: Keys,
    defaults: &'static str,
    log: Option<&'l FaultLog>,
}

fn size_of_level(level: &[u64]) -> (usize, usize) {
    (level[0] as u16 as usize, (level[0] >> 16) as u16 as usize)
}

/// Where the game's own bytes start.
fn own_start((width, height): (usize, usize)) -> usize {
    1 + (width * height).div_ceil(8)
}

impl ForeignGame<'_> {
    pub unsafe fn new(store: &mut RegistryArena, table: LudoGame) -> Result<Self> {
        needed(table.load, "load")?;
        needed(table.start, "start")?;
        needed(table.step, "step")?;
        needed(table.body, "body")?;
        if table.counts_tiles != 0 && table.level_size < 4 {
            fail!(
                BadValue,
                "`counts_tiles` needs a `level_size` of at least 4"
            );
        }
        let info = info::info(store, &table)?;
        let variables = DeclaredField::read_all(store, &table)?;
        let keys = Keys::new(store, &table, variables);
        let open = variables.iter().filter(|variable| variable.open);
        let fields = info::gather(
            store,
            table.field_count,
            open.map(|variable| variable.field),
        );
        let mut game = Self {
            info: GameInfo {
                key_words: keys.words(),
                wait_frames: variables.iter().map(|v| v.period).max().unwrap_or(0),
                ..info
            },
            table,
            variables,
            keys,
            defaults: info::defaults(&table)?,
            log: None,
        };
        let mut trial = RegistrationTest::layout(store, &game, table.state_size as usize);
        if store.is_real()
            && let Some(start) = (trial.run(&game, variables))
                .map_err(|error| error.within(format_args!("`{}`", info.about.id)))?
        {
            for field in fields.iter_mut().filter(|f| f.setting && f.usual == 0.0) {
                field.usual = field.get(start) / field.scale;
            }
        }
        game.info.fields = fields;
        Ok(game)
    }

    /// Makes a callback that may read the design's parts.
    fn consult(
        &self,
        design: &Design<'_>,
        callback: impl FnOnce(*const LudoHost, *mut LudoCall),
    ) -> Result<()> {
        let context = Context {
            params: &Params::default(),
            library: Library::default(),
            design: *design,
        };
        Call::new(&context, self.table.user).make(self.info.about.id, callback)
    }

    /// Follows an answer that a failed callback would give.
    #[inline(always)]
    fn collect_fault(&self) {
        if self.table.fault.is_some() {
            let asked = (self.table.fault, self.table.user);
            // SAFETY: as in `start`.
            unsafe { fault::collect(asked, self.info.about.id, self.log) };
        }
    }

    /// Passes on an answer, of which zero may stand for a failure.
    #[inline(always)]
    fn checked<T: Default + PartialEq>(&self, answer: T) -> T {
        if answer == T::default() {
            self.collect_fault();
        }
        answer
    }

    /// Once its code has failed, all play is lost at once, since nothing will come of it.
    #[inline(always)]
    fn standing(&self) -> Status {
        match self.log {
            Some(log) if !log.is_clean() => Status::Lost,
            _ => Status::Playing,
        }
    }

    /// Plays a frame, and also gives the buttons that could have made a difference.
    #[inline(always)]
    fn play(
        &self,
        level: *const c_void,
        state: *mut c_void,
        buttons: Buttons,
    ) -> (Status, Buttons) {
        // SAFETY: as in `start`.
        let outcome = self.table.step.map_or(u32::MAX, |step| unsafe {
            step(self.table.user, level, state, buttons.into())
        });
        let status = match outcome & 0xffff {
            LUDO_PLAYING => Status::Playing,
            LUDO_WON => Status::Won,
            _ => {
                self.collect_fault();
                Status::Lost
            }
        };
        (status, !(outcome >> 16) as Buttons)
    }

    #[inline(always)]
    fn locate(&self, level: *const c_void, state: *const c_void) -> Body {
        let mut place = LudoBody::EMPTY;
        if let Some(body) = self.table.body {
            // SAFETY: as in `start`.
            unsafe { body(self.table.user, level, state, &mut place) };
        }
        Body {
            x: place.x,
            y: place.y,
            width: self.checked(place.width),
            height: place.height,
        }
    }

    fn own_bytes(&self, (width, height): (usize, usize)) -> usize {
        let per_tile = (self.table.level_size_per_tile as usize).saturating_mul(width * height);
        per_tile.saturating_add(self.table.level_size as usize)
    }

    /// The address of the game's own bytes of a level, once they are known to be whole.
    #[inline]
    fn own(&self, level: &[u64]) -> *const c_void {
        let size = size_of_level(level);
        let own = &level[own_start(size)..][..self.own_bytes(size).div_ceil(8)];
        assert!(
            self.table.counts_tiles == 0
                || bytemuck::cast_slice::<_, u32>(own)[0] as usize == size.0 * size.1,
            "the level is not one that the game loaded"
        );
        own.as_ptr().cast()
    }

    /// The address of a state, once it is known to be whole.
    #[inline]
    fn address(&self, state: &[u64]) -> *const c_void {
        state[..self.info.state_words].as_ptr().cast()
    }

    #[inline]
    fn address_mut(&self, state: &mut [u64]) -> *mut c_void {
        state[..self.info.state_words].as_mut_ptr().cast()
    }

    fn plain_scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        let pixels = |units: i32| units as f32 / self.info.pixel_units as f32;
        let ((width, height), side) = (size_of_level(level), pixels(self.info.tile_units));
        let body = self.body(level, state);
        let (corner, size) = (
            [body.x, body.y].map(pixels),
            [body.width, body.height].map(pixels),
        );
        scene.camera(Camera {
            view: self.info.view,
            size: [width as f32 * side, height as f32 * side],
            focus: [0, 1].map(|axis| corner[axis] + size[axis] / 2.0),
        });
        let tiles: &[u8] = bytemuck::cast_slice(&level[1..]);
        for (index, glyph) in tiles[..width * height].iter().enumerate() {
            let Some(kind) = self.info.tiles.iter().find(|kind| kind.glyph == *glyph) else {
                continue;
            };
            let tag = match kind.role {
                Role::Entity if self.table.things.is_some() => continue,
                Role::Entity => kind.name,
                _ if self.info.glyph(kind.role) != Some(*glyph) => kind.name,
                Role::Solid => "solid",
                Role::Hazard => "hazard",
                Role::Start => "start",
                Role::Exit => "exit",
                _ => continue,
            };
            let corner = [index % width, index / width].map(|tiles| tiles as f32 * side);
            scene.shape(Shape::new(
                tag,
                Form::Rect {
                    corner,
                    size: [side; 2],
                },
            ));
        }
        if let Some(draw) = self.table.things {
            // SAFETY: as in `start`.
            LudoCanvas::lend(scene, |canvas| unsafe {
                draw(
                    self.table.user,
                    self.own(level),
                    self.address(state),
                    canvas,
                )
            });
            self.collect_fault();
        }
        scene.shape(Shape::new("player", Form::Rect { corner, size }));
    }
}

impl Game for ForeignGame<'_> {
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn level_words(&self, width: usize, height: usize) -> usize {
        own_start((width, height)) + self.own_bytes((width, height)).div_ceil(8)
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        let grid = design.get("rows").and_then(|part| part.grid());
        let (width, height) = grid.map_or((0, 0), |grid| (grid.width(), grid.height()));
        let Some(level) = level.get_mut(..self.level_words(width, height)) else {
            fail!(
                TooLarge,
                "there is no room for a level of {width} x {height} tiles"
            );
        };
        level.fill(0);
        level[0] = (width | height << 16) as u64;
        let (head, own) = level.split_at_mut(own_start((width, height)));
        bytemuck::cast_slice_mut(&mut head[1..])[..width * height]
            .copy_from_slice(grid.map_or(&[], |grid| grid.tiles()));
        if self.table.counts_tiles != 0 {
            bytemuck::cast_slice_mut(own)[0] = (width * height) as u32;
        }
        let (load, size) = (
            needed(self.table.load, "load")?,
            self.own_bytes((width, height)),
        );
        // SAFETY: whoever registered the table vouched for its functions, and `own` has `size` bytes.
        self.consult(design, |host, call| unsafe {
            load(host, call, own.as_mut_ptr().cast(), size as u32)
        })
    }

    fn start(&self, level: &[u64], state: &mut [u64]) {
        state.fill(0);
        if let Some(start) = self.table.start {
            // SAFETY: the function was vouched for, and gets a loaded level and a whole state.
            unsafe { start(self.table.user, self.own(level), self.address_mut(state)) };
            self.collect_fault();
        }
    }

    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        match self.standing() {
            Status::Playing => {
                self.play(self.own(level), self.address_mut(state), buttons)
                    .0
            }
            ended => ended,
        }
    }

    #[inline(always)]
    fn hold(
        &self,
        level: &[u64],
        state: &mut [u64],
        buttons: Buttons,
        frames: u32,
        watcher: &mut impl Watcher,
    ) -> Held {
        let (level, state) = (self.own(level), self.address_mut(state));
        let mut held = Held {
            status: self.standing(),
            frames: 0,
            heeded: 0,
            ignored: 0,
        };
        while held.frames < frames && held.status == Status::Playing {
            let (status, heeded) = self.play(level, state, buttons);
            held = Held {
                status,
                frames: held.frames + 1,
                heeded: held.heeded | heeded,
                ..held
            };
            if status != Status::Lost {
                let body = self.locate(level, state);
                // The usual size of tile is spelt out, to turn four divisions into shifts.
                let span = match self.info.tile_units {
                    16 => body.span(16),
                    units => body.span(units),
                };
                watcher.frame(held.frames, span);
            }
        }
        held
    }

    #[inline]
    fn body(&self, level: &[u64], state: &[u64]) -> Body {
        self.locate(self.own(level), self.address(state))
    }

    fn is_legal(&self, level: &[u64], state: &[u64]) -> bool {
        // SAFETY: as in `start`.
        self.table.is_legal.is_none_or(|is_legal| unsafe {
            self.checked(is_legal(
                self.table.user,
                self.own(level),
                self.address(state),
            )) != 0
        })
    }

    #[inline]
    fn pack(&self, state: &[u64], key: &mut [u64]) {
        self.keys.pack(state, key);
    }

    #[inline]
    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        self.keys.unpack(key, state);
    }

    #[inline]
    fn coarse_key(&self, state: &[u64], grain: u32) -> u64 {
        match self.table.coarse_key {
            // SAFETY: as in `start`.
            Some(key) => self.checked(unsafe { key(self.table.user, self.address(state), grain) }),
            None => self.keys.coarse(state, grain),
        }
    }

    #[inline]
    fn hint(&self, level: &[u64], state: &[u64]) -> u32 {
        // SAFETY: as in `start`.
        self.table.hint.map_or(0, |hint| unsafe {
            self.checked(hint(self.table.user, self.own(level), self.address(state)))
        })
    }

    fn rate(&self, design: &Design<'_>, level: &[u64]) -> Result<Option<f64>> {
        let mut rating = 1.0;
        if let Some(rate) = self.table.rate {
            self.consult(design, |host, call| {
                // SAFETY: as in `start`.
                rating = unsafe { rate(host, call, self.own(level)) }
            })?;
        }
        if rating.is_nan() {
            let id = self.info.about.id;
            fail!(
                PluginFailed,
                "`{id}`: `rate` gave NaN; give from 0 to 1, or LUDO_VETO"
            );
        }
        Ok((rating >= 0.0).then_some(rating.min(1.0)))
    }

    fn has_score(&self) -> bool {
        self.table.score.is_some()
    }

    fn score(&self, level: &[u64], before: &[u64], after: &[u64], buttons: Buttons) -> u32 {
        let (user, [before, after]) = (self.table.user, [before, after].map(|it| self.address(it)));
        // SAFETY: as in `start`.
        self.table.score.map_or(0, |score| unsafe {
            self.checked(score(user, self.own(level), before, after, buttons.into()))
        })
    }

    fn defaults(&self) -> &'static str {
        self.defaults
    }

    fn field_at(&self, offset: usize) -> Option<Field> {
        self.variables
            .iter()
            .find_map(|variable| variable.element_at(offset))
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        let Some(draw) = self.table.scene else {
            return self.plain_scene(level, state, scene);
        };
        // SAFETY: as in `start`.
        LudoCanvas::lend(scene, |canvas| unsafe {
            draw(
                self.table.user,
                self.own(level),
                self.address(state),
                canvas,
            )
        });
        self.collect_fault();
    }

    fn reporting_to(&self, log: &FaultLog, play: &mut dyn FnMut(&dyn Game)) -> bool {
        let log = Some(log);
        (self.table.fault)
            .map(|_| play(&ForeignGame { log, ..*self }))
            .is_some()
    }
}
