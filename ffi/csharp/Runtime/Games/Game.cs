#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Ludogen.Interop;
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>What every game says of itself. Derive from <see cref="Game{TState}"/>, and set these before adding it.</summary>
    public abstract unsafe class Game : Addition
    {
        /// <summary>The bits of the default <see cref="Buttons"/>.</summary>
        public const uint Left = 1, Right = 2, Jump = 4;

        /// <summary>Parameters and metrics in pixels take a tile to be this many, whatever its size.</summary>
        private protected const int TilePixels = 16;

        private LevelLoader? loader;

        private protected Game(string id) : base(id) { }

        /// <summary>The side of a tile, in the lengths of the game's boxes.</summary>
        public float TileSize { get; set; } = 16;

        /// <summary>The steps in a second. Unity's fixed update has 50 unless you change it.</summary>
        public uint FrameRate { get; set; } = 50;

        /// <summary>How the world is seen.</summary>
        public View View { get; set; }

        /// <summary>Pickups aside, touching the exit is all that winning takes. Level design is then much faster.</summary>
        public bool TouchToWin { get; set; } = true;

        /// <summary>A level has so few states that all can be visited, as in most turn-based games.</summary>
        public bool IsDiscrete { get; set; }

        /// <summary>Its buttons from the lowest bit, each with a capital letter. It starts as left, right and jump.</summary>
        public List<(char Letter, string Name)> Buttons { get; } = new() { ('L', "left"), ('R', "right"), ('J', "jump") };

        /// <summary>The combinations that searches try; every other must act as one of them. With none, all are tried.</summary>
        public List<uint> Holds { get; } = new();

        /// <summary>Its kinds of tile. It starts as <c>. # ^ S X</c>.</summary>
        public List<TileKind> Tiles { get; } = new()
        {
            new TileKind('.', "air", TileRole.Empty),
            new TileKind('#', "wall", TileRole.Solid),
            new TileKind('^', "spikes", TileRole.Hazard),
            new TileKind('S', "start", TileRole.Start),
            new TileKind('X', "exit", TileRole.Exit),
        };

        /// <summary>Drawn pieces that level design may build with. A <c>?</c> lets what is under it show.</summary>
        public List<(string Name, string[] Rows)> Rooms { get; } = new();

        /// <summary>
        /// The parameters of level design that suit it, as lines of <c>key=value</c>. Unless they say otherwise, a
        /// proof holds each input for a fifth of a second, or in a discrete game for one turn.
        /// </summary>
        public string Defaults { get; set; } = "";

        /// <summary>The fields of its state as they were found and measured, once it has been added to a registry.</summary>
        public IReadOnlyList<StateField> Fields { get; private protected set; } = Array.Empty<StateField>();

        internal LevelLoader Loader => loader ??= new LevelLoader(Tiles, TileSize);

        private protected abstract int StateSize { get; }

        /// <summary>Your opinion of a level, from 0 to 1. A negative number keeps it from being delivered.</summary>
        public virtual double Rate(in Level level) => 1;

        internal abstract void StartAt(in Level level, void* state);

        internal abstract uint StepAt(in Level level, void* state, uint buttons);

        internal abstract Box BodyAt(void* state);

        internal abstract bool IsLegalAt(in Level level, void* state);

        internal abstract uint HintAt(in Level level, void* state);

        internal abstract uint ScoreAt(in Level level, void* before, void* after, uint buttons);

        private protected abstract bool HasScore { get; }

        /// <summary>Sets <see cref="Fields"/>, and gives all that the library is to be told of.</summary>
        private protected abstract IEnumerable<StateField> Reflect();

        internal sealed override LudoPlugin Plugin(Tables tables)
        {
            StateField[] fields;
            try
            {
                fields = Reflect().ToArray();
            }
            catch (Exception exception)
            {
                throw Fault.Describe(Id, "playing it", exception);
            }
            var table = GameCallbacks.Table;
            if (!HasScore) table.score = IntPtr.Zero;
            (table.revision, table.frame_rate, table.view) = (Revision, FrameRate, (uint)View);
            (table.state_size, table.level_size, table.level_size_per_tile) = ((uint)StateSize, (uint)Loader.HeadBytes, (uint)LevelLoader.BytesPerTile);
            (table.tile_units, table.pixel_units) = (Level.TileUnits, Level.TileUnits / TilePixels);
            (table.touch_to_win, table.discrete) = (TouchToWin ? 1u : 0u, IsDiscrete ? 1u : 0u);
            (table.button_count, table.tile_count, table.hold_count) = ((uint)Buttons.Count, (uint)Tiles.Count, (uint)Holds.Count);
            (table.field_count, table.room_count) = ((uint)fields.Length, (uint)Rooms.Count);
            table.id = tables.Text(Id);
            table.help = tables.Text(Help);
            table.defaults = tables.Text(DefaultsWithPace());
            table.user = tables.User(this);
            table.buttons = tables.List(Buttons.Select(button => new LudoButton { letter = button.Letter, name = tables.Text(button.Name) }));
            table.tiles = tables.List(Tiles.Select(kind => kind.Table(tables)));
            table.holds = tables.Array(Holds.ToArray());
            table.fields = tables.List(fields.Select(field => field.Table(tables)));
            table.rooms = tables.List(Rooms.Select(room => new LudoRoom
            {
                name = tables.Text(room.Name),
                width = (uint)Part.Grid(room.Name, room.Rows).Width,
                tiles = tables.Text(string.Concat(room.Rows)),
            }));
            return new LudoPlugin { games = tables.List(new[] { table }), game_count = 1 };
        }

        private string DefaultsWithPace()
        {
            var own = Defaults.Split('\n').Select(line => line.Split('=')[0].Trim()).ToArray();
            var pace = IsDiscrete ? new[] { "reaction_frames=1", "min_slack=1" } : new[] { $"reaction_frames={Math.Clamp(FrameRate / 5, 1, 120)}" };
            return string.Join("\n", pace.Where(line => !own.Contains(line.Split('=')[0])).Append(Defaults));
        }
    }

    /// <summary>
    /// A game of yours: a small plain state, and a step of one frame. Searches copy the state and call the step
    /// millions of times, so it must read nothing but its arguments, and allocate nothing.
    /// </summary>
    /// <typeparam name="TState">All that changes in play, and every constant that a mechanic may change.</typeparam>
    public abstract unsafe class Game<TState> : Game where TState : unmanaged
    {
        /// <summary>Names the game, with a vendor prefix.</summary>
        protected Game(string id) : base(id) { }

        private protected sealed override int StateSize => sizeof(TState);

        /// <summary>Writes the state in which a level starts. It comes zeroed.</summary>
        public abstract void Start(in Level level, ref TState state);

        /// <summary>Plays one frame with some buttons held. Mining tries wild values, and none may make it throw or hang.</summary>
        public abstract Outcome Step(in Level level, ref TState state, uint buttons);

        /// <summary>Where the player is.</summary>
        public abstract Box Body(in TState state);

        /// <summary>Whether play can go on from a state that a mechanic has changed. Unless overridden: outside every wall.</summary>
        public virtual bool IsLegal(in Level level, in TState state) => !level.Touches(Body(state), TileRole.Solid);

        /// <summary>Buttons that can make no difference to the next frame, whichever others are held. It saves searches time.</summary>
        public virtual uint Unheeded(in TState state) => 0;

        /// <summary>
        /// About how many tiles are left to go, which steers the search of a long level. Unless overridden, the
        /// distance to the exit. With pickups, add a dozen or so for each that is left.
        /// </summary>
        public virtual float Hint(in Level level, in TState state)
        {
            var ((x, y), body) = (level.Exit, Body(state));
            return x < 0 ? 0 : (float)(Math.Abs(x - (double)body.X / TileSize) + Math.Abs(y - (double)body.Y / TileSize));
        }

        /// <summary>
        /// The points for one frame, such as 1 for a push or a dash. A solution's score is their sum, and the
        /// parameter <c>score</c> aims at it.
        /// </summary>
        public virtual uint ScoreFrame(in Level level, in TState before, in TState after, uint buttons) => 0;

        private delegate uint Scorer(in Level level, in TState before, in TState after, uint buttons);

        private protected sealed override bool HasScore => new Scorer(ScoreFrame).Method.DeclaringType != typeof(Game<TState>);

        internal sealed override uint ScoreAt(in Level level, void* before, void* after, uint buttons) =>
            ScoreFrame(level, in *(TState*)before, in *(TState*)after, buttons);

        internal sealed override void StartAt(in Level level, void* state) => Start(level, ref *(TState*)state);

        internal sealed override uint StepAt(in Level level, void* state, uint buttons) =>
            Unheeded(*(TState*)state) << 16 | (uint)Step(level, ref *(TState*)state, buttons);

        internal sealed override Box BodyAt(void* state) => Body(in *(TState*)state);

        internal sealed override bool IsLegalAt(in Level level, void* state) => IsLegal(level, in *(TState*)state);

        internal sealed override uint HintAt(in Level level, void* state)
        {
            float tiles = Hint(level, in *(TState*)state);
            return tiles > 0 ? (uint)(Math.Min(tiles, 1e6f) * TilePixels) : 0;
        }

        private protected sealed override IEnumerable<StateField> Reflect()
        {
            var fields = StateLayout<TState>.Fields();
            Sampling.Measure(this, Loader, fields);
            Fields = fields;
            return fields.Concat(StateLayout<TState>.Padding(fields));
        }
    }
}
