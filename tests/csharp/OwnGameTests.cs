using System;
using System.Linq;
using Ludogen.Example;
using static Ludogen.Tests.Fixtures;

namespace Ludogen.Tests
{
    internal static class OwnGameTests
    {
        private enum Stance : byte { Standing, Crouching }

        public static void ReflectionFindsEachFieldWhereTheRuntimePutsIt()
        {
            var fields = StateLayout<Motley>.Fields();
            Expect.Equal(
                "grounded@0 can_dash@1 coins@8 hit_box_x@16 hit_box_y@20 hit_box_width@24 hit_box_height@28 gravity@32 timers@36 stance@42 max_hp_bar@44",
                string.Join(" ", fields.Select(field => $"{field.Name}@{field.Offset}")));
            Expect.Equal("gravity", fields.Single(field => field.IsSetting).Name);
            Expect.Equal(4, fields.Count(field => field.Merge == 3));
            Expect.Equal("2+6 43+1", string.Join(" ", StateLayout<Motley>.Padding(fields).Select(gap => $"{gap.Offset}+{gap.Count}")));
            Expect.Fails(Status.BadValue, "`Item1` is a IntPtr", () => StateLayout<(IntPtr, int)>.Fields());
        }

        public static void PlayMeasuresWhatTheFieldsDoNotSay()
        {
            var game = new Hopper();
            using var registry = new Registry().Add(game);
            var fields = game.Fields.ToDictionary(field => field.Name);
            Expect.Equal((-120.0, 120.0, 15.0), (fields["gravity"].Low, fields["gravity"].High, fields["gravity"].Step));
            Expect.Equal((0.5, 0.5), (fields["x"].Merge, fields["y"].Merge));
            Expect.That(fields["fall_speed"].Low <= -17 && fields["fall_speed"].High >= 17, $"{fields["fall_speed"]} covers a jump");
        }

        private sealed class TimedHopper : Hopper
        {
            public override uint ScoreFrame(in Level level, in Hero before, in Hero after, uint buttons) => 2;
        }

        public static void AGameScoresItsOwnSolutions()
        {
            using var registry = WithHills(new TimedHopper());
            var level = new Puzzle(registry.Generate(Hop().Set("score", "any"))).Levels[0];
            Expect.Equal(2 * level.Inputs.Sum(input => (int)input.Frames), level.Score ?? 0);
        }

        public static void AStateWithNoAttributesIsMinedToo()
        {
            var game = new BareHopper();
            using var registry = new Registry().Add(game);
            var mined = new Mining(registry.Generate(Small("mine").Set("game", game.Id).Set("fields", "gravity")));
            Expect.That(mined.Mechanics.Any(it => it.Mechanic.StartsWith("gravity:", StringComparison.Ordinal)), "an unmarked constant is mined");
            Expect.Equal(50, game.Fields.Single(field => field.Name == "centimetres_up").Merge);
        }

        public static void MinedMechanicsGiveLevelsThatAreWonInCSharpAndOnlyWithThem()
        {
            var game = new Hopper();
            using var registry = new Registry().Add(game);
            var puzzle = new Puzzle(registry.Generate(Small().Set("game", game.Id).Set("levels", 2).Set("worlds", 2), threads: 2));
            Expect.That(puzzle.Catalogue.Count >= 3, "several mechanics are mined");
            Expect.Equal(2, puzzle.Levels.Select(level => level.Mechanic).Distinct().Count());
            foreach (var level in puzzle.Levels)
            {
                Expect.Equal(Outcome.Won, new Session<Hero>(registry, game, level).Replay(level.Inputs));
                Expect.That(new Session<Hero>(registry, game, level.Tiles).Replay(level.Inputs) != Outcome.Won, "the proof needs the mechanic");
            }
        }

        public static void TheTraceCheckerNamesTheFirstFrameAndFieldThatDiffer()
        {
            var game = new Hopper();
            using var registry = new Registry().Add(game);
            var pack = registry.Generate(Hop());
            var level = new Puzzle(pack).Levels[0];
            using var player = registry.Play(pack);
            Divergence? Check(float nudge, double tolerance = 0)
            {
                var (session, frame) = (new Session<Hero>(registry, game, level), 0);
                var trace = new Trace<Hero>(session.State);
                ProofInput.Play(level.Inputs, (buttons, toggle) =>
                {
                    session.Step(buttons, toggle);
                    if (++frame == 9) session.State.X += nudge;
                    trace.Add(buttons, toggle, session.State);
                    return session.Outcome;
                });
                return player.Check(trace, tolerance);
            }
            Expect.Equal(null, Check(0));
            Expect.Equal(null, Check(0.001f, tolerance: 0.01));
            Expect.Equal((9, "x"), (Check(0.001f)!.Frame, Check(0.001f)!.Field));
        }

        public static void AGameThatBreaksItsWordIsRefusedByField()
        {
            using var registry = new Registry();
            Expect.Fails(Status.PluginFailed, "`run_speed` is marked as a `setting`", () => registry.Add(new Tiring()));
            Expect.Fails(Status.Duplicate, "example.hopper", () => registry.Add(new Hopper()).Add(new Hopper()));
            registry.Generate(Small());
            Expect.Fails(Status.OutOfOrder, "add every plugin first", () => registry.Add(new Hills()));
        }

