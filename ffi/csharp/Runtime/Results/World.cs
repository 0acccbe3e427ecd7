#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Ludogen
{
    /// <summary>What the recipe <c>world</c> makes. Places and sizes are in tiles.</summary>
    public sealed class World : Stage
    {
        /// <summary>Reads a pack of that recipe.</summary>
        public World(Pack pack) : base(pack.Of("world"))
        {
            Tiles = Parts["rows"].AsGrid();
            Rooms = Parts.Groups("rooms").Select(parts => new Room(parts)).ToArray();
            Gates = Parts.Groups("gates").Select(parts => new Gate(parts)).ToArray();
            var table = Parts["doorways"];
            Doorways = table.Rows(row => new Doorway(table, row));
        }

        /// <summary>The whole world, in its game's tiles.</summary>
        public TileGrid Tiles { get; }

        /// <summary>The rooms. The first has the start.</summary>
        public IReadOnlyList<Room> Rooms { get; }

        /// <summary>Every way from one room into another.</summary>
        public IReadOnlyList<Doorway> Doorways { get; }

        /// <summary>The pickups, in the order in which they are found.</summary>
        public IReadOnlyList<Gate> Gates { get; }

        /// <summary>A rectangle of the world, walls included.</summary>
        public sealed class Room
        {
            internal Room(Parts parts)
            {
                var cells = parts["_"];
                Bounds = ((int)cells["x"], (int)cells["y"], (int)cells["width"], (int)cells["height"]);
                (Stage, Order, Role) = ((int)cells["stage"], (int)cells["order"], parts["role"].AsText());
            }

            /// <summary>Where it lies.</summary>
            public (int X, int Y, int Width, int Height) Bounds { get; }

            /// <summary><c>start</c>, <c>hall</c>, <c>gate</c>, <c>reward</c>, <c>exit</c>, a pickup's name, or one of <c>roles</c>.</summary>
            public string Role { get; }

            /// <summary>How many pickups it takes to get into it.</summary>
            public int Stage { get; }

            /// <summary>When the proof first enters it, from 1; or 0 if it never does.</summary>
            public int Order { get; }
        }

        /// <summary>A gap through the walls of two rooms.</summary>
        public sealed class Doorway
        {
            internal Doorway(Part table, int row)
            {
                int Cell(string column) => (int)table[row, column];
                (From, To, Bounds) = (Cell("from"), Cell("to"), (Cell("x"), Cell("y"), Cell("width"), Cell("height")));
                (IsLocked, IsOneWay) = (Cell("locked") != 0, Cell("one_way") != 0);
            }

            /// <summary>An index in <see cref="Rooms"/>.</summary>
            public int From { get; }

            /// <summary>The other room's.</summary>
            public int To { get; }

            /// <summary>Where it lies.</summary>
            public (int X, int Y, int Width, int Height) Bounds { get; }

            /// <summary>Whether it has a door that takes a key.</summary>
            public bool IsLocked { get; }

            /// <summary>Whether it is a drop from <see cref="From"/> back to an earlier stage.</summary>
            public bool IsOneWay { get; }
        }

        /// <summary>A key or an ability, and what it opens.</summary>
        public sealed class Gate
        {
            internal Gate(Parts parts)
            {
                (Place, Room) = (((int)parts["_"]["x"], (int)parts["_"]["y"]), (int)parts["_"]["room"]);
                (Pickup, Opens) = (parts["pickup"].AsText(), parts["opens"].AsText());
            }

            /// <summary>The pickup's tile.</summary>
            public (int X, int Y) Place { get; }

            /// <summary>Its room's index in <see cref="Rooms"/>.</summary>
            public int Room { get; }

            /// <summary>The name of its kind of tile.</summary>
            public string Pickup { get; }

            /// <summary>The door or the move, as <c>gates</c> names it.</summary>
            public string Opens { get; }
        }
    }
}
