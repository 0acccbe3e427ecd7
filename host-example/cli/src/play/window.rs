//! The window, and its keys in the order in which they came.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use minifb::{InputCallback, Key, ScaleMode, WindowOptions};
use tiny_skia::Pixmap;

use crate::failure::{Failure, Result};

const SIZE: [usize; 2] = [1024, 680];
/// The least and greatest sides of what is drawn, whatever the window's are.
const SIDES: (usize, usize) = (240, 8192);

#[derive(Clone, Default)]
struct Changes(Rc<RefCell<VecDeque<(Key, bool)>>>);

impl InputCallback for Changes {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.0.borrow_mut().push_back((key, is_down));
    }
}

#[derive(Clone, Copy)]
pub(super) struct KeyPress {
    pub key: Key,
    /// Whether the key has only been kept down.
    pub is_repeat: bool,
}

pub(crate) struct Window {
    window: minifb::Window,
    changes: Changes,
    held: BTreeSet<Key>,
    was_active: bool,
    size: [usize; 2],
    pixels: Vec<u32>,
}

impl Window {
    pub fn open(title: &str) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let title = format!("{title} - Ludogen").replace('\n', " ");
        let mut window =
            minifb::Window::new(&title, SIZE[0], SIZE[1], options).map_err(|error| {
                Failure::refused(format_args!(
                    "there is no display to open a window on ({error})"
                ))
            })?;
        let changes = Changes::default();
        window.set_input_callback(Box::new(changes.clone()));
        window.set_target_fps(60);
        Ok(Self {
            window,
            changes,
            held: BTreeSet::new(),
            was_active: false,
            size: SIZE,
            pixels: vec![0; SIZE[0] * SIZE[1]],
        })
    }

    /// The next key that went down. A closed window presses Escape for ever.
    pub(super) fn press(&mut self) -> Option<KeyPress> {
        while let Some((key, is_down)) = self.changes.0.borrow_mut().pop_front() {
            let key = if key == Key::NumPadEnter {
                Key::Enter
            } else {
                key
            };
            if is_down {
                let is_repeat = !self.held.insert(key);
                return Some(KeyPress { key, is_repeat });
            }
            self.held.remove(&key);
        }
        (!self.window.is_open()).then_some(KeyPress {
            key: Key::Escape,
            is_repeat: false,
        })
    }

    /// The keys that were down as of the last [`Window::press`].
    pub(super) fn held(&self) -> impl Iterator<Item = Key> {
        self.held.iter().copied()
    }

    /// A picture of the window's size, to draw on.
    pub(super) fn canvas(&self) -> Pixmap {
        Pixmap::new(self.size[0] as u32, self.size[1] as u32).expect("its sides are in range")
    }

    pub(super) fn set(&mut self, canvas: &Pixmap) {
        crate::picture::pack_colours(canvas, &mut self.pixels);
    }

    /// Shows the picture until the next tick, and says whether the window needs a new one.
    pub(super) fn tick(&mut self) -> Result<bool> {
        let shown = self
            .window
            .update_with_buffer(&self.pixels, self.size[0], self.size[1]);
        shown.map_err(Failure::refused)?;
        // Keys that go up over another window are never reported.
        // On macOS, minifb 0.29 has its answer the wrong way round.
        let is_active = self.window.is_active() != cfg!(target_os = "macos");
        if self.was_active && !is_active {
            self.held.clear();
        }
        self.was_active = is_active;
        let size =
            <[usize; 2]>::from(self.window.get_size()).map(|side| side.clamp(SIDES.0, SIDES.1));
        let is_resized = size != self.size;
        self.size = size;
        self.pixels.resize(size[0] * size[1], 0);
        Ok(is_resized)
    }
}
