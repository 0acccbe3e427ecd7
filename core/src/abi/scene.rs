//! Scenes in both directions: from Ludogen to a host that draws, and from a game to Ludogen.

use core::ffi::{c_char, c_void};
use core::fmt;

use super::convert::numbered;
use super::raw;
use super::unwind::Carried;
use crate::ground::Result;
use crate::play::{Camera, Form, Scene, Shape, Status, View};
use crate::table;

/// An outcome: the game is still being played.
pub const LUDO_PLAYING: u32 = 0;
/// An outcome: the player has won.
pub const LUDO_WON: u32 = 1;
/// An outcome: the player has lost.
pub const LUDO_LOST: u32 = 2;

/// The number of a game's status.
#[doc(hidden)]
pub fn standing(status: Status) -> u32 {
    match status {
        Status::Playing => LUDO_PLAYING,
        Status::Won => LUDO_WON,
        Status::Lost => LUDO_LOST,
    }
}

/// A view from the side: down the screen is down.
pub const LUDO_SIDE_VIEW: u32 = 0;
/// A view from above.
pub const LUDO_TOP_VIEW: u32 = 1;
/// A view through the player's eyes: from the camera's focus, along the `player` shape's facing.
/// The shapes are still a top-down map, and their heights stand up from the floor.
pub const LUDO_FIRST_PERSON_VIEW: u32 = 2;

pub(super) fn view(number: u32) -> Result<View> {
    numbered(&[View::Side, View::Top, View::FirstPerson], number, "view")
}

/// The camera. Lengths are pixels, y is down, and the world's top left is 0, 0.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoCamera {
    /// `sizeof(LudoCamera)`.
    pub size: u32,
    /// `LUDO_SIDE_VIEW`, `LUDO_TOP_VIEW` or `LUDO_FIRST_PERSON_VIEW`.
    pub view: u32,
    /// The width and height of the world.
    pub world: [f32; 2],
    /// The point to keep in sight when the world is larger than the screen.
    pub focus: [f32; 2],
}
table!(LudoCamera);

/// A form: an upright rectangle whose top left is `at`, and whose width and height are `extent`.
pub const LUDO_RECT: u32 = 0;
/// A form: a disc whose centre is `at`, and whose radius is `extent[0]`.
pub const LUDO_CIRCLE: u32 = 1;
/// A form: a line from `at` to the point `extent`.
pub const LUDO_SEGMENT: u32 = 2;

/// One shape to draw, in 2D. Lengths are pixels.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoShape {
    /// `sizeof(LudoShape)`.
    pub size: u32,
    /// `LUDO_RECT` or another form.
    pub form: u32,
    /// See the form.
    pub at: [f32; 2],
    /// See the form.
    pub extent: [f32; 2],
    /// The way that it points, in turns clockwise from up the screen.
    pub facing: f32,
    /// Its height in a 3D view.
    pub height: f32,
    /// What it is: `solid`, `hazard`, `start`, `exit`, `player`, or a word of the game's own.
    /// A host is given up to 63 bytes of it.
    pub tag: *const c_char,
    /// The relative path of a picture or model for it, or null. A host is given up to 255 bytes.
    pub asset: *const c_char,
}
table!(LudoShape, asset);

/// Receives a scene: the camera, then the shapes from back to front, then the status line.
/// A host may leave any of the functions null; a game is given all three.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoCanvas {
    /// `sizeof(LudoCanvas)`.
    pub size: u32,
    /// The first argument of each function.
    pub user: *mut c_void,
    /// Sets the camera.
    pub camera: Option<unsafe extern "C" fn(user: *mut c_void, camera: *const LudoCamera)>,
    /// One thing to draw.
    pub shape: Option<unsafe extern "C" fn(user: *mut c_void, shape: *const LudoShape)>,
    /// A line of text for the player.
    pub status: Option<unsafe extern "C" fn(user: *mut c_void, line: *const c_char)>,
}
table!(LudoCanvas);

/// A canvas as a scene.
struct CanvasScene(LudoCanvas);

impl Scene for CanvasScene {
    fn camera(&mut self, camera: Camera) {
        let camera = LudoCamera {
            view: match camera.view {
                View::Side => LUDO_SIDE_VIEW,
                View::Top => LUDO_TOP_VIEW,
                View::FirstPerson => LUDO_FIRST_PERSON_VIEW,
            },
            world: camera.size,
            focus: camera.focus,
            ..LudoCamera::EMPTY
        };
        if let Some(receive) = self.0.camera {
            // SAFETY: `LudoCanvas::paint` was promised a sound canvas.
            unsafe { receive(self.0.user, &camera) };
        }
    }

