//! The level species: a template for each cell of the maze (thesis §9.4.2).

use bytemuck::{Pod, Zeroable};

use super::brief::Brief;
use crate::design::overhead::{
    FAR, PlacedTemplate, Walk, closeness, graded, is_floor, is_wished, share,
};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Species, Trial};
use crate::fail;
use crate::ground::{About, Arena, Grid, PartsBuf, Random, Result, Scratch};
use crate::play::FREE;

const IN_PIECES: u8 = 0;
const CRAMPED: u8 = 1;

/// The most templates that the thesis's mutation replaces.
const MUTATIONS: u32 = 3;
/// How many pieces are tried for a place, when one must meet its neighbours.
const TRIES: usize = 24;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Gene {
    piece: PlacedTemplate,
    /// A note from the last evaluation: whether some of its floor was not part of the largest.
    is_cut_off: u8,
}

pub(super) struct LevelSpecies;

impl LevelSpecies {
    pub const ID: &'static str = "maze.level";
}

/// The sides on which a piece would meet the floor of a cell's neighbours, a bit each.
fn links(brief: &Brief<'_>, genes: &[Gene], cell: usize, piece: PlacedTemplate) -> u32 {
    let meets = |way: &usize| {
        let facing = |other: usize| brief.pieces.edge(genes[other].piece, way ^ 2);
        brief.beside(cell, *way).map_or(0, facing) & brief.pieces.edge(piece, *way) != 0
    };
    (0..4).filter(meets).map(|way| 1 << way).sum()
}

/// Replaces a cell's piece with one that is `wanted` and keeps its links, if it finds one.
fn refit(
    brief: &Brief<'_>,
    genes: &mut [Gene],
    cell: usize,
    random: &mut Random,
    wanted: impl Fn(PlacedTemplate) -> bool,
) {
    let before = links(brief, genes, cell, genes[cell].piece);
    let mut tried = (0..TRIES).map(|_| brief.pieces.any(random));
    let fits = |piece: &PlacedTemplate| {
        wanted(*piece) && links(brief, genes, cell, *piece) & before == before
    };
    if let Some(piece) = tried.find(fits) {
        genes[cell].piece = piece;
    }
}

/// Opens a way from a cell to one of its neighbours, for choice one on the largest floor.
fn join(brief: &Brief<'_>, genes: &mut [Gene], cell: usize, random: &mut Random) {
    let (first, linked) = (
        random.index(4),
        links(brief, genes, cell, genes[cell].piece),
    );
    let shut = (first..first + 4).map(|way| way % 4);
    let shut = shut.filter(|way| linked >> way & 1 == 0);
    let others = shut.filter_map(|way| Some((way, brief.beside(cell, way)?)));
    let Some((way, other)) = others.min_by_key(|(_, other)| genes[*other].is_cut_off) else {
        return refit(brief, genes, cell, random, |_| true);
    };
    let edge = |piece, way| brief.pieces.edge(piece, way);
    if edge(genes[cell].piece, way) == 0 {
        refit(brief, genes, cell, random, |piece| edge(piece, way) != 0);
    }
    let door = edge(genes[cell].piece, way);
    if edge(genes[other].piece, way ^ 2) & door == 0 {
        refit(brief, genes, other, random, |piece| {
            edge(piece, way ^ 2) & door != 0
        });
    }
}

/// Notes which cells have floor that is not on the island with this mark.
fn note(brief: &Brief<'_>, marks: &[u32], mainland: u32, genes: &mut [Gene]) {
    genes.iter_mut().for_each(|gene| gene.is_cut_off = 0);
    let (side, width) = (brief.pieces.side(), brief.site.width);
    let strays = marks.iter().enumerate();
    for (at, _) in strays.filter(|(_, mark)| **mark != FAR && **mark != mainland) {
        genes[at / width / side * brief.across + at % width / side].is_cut_off = 1;
    }
}

