//! A dream, from the graph of all its states.

use std::collections::HashMap;

use ludogen_core::ground::Stream;
use ludogen_core::play::Status;

use super::{Loaded, Measures};

/// The nodes that stand for every win and every loss, and the start.
const WON: usize = 0;
const LOST: usize = 1;
const START: usize = 2;
/// The games that a player who blunders plays, and the percentage of its moves that are blunders.
const GAMES: u64 = 2000;
const BLUNDERS: u32 = 10;

/// Where each of the game's holds leads from each state.
fn graph(dream: &Loaded<'_>) -> Vec<Vec<usize>> {
    let (mut states, mut edges) = (vec![dream.start(); START + 1], vec![Vec::new(); START]);
    let mut known = HashMap::from([(dream.start(), START)]);
    while let Some(state) = states.get(edges.len()).cloned() {
        let next = dream.game.info().holds.iter().map(|buttons| {
            let mut next = state.clone();
            match dream.hold(&mut next, *buttons, 1) {
                Status::Won => WON,
                Status::Lost => LOST,
                Status::Playing => *known.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() - 1
                }),
            }
        });
        edges.push(next.collect());
    }
    edges
}

/// The fewest turns to a win from each state, if it can be won.
fn turns_left(edges: &[Vec<usize>]) -> Vec<Option<u32>> {
    let mut sources = vec![Vec::new(); edges.len()];
    for (from, nexts) in edges.iter().enumerate() {
        nexts.iter().for_each(|to| sources[*to].push(from));
    }
    let (mut left, mut queue) = (
        vec![None; edges.len()],
        std::collections::VecDeque::from([(WON, 0)]),
    );
    while let Some((node, turns)) = queue.pop_front() {
        if left[node].is_none() {
            left[node] = Some(turns);
            queue.extend(sources[node].iter().map(|from| (*from, turns + 1)));
        }
    }
    left
}

pub(super) fn measure(dream: &Loaded<'_>) -> Measures {
    let edges = graph(dream);
    let left = turns_left(&edges);
    let best = |node: usize| {
        let nexts = edges[node].iter().copied();
        nexts
            .filter(|next| left[*next].is_some())
            .min_by_key(|next| left[*next])
    };
    let way = std::iter::successors(Some(START), |node| best(*node));
    let is_trap = |next: &usize| *next != LOST && left[*next].is_none();
    let traps = way.filter(|node| edges[*node].iter().any(is_trap)).count();
    // A blunder is any move that does not lose at once.
    let loses = |game: &u64| {
        let mut random = Stream::new(*game).random();
        let way = std::iter::successors(Some(START), |node| {
            let safe: Vec<_> = edges[*node]
                .iter()
                .copied()
                .filter(|next| *next != LOST)
                .collect();
            let planned = best(*node)?;
            Some(if random.percent(BLUNDERS) {
                *random.pick(&safe)?
            } else {
                planned
            })
        });
        way.last() != Some(WON)
    };
    let lost = (0..GAMES).filter(loses).count() as f64 / GAMES as f64;
    vec![
        (
            "turns of the shortest win at which a safe-looking move loses the level",
            traps as f64,
        ),
        ("share of games lost to one careless move in ten", lost),
    ]
}
