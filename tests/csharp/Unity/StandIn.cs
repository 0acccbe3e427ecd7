// The few declarations of Unity's that the package uses, written from its scripting reference. They let the code
// that is only for Unity be compiled and run, and say nothing of how Unity itself behaves.
using System;
using System.Collections.Generic;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEditor
{
    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback? beforeAssemblyReload;

        public static void Raise() => beforeAssemblyReload?.Invoke();
    }
}

namespace UnityEngine
{
    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public static class Application
    {
        public static event Action? quitting;

        public static void Quit() => quitting?.Invoke();
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
    }

    public struct Vector3Int
    {
        public int x, y, z;

        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public sealed class Rigidbody2D
    {
        public Vector2 position { get; set; }
    }

    public sealed class WaitForFixedUpdate { }

    public class MonoBehaviour
    {
        private readonly object[] components = { new Tilemaps.Tilemap(), new Rigidbody2D() };

        public T GetComponent<T>() => (T)Array.Find(components, component => component is T)!;
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase { }

    public sealed class Tilemap
    {
        private readonly Dictionary<Vector3Int, TileBase?> tiles = new();

        public void ClearAllTiles() => tiles.Clear();

        public void SetTile(Vector3Int position, TileBase? tile) => tiles[position] = tile;

        public TileBase? GetTile(Vector3Int position) => tiles.TryGetValue(position, out var tile) ? tile : null;
    }
}