/// The share of the openings between cells that do not lead straight into a wall.
fn tidiness(brief: &Brief<'_>, level: Grid<'_>) -> f64 {
    let (side, mut met, mut all) = (brief.pieces.side(), 0, 0);
    let mut pair = |a: u8, b: u8| {
        met += u32::from(is_floor(a) && is_floor(b));
        all += u32::from(is_floor(a) || is_floor(b));
    };
    for (y, row) in level.rows().enumerate() {
        (side..row.len())
            .step_by(side)
            .for_each(|x| pair(row[x - 1], row[x]));
        if y > 0 && y % side == 0 {
            let above = &level.tiles()[(y - 1) * row.len()..];
            row.iter().zip(above).for_each(|(a, b)| pair(*a, *b));
        }
    }
    share(met, all)
}

/// The share of cells that have about as much floor as neither the one before nor the one above.
fn variety(brief: &Brief<'_>, level: Grid<'_>, floors: &mut [u32]) -> f64 {
    let (side, floors) = (brief.pieces.side(), &mut floors[..brief.cells()]);
    floors.fill(0);
    for (y, row) in level.rows().enumerate() {
        for (floor, tiles) in floors[y / side * brief.across..]
            .iter_mut()
            .zip(row.chunks(side))
        {
            *floor += tiles.iter().filter(|tile| is_floor(**tile)).count() as u32;
        }
    }
    let is_fresh = |cell: &usize| {
        let mut others = [0, 3]
            .into_iter()
            .filter_map(|way| brief.beside(*cell, way));
        others.all(|other| floors[other].abs_diff(floors[*cell]) as usize > side / 5)
    };
    share(
        (0..floors.len()).filter(is_fresh).count() as u32,
        floors.len() as u32,
    )
}

/// Ends the job if a level that is all drawn cannot have its exit `far` from its start. `longest`
/// is at least half of its longest walk.
fn require_far(keep: Grid<'_>, walk: &mut Walk<'_>, longest: u32, far: u32) -> Result<()> {
    let find = |end| keep.tiles().iter().position(|tile| *tile == end);
    let (start, exit) = (find(b'S'), find(b'X'));
    let reached = walk.distances(keep, start.or(exit), is_floor);
    let other = start.and(exit).or(reached.last().map(|at| *at as usize));
    let most = other.map(|at| walk.marks[at]);
    if most.unwrap_or(2 * longest) < far {
        fail!(
            NothingFound,
            "the kept level has no room for a far exit: the walk would be {} steps, and `far` asks \
             for {far}; redraw it, or lower `far`",
            most.unwrap_or(longest)
        );
    }
    Ok(())
}

impl Judge for LevelSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 2,
            help: "A maze's walls and scenery, tiled from templates.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        &[
            "the templates do not join into one floor",
            "no walk across the floor is as long as `far` asks",
        ]
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let brief = Brief::checked(context)?;
        let area = brief.site.area();
        Ok(Sizes {
            genome_bytes: brief.cells() * size_of::<Gene>(),
            parts_bytes: PartsBuf::OVERHEAD + area,
            scratch_words: Scratch::words_for::<()>(Arena::words_of(|a| Walk::layout(a, area))),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, brief) = (&trial.context, Brief::read(&trial.context));
        let (site, level) = (brief.site, brief.site.level(&context.design)?);
        let mut walk = Walk::layout(&mut Arena::new(trial.scratch.resume(|| ()).1), site.area());
        trial.budget.charge(2 * site.pass());
        site.require_one_floor(&mut walk)?;

        let islands = walk.islands(level, is_floor);
        let floor = share(islands.tiles, site.area() as u32);
        let target = f64::from(context.params.count("floor")) / 100.0;
        let solid_ratio = closeness(floor, target);
        let published = 0.2 * solid_ratio + 0.8 * share(islands.largest, islands.tiles.max(1));
        if site.is_paper {
            return Ok(Outcome::Scored(Score::sound(published)));
        }
        if let Some(genome) = &mut trial.genome {
            note(
                &brief,
                walk.marks,
                islands.mainland,
                bytemuck::cast_slice_mut(genome),
            );
        }
        let first = walk.marks.iter().position(|mark| *mark != FAR);
        let Some(first) = first.filter(|_| islands.count == 1) else {
            return Ok(graded(0.4 * published, Some(IN_PIECES)));
        };

        // The tile furthest from any other is about one end of the longest walk.
        let mut furthest = |from| {
            walk.distances(level, [from], is_floor)
                .last()
                .map(|at| *at as usize)
        };
        let end = furthest(first).and_then(furthest).unwrap_or(first);
        let (longest, far) = (walk.marks[end], brief.far(context));
        let is_drawn = site.keep.is_some_and(|keep| !keep.tiles().contains(&FREE));
        if let Some(keep) = site.keep.filter(|_| is_drawn) {
            require_far(keep, &mut walk, longest, far)?;
        }
        let winding = share(
            longest,
            (2 * far).max(2 * (site.width + site.height) as u32),
        );
        let merit = 0.4 * published
            + 0.25 * winding
            + 0.2 * tidiness(&brief, level)
            + 0.15 * variety(&brief, level, walk.queue);
        // The rest is taste, which gives way to the user's own wish.
        let merit = match is_wished(context.params, "floor") {
            true => 0.2 * merit + 0.8 * (1.0 - (floor - target).abs()),
            false => merit,
        };
        Ok(graded(
            merit,
            (longest < far && !is_drawn).then_some(CRAMPED),
        ))
    }
}

