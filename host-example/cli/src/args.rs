//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use ludogen_core::job::Job;

use crate::ends::TileCorners;
use crate::level_file::Editor;
use crate::survey::Seeds;

/// Checks, repairs and generates levels for your game, and proves each result by playing it.
#[derive(Parser)]
#[command(version, after_help = "Start with: ludogen generate puzzle --out demo")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten, next_help_heading = "Options of every command")]
    pub global: Global,
}

#[derive(Args)]
pub(crate) struct Global {
    /// Print one JSON document on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// Load a plugin, which is native code that you trust; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub plugin: Vec<PathBuf>,
    /// Worker threads, which change the speed but never the result [default: all cores]
    #[arg(long, global = true, value_name = "N",
        value_parser = RangedU64ValueParser::<usize>::new().range(1..=Job::MAX_SLOTS as u64))]
    pub threads: Option<usize>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Generate levels, a world or a small game
    Generate(Generate),
    /// Generate many results to choose from, on a grid of two metrics
    Gallery(GalleryArgs),
    /// Say whether a level can be won, without a mechanic and with it
    Solve(SolveArgs),
    /// Check levels for a win, soft locks and unused pieces, and say what they need and how hard
    /// they are
    Check(CheckArgs),
    /// Find a small edit that makes a level winnable, with no soft lock
    Repair(RepairArgs),
    /// Invent mechanics that make unwinnable levels winnable
    Mine(MineArgs),
    /// Play a list of inputs on a level, and say where the player goes
    Replay(ReplayArgs),
    /// Write the game file that plays most like recordings of your own game
    Fit(FitArgs),
    /// Check every claim of a pack again, or a player's own inputs
    Verify(Verify),
    /// Print a pack as `generate` did, or the levels of a level file
    Show {
        #[command(flatten)]
        source: SourceArgs,
        #[command(flatten)]
        out: OutArgs,
    },
    /// Finish a run that Ctrl-C stopped
    Resume {
        /// The file that the run left
        checkpoint: PathBuf,
        #[command(flatten)]
        out: OutArgs,
    },
    /// Play a pack in a window
    Play(PlayArgs),
    /// Sum up the logs that `play --study` wrote, by mechanic and by preset
    Study(Study),
    /// Run a recipe on many seeds, and report how often it succeeds and how its results vary
    Survey(SurveyArgs),
    /// Write levels for an editor, an engine or a script, or into a copy of your own map
    Export(Export),
    /// Print a level file as Ludogen reads it, or propose a mapping for it
    Import(Import),
    /// List the recipes, species, games and modifiers, or describe one
    List {
        /// A recipe, for its parameters; a game, for its fields; a species or a modifier
        name: Option<String>,
    },
    /// Test a plugin by running it, in a process of its own
    CheckPlugin(CheckPlugin),
}

#[derive(Args)]
pub(crate) struct CheckPlugin {
    /// The shared library; --plugin loads any that it builds on
    pub file: PathBuf,
    /// Call it a hang if the checks take longer than this
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    pub seconds: u32,
    /// Be the process that runs the checks
    #[arg(long, hide = true)]
    pub child: bool,
}

#[derive(Args)]
pub(crate) struct Generate {
    /// What to make; `ludogen list` names the recipes
    pub recipe: String,
    /// The same seed and parameters give the same result [default: chosen and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub drawn: DrawingArgs,
    #[command(flatten)]
    pub out: OutArgs,
    #[command(flatten)]
    pub theme: crate::theme::ThemeOptions,
}

#[derive(Args)]
pub(crate) struct GalleryArgs {
    /// What to make; `ludogen list` names the recipes, and `ludogen list gallery` the limits
    #[arg(required_unless_present = "merge")]
    pub recipe: Option<String>,
    /// The metric that runs across [default: `actions`, or the recipe's first]
    #[arg(short, long, value_name = "METRIC")]
    pub x: Option<String>,
    /// The metric that runs upwards [default: `path_px`, or the share of walls]
    #[arg(short, long, value_name = "METRIC")]
    pub y: Option<String>,
    /// Make nothing, and join galleries that were made with other seeds
    #[arg(long, value_name = "PACK", num_args = 1..,
        conflicts_with_all = ["recipe", "x", "y", "seed", "set", "config", "game", "keep", "like", "rooms", "from", "templates"])]
    pub merge: Vec<PathBuf>,
    /// The same seed and parameters give the same result [default: chosen and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub drawn: DrawingArgs,
    #[command(flatten)]
    pub out: OutArgs,
}

