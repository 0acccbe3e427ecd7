#nullable enable
using System;
using System.Collections.Generic;

namespace Ludogen
{
    /// <summary>What the recipe <c>check</c> finds in a level. Places are columns and rows.</summary>
    public sealed class Findings
    {
        /// <summary>Reads a pack of that recipe.</summary>
        public Findings(Pack pack) : this(pack.Of("check")) { }

        internal Findings(Parts parts)
        {
            var search = new Solution.Search(parts);
            (Verdict, Inputs, Reach) = (search.Verdict, search.Inputs, parts["reach"].AsGrid());
            (SoftLocks, Unused) = (Places(parts, "traps"), Places(parts, "unused"));
            Needs = parts.TextOrEmpty("needs").Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries);
            if (parts.Find("_")?.AsNumbers().TryGetValue("difficulty", out double share) == true) Difficulty = share;
        }

        /// <summary>Whether it can be won.</summary>
        public Verdict Verdict { get; }

        /// <summary>The inputs that win, if any do.</summary>
        public IReadOnlyList<ProofInput> Inputs { get; }

        /// <summary><c>+</c> where the player can be, and <c>.</c> elsewhere.</summary>
        public TileGrid Reach { get; }

        /// <summary>Where the player can come to rest, and then neither win nor die.</summary>
        public IReadOnlyList<(int X, int Y)> SoftLocks { get; }

        /// <summary>The pickups that are out of reach, and the pieces that no good route uses.</summary>
        public IReadOnlyList<(int X, int Y)> Unused { get; }

        /// <summary>The buttons and kinds of tile without which no win is found.</summary>
        public IReadOnlyList<string> Needs { get; }

        /// <summary>How often a simulated player fails, from 0 to 1, or null if there is no win.</summary>
        public double? Difficulty { get; }

        internal static IReadOnlyList<(int X, int Y)> Places(Parts parts, string name) =>
            parts.Find(name) is Part table ? table.Rows(row => ((int)table[row, "x"], (int)table[row, "y"])) : Array.Empty<(int, int)>();
    }
}
