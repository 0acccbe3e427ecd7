#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Ludogen
{
    /// <summary>What the recipe <c>puzzle</c> makes.</summary>
    public sealed class Puzzle
    {
        /// <summary>Reads a pack of that recipe.</summary>
        public Puzzle(Pack pack)
        {
            Levels = pack.Of("puzzle").Groups("levels").Select(level => new PuzzleLevel(level)).ToArray();
            Catalogue = pack.Parts.Groups("catalogue").Select(mechanic => new MinedMechanic(mechanic)).ToArray();
        }

        /// <summary>The levels, world by world.</summary>
        public IReadOnlyList<PuzzleLevel> Levels { get; }

        /// <summary>The mechanics that were mined, from the best.</summary>
        public IReadOnlyList<MinedMechanic> Catalogue { get; }
    }

    /// <summary>A level of a puzzle.</summary>
    public sealed class PuzzleLevel : Stage
    {
        internal PuzzleLevel(Parts parts) : base(parts) => Tiles = parts["rows"].AsGrid();

        /// <summary>In the platformer: <c>.</c> empty, <c>#</c> solid, <c>^</c> a spike, <c>S</c> the start and <c>X</c> the exit.</summary>
        public TileGrid Tiles { get; }

        /// <summary>Its world, from 1.</summary>
        public int World => (int)Parts["_"]["world"];

        /// <summary>The mechanic that it needs, as <c>field:modifier[:operand]</c>; or "none".</summary>
        public string Mechanic => Parts.Find("mechanic")?.AsText() ?? "none";

        /// <summary>A player's name for the mechanic, or "".</summary>
        public string MechanicName => Parts.TextOrEmpty("name");

        /// <summary>The distance that the proof travels.</summary>
        public double PathPixels => Parts["metrics"]["path_px"];

        /// <summary>How often the proof toggles the mechanic.</summary>
        public int Toggles => (int)Parts["metrics"]["toggles"];

        /// <summary>How many durations of the proof's most delicate input still win, up to 5.</summary>
        public int SlackFrames => (int)Parts["metrics"]["slack_frames"];

        /// <summary>How often a simulated player fails it, from 0 to 1. Null unless <c>difficulty</c> was set.</summary>
        public double? Difficulty => Metric("difficulty");

        /// <summary>The length of its shortest win. Null unless <c>moves</c> was set.</summary>
        public int? Moves => (int?)Metric("moves");

        /// <summary>The score of its proof. Null unless <c>score</c> or <c>score_by</c> was set.</summary>
        public int? Score => (int?)Metric("score");

        private double? Metric(string name) => Parts["metrics"].AsNumbers().TryGetValue(name, out double value) ? value : null;
    }
}
