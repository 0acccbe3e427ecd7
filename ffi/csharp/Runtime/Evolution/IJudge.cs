#nullable enable
using System;
using System.Collections.Generic;

namespace Ludogen
{
    /// <summary>The memory that a species or judge needs.</summary>
    public struct Needs
    {
        /// <summary>For a species: the genes in a genome.</summary>
        public int Genes { get; set; }

        /// <summary>The parts that it writes: their content, and up to 208 bytes more for each.</summary>
        public int PartsBytes { get; set; }

        /// <summary>The scratch of one evaluation.</summary>
        public int ScratchBytes { get; set; }

        /// <summary>The most states that a search may visit. Unless it is at least 1, <see cref="Host.Ask"/> is not lent.</summary>
        public int SearchStates { get; set; }

        /// <summary>The largest level to ask about. Zero means that of the given level, or of the parameters <c>width</c> and <c>height</c>.</summary>
        public (int Width, int Height) LevelSize { get; set; }
    }

    /// <summary>Something that scores designs: a species, or a recipe's judge or check. It keeps no state.</summary>
    public interface IJudge
    {
        /// <summary>Its reasons to turn a design down, such as "the exit cannot be reached"; up to 24.</summary>
        IReadOnlyList<string> Flaws { get; }

        /// <summary>Says what memory it needs, from the parameters and the given parts alone.</summary>
        Needs Needs(Host host);

        /// <summary>Scores the design's parts. The scratch is zeroed before the first slice, and kept until the last.</summary>
        Score Evaluate(Host host, Span<byte> scratch);
    }
}
