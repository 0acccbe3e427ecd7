using System;
using System.Collections.Generic;
using System.Reflection;
using System.Threading;
using Ludogen.Example;
using static Ludogen.Tests.Fixtures;

namespace Ludogen.Tests
{
    /// <summary>Each runs once first, since a runtime allocates when it first meets a method.</summary>
    internal static class AllocationTests
    {
        private static readonly Func<long> Allocated =
            (Func<long>)typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread", BindingFlags.Public | BindingFlags.Static)!.CreateDelegate(typeof(Func<long>));

        public static void TheCounterSeesOneSmallObject() => Expect.That(BytesOf(() => GC.KeepAlive(new object())) > 0, "it counts");

        public static void SteppingEveryBuiltInRecipeAllocatesNothing()
        {
            using var registry = new Registry().AddThemes();
            foreach (var recipe in registry.Recipes)
            {
                var request = Small(recipe.Id);
                SteppingAllocatesNothing(registry, recipe.Id is "solve" or "check" or "repair" ? request.GiveLevel("rows", "#####\n#S.X#\n#####") : request);
            }
        }

        public static void SteppingThroughAGameAndASpeciesInCSharpAllocatesNothing()
        {
            using var registry = WithHills();
            SteppingAllocatesNothing(registry, Hop());
            SteppingAllocatesNothing(registry, new Request("example.hills"));
        }

        public static void NeitherTheSteppingThreadNorItsHelpersAllocate()
        {
            var game = new WatchedHopper();
            using var registry = new Registry().Add(game);
            SteppingAllocatesNothing(registry, Hop(), threads: 2);
            long calls = 0, first = 0, last = 0;
            var stepper = Thread.CurrentThread;
            game.Before = _ =>
            {
                if (Thread.CurrentThread == stepper) return;
                last = Allocated();
                if (++calls == 1) first = last;
            };
            using var job = registry.Start(Hop().Set("levels", 1000), threads: 2);
            while (calls < 100_000) Expect.That(!job.Step(50_000), "the helper does some of the work");
            Expect.Equal(first, last);
        }

        public static void ProgressAllocatesOnlyForANewPhase()
        {
            using var registry = new Registry();
            using var job = registry.Start(Small());
            job.Step(1000);
            Expect.Equal(("mining", "mining"), (job.Progress.Phase, job.Progress.Phase));
            Expect.Equal(0, BytesOf(() => GC.KeepAlive(job.Progress.Phase)));
        }

        public static void PlayingAllocatesNothing()
        {
            var game = new Hopper();
            using var registry = new Registry().Add(game);
            var pack = registry.Generate(Hop());
            using var player = registry.Play(pack);
            var (session, scene) = (new Session<Hero>(registry, game, new Puzzle(pack).Levels[0]), new GameScene());
            void Play()
            {
                player.Restart();
                session.Restart();
                for (int frame = 0; frame < 50; frame++)
                {
                    Expect.That(player.Step(Game.Right, frame == 3) == session.Step(Game.Right, frame == 3), "both play alike");
                    player.Describe(scene);
                }
            }
            Play();
            Expect.Equal(0, BytesOf(Play));
        }

        private static void SteppingAllocatesNothing(Registry registry, Request request, int threads = 1)
        {
            var counts = new List<long>();
            while (counts.Count < 2)
            {
                using var job = registry.Start(request, threads);
                counts.Add(BytesOf(() =>
                {
                    while (!job.Step(500) && !job.StepFor(0.5)) { }
                }));
            }
            Expect.That(counts[1] == 0, $"stepping {request.Recipe} allocates nothing, not {counts[1]} bytes");
        }

        private static long BytesOf(Action action)
        {
            long before = Allocated();
            action();
            return Allocated() - before;
        }
    }
}
