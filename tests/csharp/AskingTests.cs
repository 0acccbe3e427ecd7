using System;
using System.Collections.Generic;
using System.Linq;
using Ludogen.Example;

namespace Ludogen.Tests
{
    /// <summary>Level design's own searches, on a game whose timers say nothing of how they merge.</summary>
    internal static class AskingTests
    {
        private const uint Jump = 4;

        private static readonly string[] Steps =
        {
            "################",
            "#..............#",
            "#............X.#",
            "#.........######",
            "#.........######",
            "#....###..######",
            "#S...###..######",
            "################",
        };

        private static readonly string[] Well =
        {
            "##########",
            "#........#",
            "#X.S.....#",
            "######..##",
            "######..##",
            "######..##",
            "######..##",
            "######..##",
            "##########",
        };

        public static void NoveltyWinsInFewerStatesThanTheCoarseSearch()
        {
            var coarse = Ask(Steps, new Question { Method = AskMethod.CoarseSearch }).Answer;
            var novel = Ask(Steps, new Question { Method = AskMethod.FewestSearch }).Answer;
            Expect.That(novel.Wins && novel.States < coarse.States, $"{novel.States} states are fewer than {coarse.States}");
        }

        public static void NotFoundSaysHowFineTheSearchWas()
        {
            Answer Walking(AskMethod method, uint merge = 0) => Ask(Steps, new Question { Method = method, BannedButtons = Jump, MergePixels = merge }).Answer;
            var (usual, thorough) = (Walking(AskMethod.FewestSearch), Walking(AskMethod.ThoroughSearch));
            Expect.Equal((Verdict.NotFound, Verdict.NotFound), (usual.Verdict!.Value, thorough.Verdict!.Value));
            Expect.Equal(usual.CellPixels / 2, Walking(AskMethod.FewestSearch, merge: 2).CellPixels);
            Expect.Equal(usual.CellPixels / 4, thorough.CellPixels);
        }

        public static void TheBottomOfAWellIsWithinReachAndIsATrap()
        {
            var reach = Ask(Well, new Question { Method = AskMethod.ReachSearch });
            Expect.That(reach.Answer.Wins && reach.Touched.Contains((6, 7)) && !reach.Touched.Contains((5, 7)), "the well is reached, and its wall is not");
            var traps = Ask(Well, new Question { Method = AskMethod.TrapSearch });
            Expect.That(traps.Answer.Traps > 0 && traps.Answer.Verdict == null, "there is a trap");
            Expect.That(traps.Touched.Length > 0 && traps.Touched.All(tile => tile.Y == 7), "it is the well's floor");
            Expect.Equal(Verdict.NotFound, Ask(Steps, new Question { Method = AskMethod.TrapSearch }).Answer.Verdict);
        }

        public static void ALevelIsDesignedWithNoMergeAndItsProgressMoves()
        {
            var game = new TimedHopper();
            using var registry = new Registry().Add(game);
            Expect.That(game.Fields.All(field => field.Merge == 0), "nothing merges");
            using var job = registry.Start(new Request("puzzle", 1).Set("game", game.Id).Set("levels", 1).Set("mechanic", "none").Set("width", 16).Set("height", 10));
            var seen = new List<JobProgress>();
            while (!job.Step(5000)) seen.Add(job.Progress);
            Expect.Equal(seen.Count, seen.Select(now => now.ToString()).Distinct().Count());
            Expect.That(seen.All(now => now.Attempt >= 1 && now.Sections == 0) && seen.Any(now => now.Activity == "evolving"), "it names its attempt");
            var level = new Puzzle(job.Pack()).Levels[0];
            Expect.Equal(Outcome.Won, new Session<Timed>(registry, game, level).Replay(level.Inputs));
        }

