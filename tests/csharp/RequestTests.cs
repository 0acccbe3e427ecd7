using System;
using System.Globalization;
using System.Linq;
using static Ludogen.Tests.Fixtures;

namespace Ludogen.Tests
{
    internal static class RequestTests
    {
        private const string Room = "#######\n#.....#\n#.....#\n#.....#\n#.....#\n#S.^.X#\n#######\n";

        public static void BadRequestsGiveTheLibrarysMessage()
        {
            using var registry = new Registry();
            Expect.Fails(Status.UnknownName, "puzle", () => registry.Start(new Request("puzle")));
            Expect.Fails(Status.UnknownName, "wïdth", () => registry.Start(Small().Set("wïdth", 3)));
            Expect.Fails(Status.BadValue, "6 to 400", () => registry.Start(Small().Set("width", 3)));
            Expect.Fails(Status.WrongVersion, "99", () => registry.Start(new Request("puzzle") { Revision = 99 }));
            Expect.Fails(Status.BadLevel, "line 2", () => registry.Start(Small("solve").GiveLevel("rows", "#####\n#S!X#\n#####")));
            Expect.Fails(Status.BadPart, "row 2", () => Part.Grid("rows", "###", "#"));
            Expect.Fails(Status.NoFile, "absent.so", () => registry.Load("./absent.so"));
            Expect.Throws<ArgumentOutOfRangeException>(() => registry.Start(Small(), threads: 0));
        }

        public static void AValueCannotSetAnotherParameterOrBeCutShort()
        {
            using var registry = new Registry();
            Expect.Fails(Status.BadValue, "one line", () => Small().Set("mechanic", "none\nlevels=9"));
            Expect.Fails(Status.BadValue, "name of a parameter", () => Small().Set("levels=9", ""));
            Expect.Fails(Status.BadValue, "zero character", () => registry.Start(Small().Set("mechanic", "none\0")));
        }

        public static void NumbersAreWrittenAlikeInEveryCulture()
        {
            var (usual, german) = (CultureInfo.CurrentCulture, (CultureInfo)CultureInfo.InvariantCulture.Clone());
            german.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = german;
            using var registry = new Registry();
            var values = registry.Parameters(new Request("lander").Set("gravity", 1.5).Set("sigma", 0.1f)).ToDictionary(it => it.Name);
            CultureInfo.CurrentCulture = usual;
            Expect.Equal(("1.5", "0.1", 100.0), (values["gravity"].Value, values["sigma"].Value, values["gravity"].High));
            Expect.Equal("skill|paper", string.Join("|", values["measure"].Choices));
            Expect.That(registry.Presets("lander").Any(preset => preset.Id == "small"), "presets are listed");
        }

        public static void ALevelIsTheSameAsAGridOrAsAnEditorSavesIt()
        {
            using var registry = new Registry();
            var pack = registry.Generate(Small("solve").Give(Part.Grid("rows", Room.Trim().Split('\n'))));
            Expect.Equal((Verdict.Solvable, null), (new Solution(pack).Without.Verdict, new Solution(pack).With));
            Expect.Equal(Room.Trim(), pack.Given["rows"].AsGrid().ToString());
            foreach (string text in new[] { Room, Room.Replace("\n", "\r\n"), "\n" + Room + "\n\n", Room.Replace("\n", "  \n"), "\ufeff" + Room })
                Expect.Equal(pack.Hash, registry.Generate(Small("solve").GiveLevel("rows", text)).Hash);
        }

        public static void ThreadsAndSlicesChangeNothing()
        {
            using var registry = WithHills();
            foreach (var request in new[] { Small(), Hop(), new Request("example.hills") })
            {
                using Job whole = registry.Start(request), sliced = registry.Start(request, threads: 3);
                Expect.That(whole.Step(ulong.MaxValue) && whole.IsFinished, "one step finishes it");
                Expect.That(!sliced.StepFor(0), "no time does only a little");
                while (!sliced.StepFor(1)) { }
                Expect.Equal((whole.Fingerprint, whole.Pack().Hash), (sliced.Fingerprint, sliced.Pack().Hash));
                using var check = registry.Verify(whole.Pack());
                Expect.That(check.Step(ulong.MaxValue), "it verifies");
                Expect.Equal(whole.Pack().Hash, check.Run().Hash);
                var claims = check.Results().Groups("verified");
                Expect.That(claims.Any(claim => (claim.TextOrEmpty("claim"), claim.TextOrEmpty("strength")) == ("wins", "proved")), "its win is proved");
            }
        }

        public static void APackIsReadBackFromItsBytesAndDamageIsRefused()
        {
            Pack pack;
            using (var registry = new Registry()) pack = registry.Generate(Small(seed: ulong.MaxValue).Set("levels", 2));
            var bytes = pack.Bytes.ToArray();
            var read = Pack.Read(bytes);
            Expect.Equal((pack.Hash, ulong.MaxValue, 2, 2), (read.Hash, read.Seed, read.Stages.Count, new Puzzle(read).Levels.Count));
            var level = new Puzzle(read).Levels[1];
            Expect.Equal(level.Toggles, level.Inputs.Count(input => input.Toggle));
            Expect.Equal(1, level.Tiles.Find('S').Count());
            Expect.Fails(Status.BadValue, "made by `puzzle`", () => _ = new Lander(read));
            Expect.Fails(Status.UnknownName, "nowhere", () => _ = read.Parts["nowhere"]);
            Expect.Fails(Status.Damaged, "", () => Pack.Read(bytes.AsSpan(0, bytes.Length - 1)));
            Expect.Fails(Status.Damaged, "", () => Pack.Read(default));
            bytes[100] ^= 1;
            Expect.Fails(Status.Damaged, "", () => Pack.Read(bytes));
        }

        public static void APlayerDrawsItsStage()
        {
            using var registry = new Registry();
            var pack = registry.Generate(Small());
            using var player = registry.Play(pack);
            var scene = new GameScene();
            player.Step(Game.Right, toggle: true);
            player.Describe(scene);
            Expect.Equal(("LRJ", true, View.Side, (320f, 240f)), (player.Buttons, player.IsSwitchedOn, scene.View, scene.Size));
            Expect.Equal((player.Body.X, player.Body.Y), scene.Shapes.Single(shape => shape.Tag == "player").At);
            Expect.Fails(Status.End, "", () => registry.Play(pack, 1));
        }

        public static void ANativePluginsRecipesAndToolsRun()
        {
            string folder = Environment.GetEnvironmentVariable("LUDOGEN_PLUGINS") ?? "target/debug";
            using var registry = new Registry().Load($"{folder}/libludogen_dungeon.so").Load($"{folder}/libludogen_extras.so");
            var dungeon = registry.Generate(Small("example.dungeon"));
            using var player = registry.Play(dungeon);
            Expect.Equal(Outcome.Won, player.Replay(dungeon.Stages[0]["inputs"].AsInputs()));
            var puzzle = registry.Generate(Small());
            var drawn = registry.RunTool(new Request("example.overlay").Give(puzzle.Parts));
            Expect.That(drawn.Any(part => part.Kind == PartKind.Grid), $"the tool draws a grid, not only {string.Join(", ", drawn)}");
        }
    }
}