impl Species for LevelSpecies {
    fn generate(
        &self,
        context: &Context<'_>,
        _index: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let pieces = Brief::read(context).pieces;
        for gene in bytemuck::cast_slice_mut::<_, Gene>(genome) {
            gene.piece = pieces.any(random);
        }
        Ok(())
    }

    fn cross(
        &self,
        _context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let cut = random.index(genome.len() / size_of::<Gene>()) * size_of::<Gene>();
        genome[cut..].copy_from_slice(&other[cut..]);
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let (brief, genes) = (
            Brief::read(context),
            bytemuck::cast_slice_mut::<_, Gene>(genome),
        );
        let is_broken = genes.iter().any(|gene| gene.is_cut_off != 0);
        if is_broken && random.percent(80) {
            for cell in 0..genes.len() {
                if genes[cell].is_cut_off != 0 && random.percent(40) {
                    join(&brief, genes, cell, random);
                }
            }
            return Ok(());
        }
        let mut changed = [usize::MAX; MUTATIONS as usize];
        for turn in 0..=random.below(MUTATIONS) as usize {
            let cell = random.index(genes.len());
            if changed.contains(&cell) {
                continue;
            } else if brief.site.is_paper || random.percent(50) {
                genes[cell].piece = brief.pieces.any(random);
            } else {
                refit(&brief, genes, cell, random, |_| true);
            }
            changed[turn] = cell;
        }
        Ok(())
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let Brief {
            site,
            pieces,
            across,
            ..
        } = Brief::read(context);
        site.write_level(out, |tiles| {
            for (cell, gene) in bytemuck::cast_slice::<_, Gene>(genome).iter().enumerate() {
                let corner = (cell % across * pieces.side(), cell / across * pieces.side());
                pieces.stamp(gene.piece, corner, tiles, site.width);
            }
        })
    }

    /// Takes the nearest piece for each cell of the given level.
    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let Brief {
            site,
            pieces,
            across,
            ..
        } = Brief::read(context);
        let (level, side) = (site.level(&context.design)?, pieces.side());
        for (cell, gene) in bytemuck::cast_slice_mut::<_, Gene>(genome)
            .iter_mut()
            .enumerate()
        {
            let (left, top) = (cell % across * side, cell / across * side);
            let unlike = |piece: &PlacedTemplate| {
                let rows = level.rows().skip(top).take(side).enumerate();
                let tiles = rows.flat_map(|(y, row)| {
                    let row = row[left..].iter().take(side).enumerate();
                    row.filter(move |(x, tile)| pieces.tile(*piece, *x, y) != **tile)
                });
                tiles.count()
            };
            gene.piece = pieces.all().min_by_key(unlike).unwrap_or_default();
        }
        Ok(())
    }
}
