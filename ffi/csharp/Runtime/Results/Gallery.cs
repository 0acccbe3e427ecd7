#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Ludogen
{
    /// <summary>What the recipe <c>gallery</c> makes: results of another recipe, on a grid of two metrics.</summary>
    public sealed class Gallery
    {
        /// <summary>Reads a pack of that recipe.</summary>
        public Gallery(Pack pack)
        {
            Parts parts = pack.Of("gallery");
            Metrics = (parts.TextOrEmpty("axes/x"), parts.TextOrEmpty("axes/y"));
            Levels = parts.Groups("levels").Select(level => new Level(level)).ToArray();
        }

        /// <summary>The names of the metrics that run across and upwards.</summary>
        public (string X, string Y) Metrics { get; }

        /// <summary>One result for each cell that was filled.</summary>
        public IReadOnlyList<Level> Levels { get; }

        /// <summary>The result in one cell.</summary>
        public sealed class Level : Stage
        {
            internal Level(Parts parts) : base(parts)
            {
                var (cell, measures) = (parts["cell"], parts["measures"]);
                Tiles = parts.Find("rows")?.AsGrid();
                Cell = ((int)cell["x"], (int)cell["y"]);
                (Measures, Fitness) = ((measures["x"], measures["y"]), measures["fitness"]);
            }

            /// <summary>Null if its game has no tiles, as the lander has none.</summary>
            public TileGrid? Tiles { get; }

            /// <summary>Its bin on each axis.</summary>
            public (int X, int Y) Cell { get; }

            /// <summary>Its values of the two <see cref="Metrics"/>.</summary>
            public (double X, double Y) Measures { get; }

            /// <summary>Its recipe's score of it, from 0 to 1.</summary>
            public double Fitness { get; }
        }
    }
}
