using System;
using System.Linq;

namespace Ludogen.Example
{
    /// <summary>Runs every recipe that the library lists, a few milliseconds a frame, and replays each proof.</summary>
    internal static class EveryRecipe
    {
        private const string Ledge = @"
############
#.........X#
#.......####
#..........#
#..........#
#..........#
#..........#
#..........#
#S...^^....#
############";

        public static void Run(ulong seed)
        {
            using var registry = new Registry().AddThemes();
            foreach (var recipe in registry.Recipes)
            {
                var request = new Request(recipe.Id, seed).Set("preset", "small");
                if (recipe.Id is "solve" or "check" or "repair") request.GiveLevel("rows", Ledge.Trim()).Set("mechanic", "gravity_y:negate");
                if (recipe.Id == "dream") request.GiveTheme(registry, "pirate");
                using var job = registry.Start(request);
                int frames = 1;
                while (!job.StepFor(milliseconds: 4)) frames++;
                Pack pack = job.Pack();
                Console.WriteLine($"{recipe.Id} {pack.Hash:x16} in {frames} frames");
                Console.WriteLine($"  {Describe(pack)}");
                for (int stage = 0; stage < pack.Stages.Count; stage++)
                {
                    using var player = registry.Play(pack, stage);
                    Console.WriteLine($"  proof {stage + 1}: {player.Replay(pack.Stages[stage]["inputs"].AsInputs())}");
                }
            }
        }

        private static string Describe(Pack pack)
        {
            switch (pack.Recipe)
            {
                case "puzzle":
                    var level = new Puzzle(pack).Levels[0];
                    return $"{level.MechanicName}: {level.Tiles.Width} x {level.Tiles.Height} tiles, a path of {level.PathPixels} px, toggled {level.Toggles} times";
                case "mine":
                    return string.Join(", ", new Mining(pack).Mechanics.Select(mechanic => $"{mechanic.Name} ({mechanic.Mechanic})"));
                case "solve":
                    var solution = new Solution(pack);
                    return $"{solution.Without.Verdict} without the mechanic, and {solution.With?.Verdict} with it";
                case "check":
                    return $"{pack.Parts["verdict"].AsText()}, and needs {pack.Parts["needs"].AsText()}";
                case "lander":
                    var lander = new Lander(pack);
                    return $"{pack.Title}: gravity {lander.Parameters["gravity"]}, and {lander.RandomSuccessRate:P1} of random plans land";
                case "metroidvania":
                    var world = new Metroidvania(pack);
                    return $"{pack.Title}: {world.Regions.Width} x {world.Regions.Height} tiles, {world.Enemies.Count} enemies, "
                        + string.Join(", ", world.Powerups.Select(powerup => $"{powerup.Name} at {(powerup.X, powerup.Y)}"));
                case "world":
                    var rooms = new World(pack);
                    return $"{pack.Title}: {rooms.Doorways.Count(it => it.IsLocked)} of {rooms.Doorways.Count} doorways locked; "
                        + string.Join(", ", rooms.Rooms.OrderBy(it => it.Order).Select(it => it.Role).Concat(rooms.Gates.Select(it => $"{it.Pickup} at {it.Place}")));
                case "maze":
                    var maze = new Maze(pack);
                    return $"{pack.Title}: {maze.ExitSteps} steps to the exit; "
                        + string.Join(", ", maze.Behaviours.Select(it => $"{it.Kind} {it.Act} {it.Target}".Trim()));
                case "arcade":
                    var arcade = new Arcade(pack);
                    return $"{pack.Title}: {arcade.ScoreLimit} points in {arcade.Seconds} s; red is {arcade.Motions['r']}; "
                        + string.Join(", ", arcade.Collisions.Select(rule => $"{rule.First} meets {rule.Second} for {rule.Score}"));
                case "dream":
                    var dream = new Dream(pack);
                    return $"{pack.Title}: the {dream.Cast.Player} collects each {dream.Cast.Collects}, avoids each {dream.Cast.Avoids}, and can {dream.Power}";
                default:
                    return $"{pack.Title}: {string.Join(", ", pack.Parts)}";
            }
        }
    }
}
