using System.Linq;

namespace Ludogen.Tests
{
    internal static class DescribedGameTests
    {
        public static void AHostDescribesItsHeroAndStepsItAsItsController()
        {
            using var registry = new Registry();
            var request = new Request("puzzle", seed: 7).Set("levels", 1).Set("mechanic", "none")
                .Set("game", "custom").Set("body", "10,14").Set("run.speed", 8).Set("jump.height", 3.4).Set("dash", "on");
            Pack pack = registry.Generate(request);
            using StagePlayer hero = registry.Play(pack);
            Expect.Equal("LRUDJXS", hero.Buttons);
            Expect.Equal(10f, hero.Body.Width);
            foreach (var input in new Puzzle(pack).Levels[0].Inputs)
            {
                foreach (var _ in Enumerable.Range(0, input.Frames)) hero.Step(input.Buttons);
            }
            Expect.Equal(Outcome.Won, hero.Outcome);
        }
    }
}
