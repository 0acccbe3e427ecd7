#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Ludogen.Interop;
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>
    /// The recipes, species, games, modifiers and tools that jobs are made from. Add your own first; after that,
    /// any number of threads may use it. Its jobs and players keep working after it is disposed.
    /// </summary>
    public sealed unsafe class Registry : IDisposable
    {
        private const int MostThreads = 256, FirstToolRoom = 1 << 20, MostToolRoom = 1 << 28;

        private readonly RegistryHandle handle = new();

        /// <summary>Makes a registry of all that is built in.</summary>
        public Registry()
        {
            var error = Call.NoError;
            LudoRegistry* made;
            Call.Must(Ludo.ludo_registry_create(null, 0, &made, &error), &error);
            handle.Own((IntPtr)made, null);
        }

        /// <summary>Its recipes, in order of id.</summary>
        public IReadOnlyList<About> Recipes => List(Ludo.LUDO_RECIPES);

        /// <summary>Its species.</summary>
        public IReadOnlyList<About> Species => List(Ludo.LUDO_SPECIES);

        /// <summary>Its games.</summary>
        public IReadOnlyList<About> Games => List(Ludo.LUDO_GAMES);

        /// <summary>Its modifiers.</summary>
        public IReadOnlyList<About> Modifiers => List(Ludo.LUDO_MODIFIERS);

        /// <summary>Its tools.</summary>
        public IReadOnlyList<About> Tools => List(Ludo.LUDO_TOOLS);

        internal Handle Handle => handle;

        /// <summary>Adds a game, species or recipe of yours. A game is played a little, to check what it says of itself.</summary>
        public Registry Add(Addition addition)
        {
            using var call = new Call(handle, new Fault());
            var error = Call.NoError;
            lock (handle.Tables)
            {
                var plugin = addition.Plugin(handle.Tables);
                plugin.abi_version = Ludo.LUDO_ABI_VERSION;
                plugin.name = handle.Tables.Text(addition.Id);
                call.Check(Ludo.ludo_registry_add(call.Registry, handle.Tables.One(plugin), &error), &error);
            }
            return this;
        }

        /// <summary>Adds a native plugin that is linked into the program, given what its named function returns.</summary>
        public Registry AddLinked(IntPtr plugin)
        {
            using var call = new Call(handle, new Fault());
            var error = Call.NoError;
            call.Check(Ludo.ludo_registry_add(call.Registry, (LudoPlugin*)plugin, &error), &error);
            return this;
        }

        /// <summary>Adds the plugin in a shared library. It is native code, so load only those that you trust.</summary>
        public Registry Load(string path)
        {
            using var call = new Call(handle, new Fault());
            var error = Call.NoError;
            fixed (byte* name = Utf8.Terminated(path)) call.Check(Ludo.ludo_registry_load(call.Registry, name, &error), &error);
            return this;
        }

        /// <summary>The parameters of a request's recipe, with the values that they have in it.</summary>
        public IReadOnlyList<Parameter> Parameters(Request request)
        {
            using var call = new Call(handle, new Fault());
            var (error, setting) = (Call.NoError, new LudoSetting { size = (uint)sizeof(LudoSetting) });
            var all = new List<Parameter>();
            fixed (byte* recipe = Utf8.Terminated(request.Recipe), settings = Utf8.Terminated(request.Lines))
            {
                while (call.Found(Ludo.ludo_recipe_param(call.Registry, recipe, settings, (uint)all.Count, &setting, &error), &error))
                    all.Add(Parameter.Read(&setting));
            }
            return all;
        }

        /// <summary>The values of a recipe's parameter <c>preset</c>.</summary>
        public IReadOnlyList<About> Presets(string recipe)
        {
            using var call = new Call(handle, new Fault());
            var (error, about) = (Call.NoError, new LudoAbout { size = (uint)sizeof(LudoAbout) });
            var all = new List<About>();
            fixed (byte* id = Utf8.Terminated(recipe))
            {
                while (call.Found(Ludo.ludo_recipe_preset(call.Registry, id, (uint)all.Count, &about, &error), &error)) all.Add(new About(about));
            }
            return all;
        }

        /// <summary>Checks a request, and makes its job. More threads change its speed and memory, never its result.</summary>
        public Job Start(Request request, int threads = 1)
        {
            using var call = new Call(handle, new Fault());
            using var given = new PartsBuffer(request.Given, request.Levels, call.Registry, request.Game);
            var list = given.List;
            fixed (byte* recipe = Utf8.Terminated(request.Recipe), settings = Utf8.Terminated(request.Lines))
            {
                var native = Blank(Ludo.LUDO_MAKE, threads);
                native.recipe = recipe;
                native.settings = settings;
                native.given = &list;
                (native.seed, native.revision) = (request.Seed, request.Revision);
                return new Job(call, handle, native);
            }
        }

        /// <summary>Makes a job that goes on from a checkpoint.</summary>
        public Job Resume(ReadOnlySpan<byte> checkpoint, int threads = 1) => FromStored(Ludo.LUDO_RESUME, checkpoint, threads);

        /// <summary>Makes a job that checks every claim of a pack again. A false one throws, with <see cref="Status.CheckFailed"/>.</summary>
        public Job Verify(Pack pack)
        {
            var job = FromStored(Ludo.LUDO_VERIFY, pack.Bytes, 1);
            job.Verified = pack;
            return job;
        }

        /// <summary>Makes what a request asks for, and returns when it is done.</summary>
        public Pack Generate(Request request, int threads = 1)
        {
            using var job = Start(request, threads);
            return job.Run();
        }

        /// <summary>Makes what a request asks for, on a thread of its own. A bad request throws at once.</summary>
        public Task<Pack> GenerateAsync(Request request, IProgress<JobProgress>? progress = null, CancellationToken cancellation = default, int threads = 1) =>
            Start(request, threads).InBackground(progress, cancellation, disposes: true);

        /// <summary>Starts one of a pack's levels, or its only stage.</summary>
        public StagePlayer Play(Pack pack, int stage = 0)
        {
            using var call = new Call(handle, new Fault());
            return new StagePlayer(call, handle, pack, stage);
        }

        /// <summary>Runs the tool that a request names, on the parts that it is given. The seed is not used.</summary>
        public Parts RunTool(Request request)
        {
            using var call = new Call(handle, new Fault());
            using var given = new PartsBuffer(request.Given, request.Levels, call.Registry, request.Game);
            var (error, input) = (Call.NoError, given.List);
            for (int room = FirstToolRoom; ; room *= 4)
            {
                fixed (byte* tool = Utf8.Terminated(request.Recipe), settings = Utf8.Terminated(request.Lines), bytes = new byte[room])
                {
                    var output = new LudoParts { size = (uint)sizeof(LudoParts), bytes = bytes, capacity = (ulong)room };
                    var status = Ludo.ludo_tool_run(call.Registry, tool, settings, &input, &output, &error);
                    if (status == Status.TooSmall && room < MostToolRoom) continue;
                    call.Check(status, &error);
                    return Parts.Copy(output);
                }
            }
        }

        /// <summary>Lets go of the registry. It is destroyed when its last job or player is.</summary>
        public void Dispose() => handle.Dispose();

        private static LudoRequest Blank(uint action, int threads)
        {
            if (threads < 1 || threads > MostThreads) throw new ArgumentOutOfRangeException(nameof(threads), threads, $"It is from 1 to {MostThreads}.");
            return new LudoRequest { size = (uint)sizeof(LudoRequest), action = action, slots = (uint)threads };
        }

        private Job FromStored(uint action, ReadOnlySpan<byte> stored, int threads)
        {
            using var call = new Call(handle, new Fault());
            fixed (byte* bytes = &MemoryMarshal.GetReference(stored))
            {
                var native = Blank(action, threads);
                native.stored = bytes;
                native.stored_size = (ulong)stored.Length;
                return new Job(call, handle, native);
            }
        }

        private List<About> List(uint list)
        {
            using var call = new Call(handle, new Fault());
            var (error, about) = (Call.NoError, new LudoAbout { size = (uint)sizeof(LudoAbout) });
            var all = new List<About>();
            while (call.Found(Ludo.ludo_registry_list(call.Registry, list, (uint)all.Count, &about, &error), &error)) all.Add(new About(about));
            return all;
        }

        private sealed class RegistryHandle : Handle
        {
            public RegistryHandle() : base(nameof(Registry)) { }

            public Tables Tables { get; } = new();

            protected override void Destroy()
            {
                Ludo.ludo_registry_destroy((LudoRegistry*)handle, null);
                Tables.Free();
            }
        }
    }
}
