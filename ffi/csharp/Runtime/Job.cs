#nullable enable
using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;
using Ludogen.Interop;
using Ludogen.Native;

namespace Ludogen
{
    /// <summary>
    /// A recipe at work. It does nothing until it is stepped, and how it is stepped never changes its result.
    /// Any thread may call it; a call waits for the step that is in progress on another.
    /// </summary>
    public sealed unsafe class Job : IDisposable
    {
        // The bounds of one thread's work between looks at the clock.
        private const ulong LeastSlice = 64, MostSlice = 32768;
        private const double RunSliceMilliseconds = 20, ReportMilliseconds = 100;

        private readonly JobHandle handle = new();
        private readonly Fault fault = new();
        private readonly Turns turns = new();
        private readonly Words words = new();
        private readonly ulong threads;
        private ulong slice = LeastSlice;

        internal Job(in Call registry, Handle maker, LudoRequest request)
        {
            var error = Call.NoError;
            LudoJob* made = null;
            var status = Ludo.ludo_job_create(registry.Registry, &request, null, 0, &made, &error);
            if (made != null) handle.Own((IntPtr)made, maker);
            registry.Check(status, &error);
            threads = request.slots;
            if (threads > 1)
            {
                handle.Crew = new Crew((int)threads);
                var workers = handle.Crew.Table;
                Call.Must(Ludo.ludo_job_set_workers(made, &workers, &error), &error);
            }
            RunningJobs.Add(handle);
        }

        /// <summary>The pack that it verifies, if it does.</summary>
        internal Pack? Verified { get; set; }

        private delegate Status Writer(LudoJob* job, void* buffer, ulong capacity, ulong* size, LudoError* error);

        /// <summary>Whether a step has said that there is no more to do.</summary>
        public bool IsFinished { get; private set; }

        /// <summary>How far it has come.</summary>
        public JobProgress Progress
        {
            get
            {
                using var call = new Call(handle, fault, turns);
                var (error, progress) = (Call.NoError, new LudoProgress { size = (uint)sizeof(LudoProgress) });
                call.Check(Ludo.ludo_job_progress(call.Job, &progress, &error), &error);
                return new JobProgress(progress, words.Read(Utf8.Bytes(progress.phase)), words.Read(Utf8.Bytes(progress.activity)));
            }
        }

        /// <summary>Jobs that agree in this and in the seed make the same pack on every machine.</summary>
        public ulong Fingerprint
        {
            get
            {
                using var call = new Call(handle, fault, turns);
                var (error, fingerprint) = (Call.NoError, 0ul);
                call.Check(Ludo.ludo_job_fingerprint(call.Job, &fingerprint, &error), &error);
                return fingerprint;
            }
        }

        /// <summary>
        /// Disposes every job, and waits for the steps that are in progress on other threads. It is called for
        /// you before a domain is unloaded, and when a Unity player or play mode ends.
        /// </summary>
        public static void EndAll() => RunningJobs.End();

        /// <summary>Does about so much work, in units of one simulated frame, and says whether it has finished.</summary>
        /// <exception cref="LudogenException">It failed or found nothing. What it had certified can still be read.</exception>
        public bool Step(ulong budget)
        {
            using var call = new Call(handle, fault, turns);
            var (error, finished) = (Call.NoError, 0u);
            call.Check(Ludo.ludo_job_step(call.Job, budget, &finished, &error), &error);
            return IsFinished = finished != 0;
        }

        /// <summary>Works for about so long, and says whether it has finished. It allocates no managed memory.</summary>
        public bool StepFor(double milliseconds)
        {
            if (!(milliseconds >= 0)) throw new ArgumentOutOfRangeException(nameof(milliseconds), milliseconds, "It is 0 or more.");
            for (double now = Now(), until = now + milliseconds; !Step(slice * threads);)
            {
                double before = now;
                now = Now();
                // A slice is kept near a twentieth of the time, which is what the call then overshoots by.
                slice = now - before < milliseconds / 20 ? Math.Min(2 * slice, MostSlice) : Math.Max(slice / 2, LeastSlice);
                if (now >= until) return false;
            }
            return true;
        }

