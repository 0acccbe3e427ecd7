using System.Linq;

namespace Ludogen.Tests
{
    internal static class CheckingTests
    {
        private const string Well = "#########\n#.......#\n#.......#\n#S.....X#\n###..####\n###..####\n###..####\n###..####\n#########";

        public static void AWellIsFoundAndRepaired()
        {
            using var registry = new Registry();
            var found = new Findings(registry.Generate(new Request("check").GiveLevel("rows", Well)));
            Expect.Equal(Verdict.Solvable, found.Verdict);
            Expect.That(found.SoftLocks.Contains((3, 7)) && found.Needs.Contains("jump") && found.Difficulty >= 0, "the well is a soft lock");
            var repair = new Repair(registry.Generate(new Request("repair").GiveLevel("rows", Well)));
            Expect.That(repair.Before.SoftLocks.SequenceEqual(found.SoftLocks), "the repair saw the same");
            Expect.That(repair.Changes.Count > 0 && repair.Inputs.Count > 0, "something changed");
        }

        public static void AGallerysLevelsHaveCellsOfTheirOwn()
        {
            using var registry = new Registry();
            var request = new Request("gallery", 1).Set("preset", "small").Set("mechanic", "gravity_y:negate");
            var gallery = new Gallery(registry.Generate(request));
            Expect.Equal(("actions", "path_px"), gallery.Metrics);
            Expect.Equal(4, gallery.Levels.Select(level => level.Cell).Distinct().Count());
            Expect.That(gallery.Levels.All(level => level.Measures.X == level.Inputs.Count && level.Tiles?.Width == 20), "each is measured");
        }

        public static void AWorldsKeyLiesInItsRoom()
        {
            using var registry = new Registry();
            var world = new World(registry.Generate(new Request("world", 1).Set("preset", "small")));
            Expect.Equal("key", world.Rooms[world.Gates.Single().Room].Role);
            Expect.Equal(1, world.Rooms[world.Doorways.Single(it => it.IsLocked).To].Stage);
        }
    }
}