#[derive(Args)]
pub(crate) struct SolveArgs {
    /// A text file with one row of tiles on each line, or a Tiled or LDtk file
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,
    /// FIELD:MODIFIER or FIELD:MODIFIER:OPERAND, such as gravity_y:negate or jump_speed:add:100
    #[arg(long)]
    pub mechanic: Option<String>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub editor: Editor,
}

#[derive(Args)]
pub(crate) struct CheckArgs {
    /// Text, Tiled or LDtk files, or folders of them
    #[arg(value_name = "LEVEL", required = true)]
    pub files: Vec<PathBuf>,
    /// A mechanic that the player has, as for `solve`
    #[arg(long)]
    pub mechanic: Option<String>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub editor: Editor,
    /// Check again whenever a file is saved, until Ctrl-C
    #[arg(long)]
    pub watch: bool,
    /// Write index.html and a marked picture of each level here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace those files, if they are there already
    #[arg(long, requires = "out")]
    pub force: bool,
}

#[derive(Args)]
pub(crate) struct RepairArgs {
    /// A text, Tiled or LDtk file, which is left as it is
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,
    /// A mechanic that the player has, as for `solve`
    #[arg(long)]
    pub mechanic: Option<String>,
    /// Leave alone each tile that is not `?` in this level file; `--set locked=` names others
    #[arg(long, value_name = "LEVEL")]
    pub keep: Option<PathBuf>,
    /// Another seed may find another repair [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub editor: Editor,
    #[command(flatten)]
    pub out: OutArgs,
}

/// A pack, or level files that stand for one.
#[derive(Args)]
pub(crate) struct SourceArgs {
    /// A pack.ludo file or the directory that holds one; or a level file, or a folder of them
    #[arg(value_name = "PACK|LEVEL")]
    pub path: PathBuf,
    /// The game of a level file [default: the one that it was exported from, or the platformer]
    #[arg(long, value_name = "ID|FILE.toml")]
    pub game: Option<PathBuf>,
    #[command(flatten)]
    pub editor: Editor,
}

#[derive(Args)]
pub(crate) struct ReplayArgs {
    /// A text file with one row of tiles on each line, or a Tiled or LDtk file
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,
    /// A JSON list of {"hold", "toggle", "frames"}
    #[arg(long, value_name = "FILE")]
    pub inputs: PathBuf,
    /// The mechanic that the inputs toggle, as for `solve`
    #[arg(long)]
    pub mechanic: Option<String>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub editor: Editor,
    /// Write replay.png here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace a picture that is in that directory already
    #[arg(long, requires = "out")]
    pub force: bool,
}

#[derive(Args)]
pub(crate) struct FitArgs {
    /// The level that was played: a text, Tiled or LDtk file
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,
    /// A row for each frame, with x and y in pixels, and 0 or 1 under each button
    #[arg(value_name = "RECORDING.csv", required = true)]
    pub recordings: Vec<PathBuf>,
    /// Where to write the game file; --game gives a first guess
    #[arg(long, value_name = "GAME.toml")]
    pub write: PathBuf,
    /// The same seed and parameters give the same result [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub editor: Editor,
    /// Write the picture here, as fit.png [default: GAME-fit.png, beside the game file]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace the game file and the picture, if they are there already
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(crate) struct MineArgs {
    /// Level files to try mechanics on [default: the game's own challenges]
    #[arg(value_name = "LEVEL")]
    pub levels: Vec<PathBuf>,
    /// The same seed and parameters give the same result [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub editor: Editor,
    #[command(flatten)]
    pub out: OutArgs,
}

#[derive(Args)]
pub(crate) struct PlayArgs {
    /// A pack.ludo file, or the directory that holds one; several play one after another
    #[arg(value_name = "PACK", required = true)]
    pub packs: Vec<PathBuf>,
    /// Begin at this level, counting from 1 as `show` does
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "study")]
    pub level: usize,
    /// If the player agrees, shuffle the levels, and add their inputs and ratings to this file
    #[arg(long, value_name = "LOG")]
    pub study: Option<PathBuf>,
    /// Watch the attempts in a study's log
    #[arg(long, value_name = "LOG", conflicts_with_all = ["study", "level"])]
    pub replay: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Study {
    /// Files that `play --study` wrote, one for each player
    #[arg(value_name = "LOG", required = true)]
    pub logs: Vec<PathBuf>,
    /// Replay every attempt on these packs, and check that it ends as logged
    #[arg(long, value_name = "PACK", num_args = 1..)]
    pub check: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct SurveyArgs {
    /// What to make; `ludogen list` names the recipes
    #[arg(required_unless_present = "merge", requires = "seeds")]
    pub recipe: Option<String>,
    /// The first and last seeds, both included
    #[arg(long, value_name = "A..B")]
    pub seeds: Option<Seeds>,
    /// Run nothing, and join what `survey --json` printed for other seeds
    #[arg(long, value_name = "FILE", num_args = 1..,
        conflicts_with_all = ["recipe", "seeds", "set", "config", "game", "keep", "like", "rooms", "from", "templates"])]
    pub merge: Vec<PathBuf>,
    /// The metric to plot across [default: the one that varies most]
    #[arg(short, long, value_name = "METRIC")]
    pub x: Option<String>,
    /// The metric to plot upwards [default: the next]
    #[arg(short, long, value_name = "METRIC")]
    pub y: Option<String>,
    #[command(flatten)]
    pub parameters: Parameters,
    #[command(flatten)]
    pub drawn: DrawingArgs,
    /// Write survey.json and range.svg here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace a survey that is in that directory already
    #[arg(long, requires = "out")]
    pub force: bool,
}