        public static void EntitiesAndTheirParametersReachTheStep()
        {
            var game = new Collector();
            using var registry = new Registry().Add(game);
            var pack = registry.Generate(Small(seed: 2).Set("game", game.Id).Set("mechanic", "none").Set("width", 14).Set("height", 9));
            var level = new Puzzle(pack).Levels[0];
            var session = new Session<Purse>(registry, game, level);
            Expect.Equal((2, 1), (level.Tiles.Find('o').Count(), level.Tiles.Find('~').Count()));
            Expect.Equal((float)level.Parts["entities/breeze"][0, "force"], session.State.Breeze);
            Expect.That(session.State.Wanted != 0, "coins are wanted");
            Expect.Equal((Outcome.Won, 0ul), (session.Replay(level.Inputs), session.State.Wanted));
            using var player = registry.Play(pack);
            session.Restart();
            Expect.Equal(null, player.Check(new Trace<Purse>(session.State)));
        }

        public static void ASpeciesTakesItsParametersAndItsRecipeIsProved()
        {
            var game = new Hopper();
            using var registry = WithHills(game);
            var parts = registry.Generate(new Request("example.hills").Set("length", 16)).Parts;
            var ground = parts["ground"].Rows(x => parts["ground"][x, "height"]);
            Expect.Equal((16, 16), (parts["rows"].Width, ground.Count));
            Expect.That(ground.Zip(ground.Skip(1), (left, right) => left != right).Count(differs => differs) > 8, "flat ground has become rugged");
            Expect.Equal(Outcome.Won, new Session<Hero>(registry, game, parts["rows"].AsGrid()).Replay(parts["inputs"].AsInputs()));
            Expect.Fails(Status.BadValue, "4 to 100", () => registry.Start(new Request("example.hills").Set("length", 3)));
        }

#pragma warning disable CS0169, CS0649 // Only reflection looks at these.
        private unsafe struct Motley
        {
            public bool Grounded;
            private bool m_canDash;
            public ulong Coins;
            [Field(Merge = 3)] public Box HitBox;
            public readonly float Gravity;
            public fixed short Timers[3];
            public Stance Stance;

            public int MaxHPBar { get; set; }
        }
#pragma warning restore CS0169, CS0649

        private struct Purse
        {
            public Hero Hero;
            public ulong Wanted;
            [Field(Setting = true)] public float Breeze;
        }

        private struct Bare
        {
            public float X, CentimetresUp, Speed, Gravity;
            public bool Grounded;
        }

        private sealed class BareHopper : Game<Bare>
        {
            private readonly Hopper hopper = new();

            public BareHopper() : base("test.bare") => (TileSize, FrameRate) = (hopper.TileSize, hopper.FrameRate);

            public override void Start(in Level level, ref Bare bare)
            {
                Hero hero = default;
                hopper.Start(level, ref hero);
                bare = Strip(hero);
            }

            public override Box Body(in Bare bare) => hopper.Body(Dress(bare));

            public override Outcome Step(in Level level, ref Bare bare, uint buttons)
            {
                var hero = Dress(bare);
                var outcome = hopper.Step(level, ref hero, buttons);
                bare = Strip(hero);
                return outcome;
            }

            private static Bare Strip(Hero hero) =>
                new() { X = hero.X, CentimetresUp = hero.Y * -100, Speed = hero.FallSpeed, Gravity = hero.Gravity, Grounded = hero.Grounded };

            private static Hero Dress(Bare bare) => new()
            {
                X = bare.X,
                Y = bare.CentimetresUp / -100,
                FallSpeed = bare.Speed,
                Gravity = bare.Gravity,
                Grounded = bare.Grounded,
                RunSpeed = 7,
                JumpSpeed = 19,
                SpikesHurt = true,
            };
        }

        private sealed class Tiring : Hopper
        {
            public override Outcome Step(in Level level, ref Hero hero, uint buttons)
            {
                hero.RunSpeed *= 0.999f;
                return base.Step(level, ref hero, buttons);
            }
        }

        /// <summary>The hopper, who must fetch every coin.</summary>
        private sealed class Collector : Game<Purse>
        {
            private readonly Hopper hopper = new();

            public Collector() : base("test.collector")
            {
                TileSize = hopper.TileSize;
                Holds.AddRange(hopper.Holds);
                Tiles.Add(new TileKind('o', "coin", TileRole.Entity) { Placement = Placement.OnRoute, Count = (2, 2) });
                Tiles.Add(new TileKind('~', "breeze", TileRole.Entity) { Placement = Placement.InAir, Count = (1, 1), Parameters = { ("force", 1, 900, 1) } });
            }

            public override void Start(in Level level, ref Purse purse)
            {
                hopper.Start(level, ref purse.Hero);
                for (int at = 0; at < level.EntityCount; at++)
                {
                    if (level.EntityAt(at).Glyph == 'o') purse.Wanted |= 1ul << at;
                    else purse.Breeze = level.EntityAt(at).Parameter(0);
                }
            }

            public override Box Body(in Purse purse) => hopper.Body(purse.Hero);

            public override Outcome Step(in Level level, ref Purse purse, uint buttons)
            {
                var outcome = hopper.Step(level, ref purse.Hero, buttons);
                for (int at = 0; at < level.EntityCount; at++)
                {
                    if (Body(purse).Overlaps(level.Tile(level.EntityAt(at).X, level.EntityAt(at).Y))) purse.Wanted &= ~(1ul << at);
                }
                return outcome == Outcome.Won && purse.Wanted != 0 ? Outcome.Playing : outcome;
            }
        }
    }
}
