#nullable enable
using System.Collections.Generic;

namespace Ludogen
{
    /// <summary>What the recipe <c>repair</c> makes.</summary>
    public sealed class Repair : Stage
    {
        /// <summary>Reads a pack of that recipe.</summary>
        public Repair(Pack pack) : base(pack.Of("repair"))
        {
            (Tiles, Changes, Before) = (Parts["rows"].AsGrid(), Findings.Places(Parts, "changes"), new Findings(Parts.Group("before")));
        }

        /// <summary>The repaired level.</summary>
        public TileGrid Tiles { get; }

        /// <summary>The column and row of each tile that changed.</summary>
        public IReadOnlyList<(int X, int Y)> Changes { get; }

        /// <summary>The verdict, reach and soft locks of the level as it was given.</summary>
        public Findings Before { get; }
    }
}