#[derive(Args)]
pub(crate) struct Export {
    #[command(flatten)]
    pub source: SourceArgs,
    /// What to write
    #[arg(long, required_unless_present = "into", conflicts_with = "into")]
    pub format: Option<Format>,
    /// Write a copy of this Tiled, LDtk or text file, with only the cells that differ changed
    #[arg(long, value_name = "MAP")]
    pub into: Option<PathBuf>,
    /// Where to write it
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Replace files of the same names
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    /// Each level's rows, any game file, and what `show` prints
    Text,
    /// What `show --json` prints
    Json,
    /// A picture of each level, with its proof
    Png,
    /// A .tmx map for each level, and a tileset
    Tiled,
    /// One .ldtk project, and a tileset
    Ldtk,
    /// A 3D model of each level
    Gltf,
    /// The mechanics, as C and C# source
    Code,
}

#[derive(Args)]
pub(crate) struct Import {
    /// A Tiled, LDtk or text file; with --write, a folder too
    pub file: PathBuf,
    /// Write a mapping for it here, made of guesses, to edit and give to --mapping
    #[arg(long, value_name = "FILE.toml", conflicts_with = "mapping")]
    pub write: Option<PathBuf>,
    /// Replace that file, if it is there already
    #[arg(long, requires = "write")]
    pub force: bool,
    /// Whose tiles to read it as [default: the one that it was exported from, or the platformer]
    #[arg(long, value_name = "ID|FILE.toml")]
    pub game: Option<PathBuf>,
    #[command(flatten)]
    pub editor: Editor,
}

#[derive(Args)]
pub(crate) struct DrawingArgs {
    /// Keep the tiles drawn in this level file, and generate those marked `?`
    #[arg(long, value_name = "LEVEL")]
    pub keep: Option<PathBuf>,
    /// Generate this rectangle of it too, except for its start and exit; may be repeated
    #[arg(long, value_name = "X,Y..X,Y", requires = "keep")]
    pub free: Vec<TileCorners>,
    /// Generate in the style of this level, or of all those of a folder or a project. May be
    /// repeated
    #[arg(long, value_name = "LEVEL")]
    pub like: Vec<PathBuf>,
    /// Build a world from this room, or from all those of a folder or a project. May be repeated
    #[arg(long, value_name = "LEVEL")]
    pub rooms: Vec<PathBuf>,
    /// Make variations of this level file, or of a pack's level; `--set distance=` says how far
    #[arg(long, value_name = "LEVEL|PACK")]
    pub from: Option<PathBuf>,
    /// Build from the room templates drawn in this file, one below another, instead of the recipe's
    /// own
    #[arg(long, value_name = "FILE")]
    pub templates: Option<PathBuf>,
    #[command(flatten)]
    pub editor: Editor,
}

#[derive(Args)]
pub(crate) struct Verify {
    /// A pack.ludo file, or the directory that holds one
    pub pack: PathBuf,
    /// Play this JSON list of {"hold", "toggle", "frames"}, and check that it wins
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// The level that the inputs are for, counting from 1 as `show` does
    #[arg(long, value_name = "N", requires = "inputs", default_value_t = 1)]
    pub level: usize,
}

#[derive(Args, Default)]
pub(crate) struct Parameters {
    /// The game to play: one that `ludogen list` names, or a game file
    #[arg(long, value_name = "ID|FILE.toml")]
    pub game: Option<PathBuf>,
    /// Set a parameter; `ludogen list RECIPE` names them; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Read parameters from a file; --set wins over it
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct OutArgs {
    /// Write pack.ludo, a picture of each level and index.html here
    #[arg(long = "out", id = "out", value_name = "DIR")]
    pub dir: Option<PathBuf>,
    /// Replace a run that is in that directory already
    #[arg(long, requires = "out")]
    pub force: bool,
}
