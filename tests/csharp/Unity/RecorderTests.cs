using System.Collections;
using System.Globalization;
using System.IO;
using System.Reflection;
using UnityEngine;

namespace Ludogen.Tests
{
    /// <summary>The recorder for Unity, against the stand-in.</summary>
    internal static class RecorderTests
    {
        private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance;

        public static void RunsStartFromRestInPixelsWithYDownAndAPointInEveryCulture()
        {
            var (usual, german) = (CultureInfo.CurrentCulture, (CultureInfo)CultureInfo.InvariantCulture.Clone());
            german.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = german;
            var recorder = new LudogenRecorder { topLeft = new Vector2(-1, 10), path = Path.GetTempFileName() };
            var steps = (IEnumerator)recorder.GetType().GetMethod("Start", Hidden)!.Invoke(recorder, null);
            steps.MoveNext();
            foreach (var (x, y, jump) in new[] { (0, 2f, false), (0, 2f, false), (0, 2.5f, true), (9, 2f, false), (9, 2f, false) })
            {
                (recorder.GetComponent<Rigidbody2D>().position, recorder.jump) = (new Vector2(x, y), jump);
                steps.MoveNext();
            }
            recorder.GetType().GetMethod("OnDestroy", Hidden)!.Invoke(recorder, null);
            CultureInfo.CurrentCulture = usual;
            var written = string.Join(" ", File.ReadAllLines(recorder.path));
            File.Delete(recorder.path);
            Expect.Equal(
                "frame,left,right,up,down,jump,dash,run,x,y 0,0,0,0,0,0,0,0,16.000,128.000 " +
                "1,0,0,0,0,1,0,0,16.000,120.000 0,0,0,0,0,0,0,0,160.000,128.000", written);
        }
    }
}
