using System;
using System.Collections;
using System.IO;
using System.Linq;
using UnityEngine;

/// <summary>Records play for <c>ludogen fit</c>, in Unity. Add it to the player.</summary>
[RequireComponent(typeof(Rigidbody2D))]
public sealed class LudogenRecorder : MonoBehaviour
{
    [Tooltip("The level's top left, in world units.")]
    public Vector2 topLeft;
    public float pixelsPerUnit = 16;
    [Tooltip("A longer move in one frame, in pixels, is a respawn.")]
    public float respawnDistance = 32;
    public string path = "recording.csv";

    /// <summary>The buttons. The controller sets those that it has, in its FixedUpdate.</summary>
    [NonSerialized] public bool left, right, up, down, jump, dash, run;

    private StreamWriter file = StreamWriter.Null;

    private IEnumerator Start()
    {
        var body = GetComponent<Rigidbody2D>();
        file = new StreamWriter(path) { AutoFlush = true };
        file.WriteLine("frame,left,right,up,down,jump,dash,run,x,y");
        Debug.Log("Recording to " + Path.GetFullPath(path));
        var (frame, lastX, lastY) = (0, float.PositiveInfinity, float.PositiveInfinity);
        while (true)
        {
            // This resumes after the physics step.
            yield return new WaitForFixedUpdate();
            var x = (body.position.x - topLeft.x) * pixelsPerUnit;
            var y = (topLeft.y - body.position.y) * pixelsPerUnit;
            var held = new[] { left, right, up, down, jump, dash, run };
            var moved = Math.Sqrt((x - lastX) * (x - lastX) + (y - lastY) * (y - lastY));
            (lastX, lastY) = (x, y);
            if (moved > respawnDistance) frame = 0;
            // A run starts once the player is at rest.
            if (frame == 0 && (moved >= 0.01 || held.Contains(true))) continue;
            var cells = string.Join(",", held.Select(button => button ? 1 : 0));
            file.WriteLine(FormattableString.Invariant($"{frame++},{cells},{x:F3},{y:F3}"));
        }
    }

    private void OnDestroy() => file.Dispose();
}
