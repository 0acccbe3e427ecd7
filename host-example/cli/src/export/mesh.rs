//! A plan raised into triangles. One unit is a cell, y is up, and z runs down the plan.

use std::f32::consts::TAU;

use ludogen_core::play::Form;

use crate::figure::{CELL, Point, Thing, distance};
use crate::picture::{Triangle, corners};

const SIDES_OF_A_DISC: usize = 16;

#[derive(Default)]
pub(super) struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// A picture repeats once in each cell.
    pub texels: Vec<[f32; 2]>,
    /// In linear light. Only a model has any.
    pub colours: Vec<[f32; 3]>,
    /// Each triangle's corners go anticlockwise, seen from outside.
    pub indices: Vec<u32>,
}

/// The corners of a thing, clockwise in the plan.
pub(super) fn outline(thing: &Thing) -> Vec<Point> {
    if let Some(mut corners) = thing.slope() {
        // Clockwise, like the rest.
        if corners[2][0] > corners[1][0] {
            corners.reverse();
        }
        return corners.into();
    }
    match thing.form {
        Form::Circle {
            centre: [x, y],
            radius,
        } => {
            let corner = |side| (side as f32 / SIDES_OF_A_DISC as f32 * TAU).sin_cos();
            let all = (0..SIDES_OF_A_DISC).map(corner);
            all.map(|(sine, cosine)| [x + radius * cosine, y + radius * sine])
                .collect()
        }
        Form::Segment { from, to } => vec![from, to],
        _ => corners(thing.bounds().0, thing.bounds().1).into(),
    }
}

pub(super) fn linear(colour: [u8; 3]) -> [f32; 3] {
    colour.map(|byte| (f32::from(byte) / 255.0).powf(2.2))
}

impl Mesh {
    pub fn of_model(triangles: &[Triangle]) -> Self {
        let mut mesh = Self::default();
        for (triangle, normal) in triangles.iter().filter_map(|it| Some((it, it.normal()?))) {
            mesh.positions.extend(triangle.corners);
            mesh.normals.extend([normal; 3]);
            mesh.colours.extend([linear(triangle.colour); 3]);
        }
        mesh.indices.extend(0..mesh.positions.len() as u32);
        mesh
    }

    /// A convex face. Each corner is a point of the plan, a height, and a point of a picture.
    fn face(&mut self, normal: [f32; 3], corners: Vec<(Point, f32, Point)>) {
        let numbers = corners.iter().flat_map(|([x, z], y, _)| [x, y, z]);
        if corners.len() < 3 || !numbers.chain(&normal).all(|number| number.is_finite()) {
            return;
        }
        let first = self.positions.len() as u32;
        self.indices.extend(
            (2..corners.len() as u32).flat_map(|next| [first, first + next - 1, first + next]),
        );
        for ([x, z], y, texel) in corners {
            self.positions.push([x, y, z].map(|length| length / CELL));
            self.normals.push(normal);
            self.texels.push(texel.map(|length| length / CELL));
        }
    }

    /// A level face that looks up. Its corners are clockwise in the plan.
    pub fn lid(&mut self, corners: &[Point], height: f32) {
        self.face(
            [0.0, 1.0, 0.0],
            corners.iter().rev().map(|at| (*at, height, *at)).collect(),
        );
    }

    /// An upright face along one side of a clockwise outline.
    pub fn wall(&mut self, [from, to]: [Point; 2], height: f32) {
        let length = distance(from, to);
        let normal = [(to[1] - from[1]) / length, 0.0, (from[0] - to[0]) / length];
        let corner = |at, y: f32, along| (at, y, [along, height - y]);
        self.face(
            normal,
            vec![
                corner(to, 0.0, 0.0),
                corner(from, 0.0, length),
                corner(from, height, length),
                corner(to, height, 0.0),
            ],
        );
    }

    /// An outline's lid and all of its walls.
    pub fn prism(&mut self, corners: &[Point], height: f32) {
        self.lid(corners, height);
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.wall([*from, *to], height);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_triangle_of_a_prism_faces_out_and_as_its_normal_says() {
        let block = Thing::tile("", [-CELL / 2.0; 2]);
        let post = Thing {
            form: Form::Circle {
                centre: [0.0; 2],
                radius: 5.0,
            },
            ..block.clone()
        };
        for (thing, triangles) in [(block, 10), (post, 46)] {
            let mut mesh = Mesh::default();
            mesh.prism(&outline(&thing), CELL);
            assert_eq!(mesh.indices.len(), 3 * triangles);
            for corners in mesh.indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[corners[corner] as usize]);
                let (u, v) = (
                    [0, 1, 2].map(|i| b[i] - a[i]),
                    [0, 1, 2].map(|i| c[i] - a[i]),
                );
                let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
                let normal = mesh.normals[corners[0] as usize];
                let along = |w: [f32; 3]| (0..3).map(|i| w[i] * normal[i]).sum::<f32>();
                assert!(along(cross) > 0.0 && along(a) > 0.0);
            }
        }
    }
}
