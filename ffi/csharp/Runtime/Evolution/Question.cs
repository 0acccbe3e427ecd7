#nullable enable
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>A way to learn about a level.</summary>
    public enum AskMethod : uint
    {
        /// <summary>Search for the fewest actions, at a person's pace.</summary>
        CoarseSearch = Ludo.LUDO_SEARCH_COARSE,
        /// <summary>Search frame by frame.</summary>
        ExactSearch = Ludo.LUDO_SEARCH_EXACT,
        /// <summary>Search for any way to win, by the game's hint.</summary>
        BestFirstSearch = Ludo.LUDO_SEARCH_BEST_FIRST,
        /// <summary>Play one of the design's tables of inputs.</summary>
        Replay = Ludo.LUDO_REPLAY,
        /// <summary>Play at random.</summary>
        Playout = Ludo.LUDO_PLAYOUT,
        /// <summary>Search for the fewest actions as level design does: by novelty, unless the game is discrete.</summary>
        FewestSearch = Ludo.LUDO_SEARCH_FEWEST,
        /// <summary>Look ever harder for any win, as level design does before it says that something is needed.</summary>
        ThoroughSearch = Ludo.LUDO_SEARCH_THOROUGH,
        /// <summary>Search on after a win, so that every tile that was found within reach counts as touched.</summary>
        ReachSearch = Ludo.LUDO_SEARCH_REACH,
        /// <summary>Search for traps, whose tiles count as touched. There is a verdict only if none is found.</summary>
        TrapSearch = Ludo.LUDO_SEARCH_TRAPS,
    }

    /// <summary>A question for <see cref="Host.Ask"/>.</summary>
    public struct Question
    {
        /// <summary>How to find out.</summary>
        public AskMethod Method { get; set; }

        /// <summary>The player does without the mechanic.</summary>
        public bool WithoutMechanic { get; set; }

        /// <summary>The buttons that a search or playout does without.</summary>
        public uint BannedButtons { get; set; }

        /// <summary>The frames between the choices of a coarse search or a playout. 0 means 6, or from <see cref="AskMethod.FewestSearch"/> on, the job's or the game's own.</summary>
        public uint ReactionFrames { get; set; }

        /// <summary>The frames after which a playout stops. 0 means 3000.</summary>
        public uint MaxFrames { get; set; }

        /// <summary>The table that a replay reads, which is <c>inputs</c> unless set. For a search in a check, where to write the proof.</summary>
        public string? Inputs { get; set; }

        /// <summary>From <see cref="AskMethod.FewestSearch"/> on: 1, 2, 4, 8, 16 or 32. Halving it halves the search's cells. 0 means the job's or the game's own.</summary>
        public uint MergePixels { get; set; }
    }

    /// <summary>What <see cref="Host.Ask"/> found.</summary>
    public readonly struct Answer
    {
        private readonly uint code;

        internal Answer(uint code, in LudoQuery query)
        {
            (this.code, Actions, Frames, States) = (code, (int)query.actions, (int)query.frames, (int)query.states);
            (CellPixels, HoldFrames, Traps) = (query.cell_px, (int)query.hold_frames, (int)query.traps);
        }

        /// <summary>The slice is spent, and there is no answer yet.</summary>
        public bool IsPending => code == Ludo.LUDO_PENDING;

        /// <summary>A search found a way to win, or a play won.</summary>
        public bool Wins => code == Ludo.LUDO_SOLVABLE || code == Ludo.LUDO_WON;

        /// <summary>A search's verdict, or null.</summary>
        public Verdict? Verdict => code >= Ludo.LUDO_SOLVABLE && code <= Ludo.LUDO_UNKNOWN ? (Verdict?)code : null;

        /// <summary>How a replay or playout ended, or null.</summary>
        public Outcome? Outcome => code <= Ludo.LUDO_LOST ? (Outcome?)code : null;

        /// <summary>The inputs that were played, or that are in the proof.</summary>
        public int Actions { get; }

        /// <summary>How many frames they last.</summary>
        public int Frames { get; }

        /// <summary>The states that a search visited.</summary>
        public int States { get; }

        /// <summary>
        /// From <see cref="AskMethod.FewestSearch"/> on, how fine a search that found nothing, or a reach, was: positions
        /// this far apart were not always told apart. A tile is 16. Otherwise, and for an exact search, 0.
        /// </summary>
        public float CellPixels { get; }

        /// <summary>With it, the frames for which each input was held.</summary>
        public int HoldFrames { get; }

        /// <summary>How many traps were found.</summary>
        public int Traps { get; }
    }
}