    fn shape(&mut self, shape: Shape<'_>) {
        let (form, at, extent) = match shape.form {
            Form::Rect { corner, size } => (LUDO_RECT, corner, size),
            Form::Circle { centre, radius } => (LUDO_CIRCLE, centre, [radius; 2]),
            Form::Segment { from, to } => (LUDO_SEGMENT, from, to),
        };
        let tag = raw::terminated::<64>(shape.tag);
        let asset = shape.asset.map(raw::terminated::<256>);
        let shape = LudoShape {
            form,
            at,
            extent,
            facing: shape.facing,
            height: shape.height,
            tag: tag.as_ptr(),
            asset: asset.as_ref().map_or(core::ptr::null(), |a| a.as_ptr()),
            ..LudoShape::EMPTY
        };
        if let Some(receive) = self.0.shape {
            // SAFETY: as for the camera.
            unsafe { receive(self.0.user, &shape) };
        }
    }

    fn status(&mut self, line: fmt::Arguments<'_>) {
        if let Some(receive) = self.0.status {
            // SAFETY: as for the camera.
            unsafe { receive(self.0.user, raw::terminated::<256>(line).as_ptr()) };
        }
    }
}

impl LudoCanvas {
    /// Passes on to this canvas what `describe` describes.
    #[doc(hidden)]
    pub unsafe fn paint(self, describe: impl FnOnce(&mut dyn Scene)) {
        describe(&mut CanvasScene(self));
    }

    /// Passes on to `scene` what `draw` draws on a canvas, less anything that is malformed.
    pub(super) fn lend(scene: &mut dyn Scene, draw: impl FnOnce(&Self)) {
        let mut lent: LentCanvas<'_> = (scene, Carried::default());
        draw(&Self {
            user: (&raw mut lent).cast(),
            camera: Some(take_camera),
            shape: Some(take_shape),
            status: Some(take_status),
            ..Self::EMPTY
        });
        lent.1.resume();
    }
}

/// What the `user` of a lent canvas points to.
type LentCanvas<'a> = (&'a mut dyn Scene, Carried);

unsafe fn pass_on(user: *mut c_void, describe: impl FnOnce(&mut dyn Scene)) {
    let (scene, carried) = &mut *user.cast::<LentCanvas<'_>>();
    carried.run(|| describe(*scene));
}

fn are_finite<const N: usize>(pairs: [[f32; 2]; N]) -> bool {
    pairs.as_flattened().iter().all(|number| number.is_finite())
}

unsafe extern "C" fn take_camera(user: *mut c_void, camera: *const LudoCamera) {
    if let Ok(camera) = raw::read(camera, "camera")
        && let Ok(view) = view(camera.view)
        && are_finite([camera.world, camera.focus])
    {
        pass_on(user, |scene| {
            scene.camera(Camera {
                view,
                size: camera.world,
                focus: camera.focus,
            })
        });
    }
}

unsafe extern "C" fn take_shape(user: *mut c_void, shape: *const LudoShape) {
    let Ok(shape) = raw::read(shape, "shape") else {
        return;
    };
    let (at, extent) = (shape.at, shape.extent);
    #[rustfmt::skip]
    let form = match shape.form {
        LUDO_RECT => Form::Rect { corner: at, size: extent },
        LUDO_CIRCLE => Form::Circle { centre: at, radius: extent[0] },
        LUDO_SEGMENT => Form::Segment { from: at, to: extent },
        _ => return,
    };
    if are_finite([at, extent, [shape.facing, shape.height]]) {
        pass_on(user, |scene| {
            scene.shape(Shape {
                facing: shape.facing,
                height: shape.height,
                asset: raw::text(shape.asset, "asset").ok(),
                ..Shape::new(raw::text(shape.tag, "tag").unwrap_or_default(), form)
            })
        });
    }
}

unsafe extern "C" fn take_status(user: *mut c_void, line: *const c_char) {
    if let Ok(line) = raw::text(line, "line") {
        pass_on(user, |scene| scene.status(format_args!("{line}")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Count(u32);

    impl Scene for Count {
        fn camera(&mut self, _: Camera) {
            self.0 += 1;
        }

        fn shape(&mut self, _: Shape<'_>) {
            self.0 += 1;
        }

        fn status(&mut self, _: fmt::Arguments<'_>) {}
    }

    #[test]
    fn a_camera_or_shape_with_a_number_that_is_not_finite_is_dropped() {
        for (number, drawn) in [(1.0, 2), (f32::NAN, 0)] {
            let (mut camera, mut shape, mut count) =
                (LudoCamera::EMPTY, LudoShape::EMPTY, Count(0));
            (camera.world[0], shape.height) = (number, number);
            // SAFETY: the canvas is lent for this call, and both tables are whole.
            LudoCanvas::lend(&mut count, |canvas| unsafe {
                take_camera(canvas.user, &camera);
                take_shape(canvas.user, &shape);
            });
            assert_eq!(count.0, drawn);
        }
    }
}
