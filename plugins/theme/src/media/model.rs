//! A user's glTF model, made ready to stand on a tile: plain triangles, each of one colour.

use std::collections::HashMap;
use std::fmt::Write;

use gltf::image::Format;
use gltf::mesh::Mode;

use super::Shipped;

/// The first-person view draws every one of them, without a graphics card.
const MOST_TRIANGLES: usize = 20_000;
const MOST_NODES: usize = 10_000;
/// In tiles.
const WIDEST: f32 = 0.9;
const TALLEST: f32 = 1.2;

type Vector = [f32; 3];
/// By columns.
type Transform = [[f32; 4]; 4];

struct Triangle {
    corners: [Vector; 3],
    /// In sRGB, from 0 to 1.
    colour: Vector,
}

fn apply(matrix: &Transform, vector: [f32; 4]) -> [f32; 4] {
    [0, 1, 2, 3].map(|row| (0..4).map(|at| matrix[at][row] * vector[at]).sum())
}

fn texel(image: &gltf::image::Data, [u, v]: [f32; 2]) -> Option<Vector> {
    let channels = match image.format {
        Format::R8G8B8 => 3,
        Format::R8G8B8A8 => 4,
        _ => return None,
    };
    let along = |share: f32, side: u32| {
        ((share.rem_euclid(1.0) * side as f32) as u32).min(side.saturating_sub(1)) as usize
    };
    let at = (along(v, image.height) * image.width as usize + along(u, image.width)) * channels;
    Some(
        image
            .pixels
            .get(at..)?
            .first_chunk()?
            .map(|byte| f32::from(byte) / 255.0),
    )
}

struct GltfReader {
    buffers: Vec<gltf::buffer::Data>,
    images: Vec<gltf::image::Data>,
    triangles: Vec<Triangle>,
}

impl GltfReader {
    /// A triangle takes its texture's colour at its middle.
    fn add(&mut self, primitive: &gltf::Primitive<'_>, matrix: &Transform) -> Option<()> {
        let reader = primitive.reader(|buffer| Some(&**self.buffers.get(buffer.index())?));
        let material = primitive.material().pbr_metallic_roughness();
        let (factor, texture) = (material.base_color_factor(), material.base_color_texture());
        let image = texture
            .as_ref()
            .and_then(|it| self.images.get(it.texture().source().index()));
        let positions = Vec::from_iter(reader.read_positions()?.take(3 * MOST_TRIANGLES + 3));
        let texels = texture.and_then(|it| reader.read_tex_coords(it.tex_coord()));
        let texels = Vec::from_iter(
            texels
                .into_iter()
                .flat_map(|it| it.into_f32())
                .take(positions.len()),
        );
        let tints = Vec::from_iter(
            reader
                .read_colors(0)
                .into_iter()
                .flat_map(|it| it.into_rgb_f32())
                .take(positions.len()),
        );
        let indices: Vec<usize> = match reader.read_indices() {
            Some(indices) => indices
                .into_u32()
                .take(3 * MOST_TRIANGLES + 3)
                .map(|it| it as usize)
                .collect(),
            None => (0..positions.len()).collect(),
        };
        let minor = |a: usize, b: usize| matrix[1][a] * matrix[2][b] - matrix[1][b] * matrix[2][a];
        let is_mirrored = matrix[0][0] * minor(1, 2) - matrix[0][1] * minor(0, 2)
            + matrix[0][2] * minor(0, 1)
            < 0.0;
        for &[a, b, c] in indices.as_chunks().0 {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            let [first, second, third] = corners.map(|at| {
                let [x, y, z] = *positions.get(at)?;
                let [x, y, z, _] = apply(matrix, [x, y, z, 1.0]);
                Some([x, y, z])
            });
            let middle = [0, 1].map(|axis| {
                corners
                    .iter()
                    .filter_map(|at| texels.get(*at))
                    .map(|it| it[axis] / 3.0)
                    .sum()
            });
            let painted = image
                .and_then(|image| texel(image, middle))
                .unwrap_or([1.0; 3]);
            let tint = tints.get(a).unwrap_or(&[1.0; 3]);
            self.triangles.push(Triangle {
                corners: [first?, second?, third?],
                colour: [0, 1, 2].map(|at| {
                    painted[at] * libm::powf((factor[at] * tint[at]).clamp(0.0, 1.0), 1.0 / 2.2)
                }),
            });
        }
        Some(())
    }
}

fn triangles(bytes: &[u8]) -> Result<Vec<Triangle>, String> {
    let (document, buffers, images) = gltf::import_slice(bytes).map_err(|cause| {
        format!(
            "it is not a glTF model in one file ({cause}); export it as .glb, without compression"
        )
    })?;
    let mut reader = GltfReader {
        buffers,
        images,
        triangles: Vec::new(),
    };
    let scene = document
        .default_scene()
        .or_else(|| document.scenes().next());
    let roots = scene.iter().flat_map(|scene| scene.nodes());
    let mut open = Vec::from_iter(roots.map(|node| (node.transform().matrix(), node)));
    for count in 0.. {
        if reader.triangles.len() > MOST_TRIANGLES || count + open.len() > MOST_NODES {
            return Err(format!(
                "it has over {MOST_TRIANGLES} triangles, or over {MOST_NODES} nodes"
            ));
        }
        let Some((matrix, node)) = open.pop() else {
            break;
        };
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            if primitive.mode() == Mode::Triangles && reader.triangles.len() <= MOST_TRIANGLES {
                reader
                    .add(&primitive, &matrix)
                    .ok_or("a mesh lacks some of its vertices")?;
            }
        }
        open.extend(node.children().map(|child| {
            (
                child.transform().matrix().map(|it| apply(&matrix, it)),
                child,
            )
        }));
    }
    Ok(reader.triangles)
}

/// As a Wavefront OBJ with a colour at each vertex. A unit is a tile, and it stands on the origin.
pub(super) fn prepare(bytes: &[u8]) -> Result<Shipped, String> {
    let triangles = triangles(bytes)?;
    let along = |axis: usize| {
        triangles
            .iter()
            .flat_map(move |it| it.corners.map(|corner| corner[axis]))
    };
    let [least, most] = [f32::min, f32::max]
        .map(|pick| [0, 1, 2].map(|axis| along(axis).reduce(pick).unwrap_or(0.0)));
    let size = [0, 1, 2].map(|axis| most[axis] - least[axis]);
    let scale = (WIDEST / size[0].max(size[2])).min(TALLEST / size[1]);
    if !scale.is_normal() || !(0..3).flat_map(along).all(f32::is_finite) {
        return Err("it has no triangles with a size".into());
    }
    let foot = [
        least[0].midpoint(most[0]),
        least[1],
        least[2].midpoint(most[2]),
    ];
    let (mut text, mut faces, mut known) = (String::new(), String::new(), HashMap::new());
    for Triangle {
        corners,
        colour: [red, green, blue],
    } in &triangles
    {
        let [a, b, c] = corners.map(|corner| {
            let [x, y, z] = [0, 1, 2].map(|axis| (corner[axis] - foot[axis]) * scale);
            let (line, next) = (
                format!("v {x:.4} {y:.4} {z:.4} {red:.3} {green:.3} {blue:.3}\n"),
                known.len() + 1,
            );
            *known.entry(line).or_insert_with_key(|line| {
                text += line;
                next
            })
        });
        let _ = writeln!(faces, "f {a} {b} {c}");
    }
    Ok(Shipped {
        bytes: (text + &faces).into_bytes(),
        extension: "obj",
        size: [0; 2],
    })
}
