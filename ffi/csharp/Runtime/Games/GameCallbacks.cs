#nullable enable
using System;
using AOT;
using Ludogen.Interop;
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>The library's ways into a <see cref="Game"/>. Nothing is thrown out of them.</summary>
    internal static unsafe class GameCallbacks
    {
        public static readonly LudoGame Table = new()
        {
            load = Entry.Of<LudoGame.Load>(Load),
            start = Entry.Of<LudoGame.Start>(Start),
            step = Entry.Of<LudoGame.Step>(Step),
            body = Entry.Of<LudoGame.Body>(Body),
            is_legal = Entry.Of<LudoGame.IsLegal>(IsLegal),
            hint = Entry.Of<LudoGame.Hint>(Hint),
            rate = Entry.Of<LudoGame.Rate>(Rate),
            score = Entry.Of<LudoGame.Score>(Score),
        };

        private static void Keep(void* user, string method, Exception exception) => Fault.Keep(Tables.Target<Game>(user).Id, method, exception);

        [MonoPInvokeCallback(typeof(LudoGame.Load))]
        private static void Load(LudoHost* functions, LudoCall* call, void* level, uint size)
        {
            var host = new Host(functions, call);
            if (!host.Begin(out Game game)) return;
            try
            {
                var rows = host.Find("rows");
                if (!game.Loader.Load(level, rows.Bytes, rows.Width)) host.Fail(Status.BadLevel, LevelLoader.Crowded);
                foreach (var (kind, name) in game.Loader.Tuned)
                {
                    var table = host.Find(name);
                    for (int row = 0; row < table.Height; row++)
                    {
                        for (int index = 0; index < kind.Parameters.Count; index++)
                            LevelLoader.Tune(level, table.Cell(row, "x"), table.Cell(row, "y"), index, table.Cell(row, kind.Parameters[index].Name));
                    }
                }
            }
            catch (Exception exception) { host.Keep(game.Id, "loading a level", exception); }
        }

        [MonoPInvokeCallback(typeof(LudoGame.Start))]
        private static void Start(void* user, void* level, void* state)
        {
            try { if (!Fault.IsPending) Tables.Target<Game>(user).StartAt(new Level(level), state); }
            catch (Exception exception) { Keep(user, "Start", exception); }
        }

        [MonoPInvokeCallback(typeof(LudoGame.Step))]
        private static uint Step(void* user, void* level, void* state, uint buttons)
        {
            try { if (!Fault.IsPending) return Tables.Target<Game>(user).StepAt(new Level(level), state, buttons); }
            catch (Exception exception) { Keep(user, "Step", exception); }
            return Ludo.LUDO_LOST;
        }

        [MonoPInvokeCallback(typeof(LudoGame.Body))]
        private static void Body(void* user, void* level, void* state, LudoBody* body)
        {
            try
            {
                if (Fault.IsPending) return;
                new Level(level).Edges(Tables.Target<Game>(user).BodyAt(state), out body->x, out body->y, out int right, out int bottom);
                body->width = right - body->x;
                body->height = bottom - body->y;
            }
            catch (Exception exception) { Keep(user, "Body", exception); }
        }

        [MonoPInvokeCallback(typeof(LudoGame.IsLegal))]
        private static uint IsLegal(void* user, void* level, void* state)
        {
            try { if (!Fault.IsPending && Tables.Target<Game>(user).IsLegalAt(new Level(level), state)) return 1; }
            catch (Exception exception) { Keep(user, "IsLegal", exception); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(LudoGame.Hint))]
        private static uint Hint(void* user, void* level, void* state)
        {
            try { if (!Fault.IsPending) return Tables.Target<Game>(user).HintAt(new Level(level), state); }
            catch (Exception exception) { Keep(user, "Hint", exception); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(LudoGame.Score))]
        private static uint Score(void* user, void* level, void* before, void* after, uint buttons)
        {
            try { if (!Fault.IsPending) return Tables.Target<Game>(user).ScoreAt(new Level(level), before, after, buttons); }
            catch (Exception exception) { Keep(user, "ScoreFrame", exception); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(LudoGame.Rate))]
        private static double Rate(LudoHost* functions, LudoCall* call, void* level)
        {
            var host = new Host(functions, call);
            if (!host.Begin(out Game game)) return Ludo.LUDO_VETO;
            try { return game.Rate(new Level(level)); }
            catch (Exception exception) { host.Keep(game.Id, "Rate", exception); }
            return Ludo.LUDO_VETO;
        }
    }
}
