#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Ludogen.Interop;
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>
    /// A job's result. It is ordinary managed data, which needs no disposing and outlives its job. Store
    /// <see cref="Bytes"/>, and read them back with no registry or plugin.
    /// </summary>
    public sealed unsafe class Pack
    {
        private readonly byte[] bytes;
        private Parts[]? stages;

        internal Pack(byte[] bytes)
        {
            this.bytes = bytes;
            var (error, about) = (Call.NoError, new LudoPack { size = (uint)sizeof(LudoPack) });
            LudoParts results = new() { size = (uint)sizeof(LudoParts) }, given = results;
            fixed (byte* stored = bytes)
            {
                Call.Must(Ludo.ludo_pack_read(stored, (ulong)bytes.Length, &about, &results, &given, &error), &error);
                (Recipe, Settings) = (Utf8.Read(about.recipe), Utf8.Read(about.settings));
                (Seed, Hash, IsComplete) = (about.seed, about.hash, about.complete != 0);
                (Parts, Given) = (Parts.Copy(results), Parts.Copy(given));
            }
        }

        /// <summary>The id of its recipe.</summary>
        public string Recipe { get; }

        /// <summary>The parameters that were not at their defaults, as lines of <c>key=value</c>.</summary>
        public string Settings { get; }

        /// <summary>Its seed.</summary>
        public ulong Seed { get; }

        /// <summary>The hash of its whole content. The command line prints it in the format <c>x16</c>.</summary>
        public ulong Hash { get; }

        /// <summary>Whether its job had finished. If not, it holds what had been certified so far.</summary>
        public bool IsComplete { get; }

        /// <summary>Its results, whatever the recipe.</summary>
        public Parts Parts { get; }

        /// <summary>The parts that its job was given.</summary>
        public Parts Given { get; }

        /// <summary>Its title, or "".</summary>
        public string Title => Parts.TextOrEmpty("title");

        /// <summary>What can be played, in the order that <see cref="Registry.Play"/> counts: each level, or else the whole.</summary>
        public IReadOnlyList<Parts> Stages
        {
            get
            {
                if (stages != null) return stages;
                var levels = Parts.Groups("levels");
                return stages = (levels.Count > 0 ? levels : new[] { Parts }).Where(stage => stage.Find("game") != null).ToArray();
            }
        }

        /// <summary>Its stored form, which is that of a <c>pack.ludo</c> file.</summary>
        public ReadOnlySpan<byte> Bytes => bytes;

        /// <summary>Checks and copies stored bytes.</summary>
        public static Pack Read(ReadOnlySpan<byte> bytes) => new(bytes.ToArray());

        /// <summary>The results, for the typed result of one recipe.</summary>
        internal Parts Of(string recipe)
        {
            if (Recipe != recipe) throw new LudogenException(Status.BadValue, $"this pack was made by `{Recipe}`, not by `{recipe}`");
            return Parts.Count > 0 || IsComplete ? Parts : throw new LudogenException(Status.OutOfOrder, "the job had certified nothing yet");
        }
    }
}