        private static (Answer Answer, (int X, int Y)[] Touched) Ask(string[] rows, Question question)
        {
            var (game, room, asker) = (new TimedHopper(), new OneRoom(rows), new Asker(rows, question));
            using var registry = new Registry().Add(game).Add(room).Add(new Recipe("test.asker", asker, room.Id) { Game = game.Id });
            using var job = registry.Start(new Request("test.asker"));
            while (asker.Answer == null) job.Step(10_000);
            var tiles = Enumerable.Range(0, asker.Touched.Length).Where(tile => asker.Touched[tile] != 0);
            return (asker.Answer.Value, tiles.Select(tile => (tile % rows[0].Length, tile / rows[0].Length)).ToArray());
        }

        private struct Timed
        {
            [Field(Merge = 0)] public float X, Y, FallSpeed, AirTime;
            [Field(Merge = 0)] public int Frames;
            public uint SinceJump;
            public sbyte Facing;
            public bool Grounded;
        }

        /// <summary>The hopper, with timers and an unmarked frame counter.</summary>
        private sealed class TimedHopper : Game<Timed>
        {
            private readonly Hopper hopper = new();

            public TimedHopper() : base("test.timed")
            {
                (TileSize, FrameRate) = (hopper.TileSize, hopper.FrameRate);
                Holds.AddRange(hopper.Holds);
            }

            public override void Start(in Level level, ref Timed timed)
            {
                Hero hero = default;
                hopper.Start(level, ref hero);
                timed = new Timed { X = hero.X, Y = hero.Y };
            }

            public override Box Body(in Timed timed) => hopper.Body(new Hero { X = timed.X, Y = timed.Y });

            public override Outcome Step(in Level level, ref Timed timed, uint buttons)
            {
                var hero = new Hero { X = timed.X, Y = timed.Y, FallSpeed = timed.FallSpeed, Grounded = timed.Grounded, Gravity = 60, RunSpeed = 7, JumpSpeed = 19, SpikesHurt = true };
                var outcome = hopper.Step(level, ref hero, buttons);
                (timed.X, timed.Y, timed.FallSpeed, timed.Grounded) = (hero.X, hero.Y, hero.FallSpeed, hero.Grounded);
                (timed.Frames, timed.AirTime) = (timed.Frames + 1, hero.Grounded ? 0 : timed.AirTime + 1f / FrameRate);
                (timed.SinceJump, timed.Facing) = ((buttons & Jump) != 0 ? 0 : timed.SinceJump + 1, (sbyte)(hero.FacesLeft ? -1 : 1));
                return outcome;
            }
        }

        private sealed class OneRoom : Species<byte>
        {
            private readonly string[] rows;

            public OneRoom(string[] rows) : base("test.room") => this.rows = rows;

            public override Needs Needs(Host host) => new() { Genes = 1, PartsBytes = 1024 };

            public override void Generate(Host host, Span<byte> genome) { }

            public override void Mutate(Host host, Span<byte> genome) { }

            public override void Express(Host host, ReadOnlySpan<byte> genome) =>
                host.PutGrid("rows", string.Concat(rows).Select(tile => (byte)tile).ToArray(), rows[0].Length);

            public override Score Evaluate(Host host, Span<byte> scratch) => 1;
        }

        private sealed class Asker : IJudge
        {
            private readonly (int Width, int Height) size;
            private readonly Question question;

            public Asker(string[] rows, Question question) =>
                (size, this.question, Touched) = ((rows[0].Length, rows.Length), question, new byte[rows[0].Length * rows.Length]);

            public Answer? Answer { get; private set; }

            public byte[] Touched { get; }

            public IReadOnlyList<string> Flaws { get; } = Array.Empty<string>();

            public Needs Needs(Host host) => new() { SearchStates = 20_000, LevelSize = size };

            public Score Evaluate(Host host, Span<byte> scratch)
            {
                var answer = host.Ask(question, Touched);
                if (answer.IsPending) return Score.Pending;
                Answer = answer;
                return 1;
            }
        }
    }
}
