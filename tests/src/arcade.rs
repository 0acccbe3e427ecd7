//! Telling arcade rulesets apart.

use ludogen_core::ground::Parts;

const COLOURS: [(&str, u8); 3] = [("red", b'r'), ("green", b'g'), ("blue", b'b')];
const PLAYER: usize = 3;
const WALL: usize = 4;
const RENAMINGS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// The colour of each rule by which the player scores, with its effects on the player and the dot.
pub fn scoring_rules(parts: Parts<'_>) -> Vec<(&'static str, [u8; 2])> {
    let rows = parts.get("collisions").into_iter().flat_map(|it| it.rows());
    let rule = |row: Vec<f64>| {
        let side = (0..2).find(|side| row[*side] == f64::from(1 << PLAYER) && row[4] > 0.0)?;
        let (colour, _) = COLOURS.get((row[1 - side] as u8).trailing_zeros() as usize)?;
        Some((*colour, [row[2 + side] as u8, row[3 - side] as u8]))
    };
    rows.map(Iterator::collect).filter_map(rule).collect()
}

/// Every effect that scoring has in a game, on the player or on a dot.
pub fn scoring_effects(parts: Parts<'_>) -> Vec<&'static str> {
    let effects = scoring_rules(parts).into_iter().flat_map(|rule| rule.1);
    let bits = effects.fold(0, |bits, effect| bits | effect);
    let names = (0..).zip(["vanish", "teleport", "change", "hide"]);
    names
        .filter(|it| bits >> it.0 & 1 == 1)
        .map(|it| it.1)
        .collect()
}

/// A ruleset in a form that is the same however its colours are named and its rules are ordered. It
/// has no limits, and no rule that has no effect or whose colour is not in the level.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Canon {
    /// Each rule's two parties with their effects, and its score.
    pub collisions: Vec<([(usize, i32); 2], i32)>,
    /// The motion of each colour that a rule names.
    pub motions: [Option<i32>; 3],
}

impl Canon {
    /// That of an arcade game's parts, or none for any other.
    pub fn of(parts: Parts<'_>) -> Option<Self> {
        let (tiles, limits) = (parts.get("rows")?.data, parts.get("ruleset")?);
        let is_there = |party: usize| COLOURS.get(party).is_none_or(|it| tiles.contains(&it.1));
        let mut live = Vec::new();
        for row in parts.get("collisions")?.rows() {
            let row: Vec<_> = row.map(|cell| cell as i32).collect();
            let sides = [0, 1].map(|side| match row[side].trailing_zeros() as usize {
                WALL => (WALL, 0),
                party => (party, row[2 + side]),
            });
            let acts = row[4] != 0 || sides.iter().any(|side| side.1 != 0);
            if acts && sides.iter().all(|side| is_there(side.0)) {
                live.push((sides, row[4]));
            }
        }
        let renamed = |names: [usize; 3]| {
            let mut canon = Self {
                collisions: live.clone(),
                motions: [None; 3],
            };
            for (sides, _) in &mut canon.collisions {
                for (party, _) in sides.iter_mut().filter(|side| side.0 < COLOURS.len()) {
                    canon.motions[names[*party]] =
                        limits.cell(0, COLOURS[*party].0).map(|it| it as i32);
                    *party = names[*party];
                }
                sides.sort_unstable();
            }
            canon.collisions.sort_unstable();
            canon
        };
        RENAMINGS.into_iter().map(renamed).min()
    }
}