        /// <summary>Finishes the job on this thread, and gives the pack that it made or verified. Once cancelled, it can still be read, saved or run again.</summary>
        public Pack Run(IProgress<JobProgress>? progress = null, CancellationToken cancellation = default)
        {
            for (double reported = double.NegativeInfinity; ;)
            {
                cancellation.ThrowIfCancellationRequested();
                bool finished = StepFor(RunSliceMilliseconds);
                if (progress != null && (finished || Now() - reported >= ReportMilliseconds))
                {
                    progress.Report(Progress);
                    reported = Now();
                }
                if (finished) return Verified ?? Pack();
            }
        }

        /// <summary>Finishes the job on a thread of its own. Disposing the job cancels the task too.</summary>
        public Task<Pack> RunAsync(IProgress<JobProgress>? progress = null, CancellationToken cancellation = default) =>
            InBackground(progress, cancellation, disposes: false);

        /// <summary>The results that are certified so far, which are all of them once it has finished.</summary>
        public Pack Pack() => new(Write(Ludo.ludo_job_write_pack));

        /// <summary>
        /// A copy of the parts so far. A job that verifies has its pack's, and then a group <c>verified/N</c> for each claim,
        /// with the texts <c>claim</c>, <c>about</c>, <c>says</c> and <c>strength</c>: proved, searched or unproved.
        /// </summary>
        public Parts Results()
        {
            using var call = new Call(handle, fault, turns);
            var (error, view) = (Call.NoError, new LudoParts { size = (uint)sizeof(LudoParts) });
            call.Check(Ludo.ludo_job_results(call.Job, &view, &error), &error);
            return Parts.Copy(view);
        }

        /// <summary>Bytes from which <see cref="Registry.Resume"/> gives the result of an unbroken run.</summary>
        public byte[] Checkpoint() => Write(Ludo.ludo_job_write_checkpoint);

        /// <summary>Ends the job, finished or not. A step in progress runs to its end first.</summary>
        public void Dispose() => handle.Dispose();

        internal Task<Pack> InBackground(IProgress<JobProgress>? progress, CancellationToken cancellation, bool disposes)
        {
            var result = new TaskCompletionSource<Pack>(TaskCreationOptions.RunContinuationsAsynchronously);
            new Thread(Finish) { IsBackground = true, Name = "Ludogen job" }.Start();
            return result.Task;

            void Finish()
            {
                Action settle;
                try
                {
                    var pack = Run(progress, cancellation);
                    settle = () => result.SetResult(pack);
                }
                catch (Exception ending) when (ending is OperationCanceledException || (ending is ObjectDisposedException && handle.IsDisposed))
                {
                    settle = () => result.TrySetCanceled(cancellation);
                }
                catch (Exception failure)
                {
                    settle = () => result.SetException(failure);
                }
                if (disposes) Dispose();
                settle();
            }
        }

        private static double Now() => Stopwatch.GetTimestamp() * 1000.0 / Stopwatch.Frequency;

        private byte[] Write(Writer writer)
        {
            using var call = new Call(handle, fault, turns);
            var (error, size) = (Call.NoError, 0ul);
            call.Check(writer(call.Job, null, 0, &size, &error), &error);
            var bytes = new byte[size];
            fixed (byte* buffer = bytes) call.Check(writer(call.Job, buffer, size, &size, &error), &error);
            return bytes;
        }

        private sealed class JobHandle : Handle
        {
            public JobHandle() : base(nameof(Job)) { }

            public Crew? Crew { get; set; }

            protected override void Destroy()
            {
                Ludo.ludo_job_destroy((LudoJob*)handle, null);
                Crew?.Dismiss();
            }
        }
    }
}
