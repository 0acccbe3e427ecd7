//! A plain search of `tests/games/sokoban.c`, which shares nothing with it or with the solver.

use std::collections::{BTreeSet, HashSet, VecDeque};

/// The moves of a walled level's shortest win, and the pushes of the first such that is found when
/// left, right, up and down are tried in that order.
pub fn shortest_win(rows: &str) -> Option<(usize, usize)> {
    let (tiles, down) = (rows.as_bytes(), rows.find('\n')? as isize + 1);
    let boxes: BTreeSet<_> = rows.match_indices('$').map(|(at, _)| at).collect();
    let start = (rows.find('S')?, boxes);
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(start, 0, 0)]));
    while let Some(((player, boxes), moves, pushes)) = queue.pop_front() {
        if boxes.iter().all(|at| tiles[*at] == b'o') {
            return Some((moves, pushes));
        }
        for way in [-1, 1, -down, down] {
            let floor = |from: usize| {
                let to = from.checked_add_signed(way)?;
                (!b"#\n".contains(tiles.get(to)?)).then_some(to)
            };
            let Some(to) = floor(player) else { continue };
            let mut boxes = boxes.clone();
            let is_push = boxes.remove(&to);
            let is_free = !is_push || floor(to).is_some_and(|beyond| boxes.insert(beyond));
            if is_free && seen.insert((to, boxes.clone())) {
                queue.push_back(((to, boxes), moves + 1, pushes + usize::from(is_push)));
            }
        }
    }
    None
}
