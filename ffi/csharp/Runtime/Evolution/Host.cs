#nullable enable
using System;
using System.Runtime.InteropServices;
using Ludogen.Interop;
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>
    /// What the library lends for the length of one call of a species or judge. A function that is misused gives
    /// zero, and ends the job with a message when your method returns.
    /// </summary>
    public readonly unsafe ref struct Host
    {
        private readonly HostFunctions lent;
        private readonly LudoCall* call;

        internal Host(LudoHost* host, LudoCall* call)
        {
            lent = HostFunctions.Of(host);
            this.call = call;
        }

        /// <summary>A random number from 0 up to, but not including, a bound. Use no other randomness.</summary>
        public int Below(int bound) =>
            bound > 0 ? (int)lent.Below(call, (uint)bound) : throw new ArgumentOutOfRangeException(nameof(bound), bound, "It is 1 or more.");

        /// <summary>A random number from 0 up to, but not including, 1.</summary>
        public double Unit() => lent.Unit(call);

        /// <summary>The value of a numeric parameter, or 0 if it has none.</summary>
        public double Number(string parameter)
        {
            byte* name = stackalloc byte[Utf8.NameRoom];
            return lent.Number(call, Utf8.Name(parameter, name));
        }

        /// <summary>The value of any parameter. Unlike the rest, this allocates.</summary>
        public string Text(string parameter)
        {
            byte* name = stackalloc byte[Utf8.NameRoom];
            LudoText value;
            lent.Text(call, Utf8.Name(parameter, name), &value);
            return Utf8.Read(value);
        }

        /// <summary>A part of the design: the candidate's, then its collaborators', the recipe's and the given ones.</summary>
        public PartView Find(string part)
        {
            byte* name = stackalloc byte[Utf8.NameRoom];
            var found = new LudoPart { size = (uint)sizeof(LudoPart) };
            bool exists = lent.Find(call, Utf8.Name(part, name), &found) != 0;
            return new PartView(this, found, exists);
        }

        /// <summary>Writes a grid of ASCII tiles. Parts are written by <c>Express</c>, and by a recipe's check.</summary>
        public void PutGrid(string name, ReadOnlySpan<byte> tiles, int width)
        {
            fixed (byte* data = &MemoryMarshal.GetReference(tiles)) Put(PartKind.Grid, name, null, data, tiles.Length, width);
        }

        /// <summary>Writes a table with columns such as <c>x,y,lit:bool</c>, from its numbers row by row.</summary>
        public void PutTable(string name, string columns, ReadOnlySpan<double> numbers)
        {
            fixed (double* data = &MemoryMarshal.GetReference(numbers)) Put(PartKind.Table, name, columns, data, numbers.Length);
        }

        /// <summary>Writes a record, with a number for each column.</summary>
        public void PutRecord(string name, string columns, ReadOnlySpan<double> numbers)
        {
            fixed (double* data = &MemoryMarshal.GetReference(numbers)) Put(PartKind.Record, name, columns, data, numbers.Length);
        }

        /// <summary>Writes a text, from its UTF-8.</summary>
        public void PutText(string name, ReadOnlySpan<byte> text)
        {
            fixed (byte* data = &MemoryMarshal.GetReference(text)) Put(PartKind.Text, name, null, data, text.Length);
        }

        /// <summary>Writes any bytes.</summary>
        public void PutBlob(string name, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* data = &MemoryMarshal.GetReference(bytes)) Put(PartKind.Blob, name, null, data, bytes.Length);
        }

        /// <summary>
        /// Records work done by an evaluation, in units of about 50 ns, and says whether the slice has more. If not, a
        /// long one keeps its place in its scratch and gives <see cref="Score.Pending"/>.
        /// </summary>
        public bool Charge(uint work) => lent.Charge(call, work) != 0;

        /// <summary>
        /// Has the library search or play the level that the parts <c>game</c>, <c>rows</c> and <c>mechanic</c> give.
        /// It needs <see cref="Needs.SearchStates"/>. If the answer is pending, give <see cref="Score.Pending"/> and ask again.
        /// </summary>
        /// <param name="question">What to find out.</param>
        /// <param name="touched">Empty, or a byte for each tile, which is set to whether the player touched it.</param>
        public Answer Ask(in Question question, Span<byte> touched = default)
        {
            byte* inputs = stackalloc byte[Utf8.NameRoom];
            fixed (byte* tiles = touched)
            {
                var query = new LudoQuery
                {
                    size = (uint)sizeof(LudoQuery),
                    method = (uint)question.Method,
                    without_mechanic = question.WithoutMechanic ? 1u : 0u,
                    banned = question.BannedButtons,
                    reaction_frames = question.ReactionFrames,
                    max_frames = question.MaxFrames,
                    merge_px = question.MergePixels,
                    inputs = question.Inputs == null ? null : Utf8.Name(question.Inputs, inputs),
                    touched = tiles,
                    touched_size = (uint)touched.Length,
                };
                return new Answer(lent.Ask(call, &query), query);
            }
        }

        /// <summary>Ends the job with a message once your method returns. Unlike an exception, it leaves the results readable.</summary>
        public void Fail(Status status, string message)
        {
            fixed (byte* text = Utf8.Terminated(message)) lent.Fail(call, status, text);
        }

        internal double Cell(LudoPart part, int row, string column)
        {
            byte* name = stackalloc byte[Utf8.NameRoom];
            return lent.Cell(call, &part, (uint)row, Utf8.Name(column, name));
        }

        /// <summary>Gives the object that a callback is for, and says whether to go on. After an exception, it ends the job.</summary>
        internal bool Begin<T>(out T target)
        {
            target = Tables.Target<T>(lent.User(call));
            if (!Fault.IsPending) return true;
            Abandon();
            return false;
        }

        internal void Keep(string id, string method, Exception exception)
        {
            Fault.Keep(id, method, exception);
            Abandon();
        }

        /// <summary>Ends the job with no message, since the exception will give one.</summary>
        private void Abandon()
        {
            byte empty = 0;
            lent.Fail(call, Status.PluginFailed, &empty);
        }

        private void Put(PartKind kind, string name, string? columns, void* data, int count, int width = 0)
        {
            const int ColumnsRoom = 1024;
            byte* room = stackalloc byte[Utf8.NameRoom + ColumnsRoom];
            var part = new LudoNewPart
            {
                size = (uint)sizeof(LudoNewPart),
                kind = (uint)kind,
                name = Utf8.Name(name, room),
                columns = columns == null ? null : Utf8.Name(columns, room + Utf8.NameRoom, ColumnsRoom),
                data = data,
                count = (uint)count,
                width = (uint)width,
            };
            lent.Put(call, &part);
        }
    }
}
