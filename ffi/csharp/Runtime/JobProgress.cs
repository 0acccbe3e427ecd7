#nullable enable
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>How far a job has come.</summary>
    public readonly struct JobProgress
    {
        internal JobProgress(in LudoProgress native, string phase, string activity)
        {
            (Phase, Generation, Done, Total) = (phase, (int)native.generation, (int)native.done, (int)native.total);
            (Fitness, Work) = (native.fitness, native.work);
            (Attempt, Section, Sections, Activity) = ((int)native.attempt, (int)native.section, (int)native.sections, activity);
        }

        /// <summary>What it is doing, such as "mining".</summary>
        public string Phase { get; }

        /// <summary>The generations of the present attempt.</summary>
        public int Generation { get; }

        /// <summary>How much of the phase is done.</summary>
        public int Done { get; }

        /// <summary>Out of how much.</summary>
        public int Total { get; }

        /// <summary>The best fitness in the last generation, from 0 to 1.</summary>
        public double Fitness { get; }

        /// <summary>The work done, in units of about one simulated frame. It grows with every step.</summary>
        public ulong Work { get; }

        /// <summary>The attempt in hand, from 1. It is 0 in a phase that makes no attempts.</summary>
        public int Attempt { get; }

        /// <summary>The section in hand of a long level, from 1. It is 0 if there are no sections.</summary>
        public int Section { get; }

        /// <summary>Out of how many.</summary>
        public int Sections { get; }

        /// <summary>What the attempt is doing: "evolving", "reviewing" or "checking". It is empty if there is no attempt.</summary>
        public string Activity { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{Phase} {Done}/{Total}"
            + (Section > 0 ? $", section {Section}/{Sections}" : "") + (Attempt > 0 ? $", attempt {Attempt}, {Activity}" : "") + $", work {Work}";
    }
}
