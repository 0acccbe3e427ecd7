using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Ludogen.Native;

namespace Ludogen.Tests
{
    /// <summary>The bindings against the headers, which are read from the root of the repository.</summary>
    internal static class LayoutTests
    {
        private static readonly Type[] Structs = typeof(Ludo).Assembly.GetTypes()
            .Where(type => type.Namespace == typeof(Ludo).Namespace && type.IsValueType && !type.IsNested && type.GetFields().Length > 0).ToArray();

        private static string Headers => File.ReadAllText("include/ludogen.h") + File.ReadAllText("include/ludogen_plugin.h");

        public static void EveryStructIsLaidOutAsTheCCompilerDoes()
        {
            Expect.Equal(Regex.Matches(Headers, @"typedef struct \w+ \{").Count, Structs.Length);
            var claims = Structs.SelectMany(type => type.GetFields()
                .Select(field => $"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}"
                    + $" && sizeof((({type.Name} *)0)->{field.Name}) == {SizeOf(field.FieldType)}")
                .Append($"sizeof({type.Name}) == {SizeOf(type)} && {SizeOf(type)} == {Marshal.SizeOf(type)}")).ToArray();
            Expect.Equal("", Objections(claims));
            Expect.That(Objections("sizeof(LudoText) == 1") != "", "the compiler refuses a false claim");
        }

        public static void EveryFunctionIsDeclaredAndExported()
        {
            var declared = typeof(Ludo).GetMethods(BindingFlags.Public | BindingFlags.Static).Select(method => method.Name).OrderBy(name => name);
            var wanted = Regex.Matches(Headers, @"(?m)^LudoStatus (\w+)\(").Cast<Match>().Select(match => match.Groups[1].Value).OrderBy(name => name);
            Expect.Equal(string.Join(" ", wanted), string.Join(" ", declared));
            Marshal.PrelinkAll(typeof(Ludo));
        }

        /// <summary>IL2CPP can give native code only static, non-generic methods that are marked.</summary>
        public static void EveryCallbackSuitsIl2Cpp()
        {
            using var registry = Fixtures.WithHills();
            using var job = registry.Start(Fixtures.Small(), threads: 2);
            using var player = registry.Play(job.Run());
            player.Describe(new GameScene());
            var kept = (System.Collections.Generic.List<Delegate>)typeof(Interop.Entry).GetField("Kept", BindingFlags.NonPublic | BindingFlags.Static)!.GetValue(null)!;
            Expect.Equal(19, kept.Count);
            foreach (var (method, type) in kept.Select(callback => (callback.Method, callback.GetType())))
            {
                var mark = method.CustomAttributes.SingleOrDefault(it => it.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                Expect.That(method.IsStatic && !method.IsGenericMethod && !method.DeclaringType!.IsGenericType, $"{method} is static and not generic");
                Expect.That(type.Equals(mark?.ConstructorArguments[0].Value), $"{method} is marked as a {type}");
            }
        }

        private static int SizeOf(Type type) => type.IsPointer
            ? IntPtr.Size
            : (int)typeof(LayoutTests).GetMethod(nameof(ManagedSize), BindingFlags.NonPublic | BindingFlags.Static)!.MakeGenericMethod(type).Invoke(null, null)!;

        private static unsafe int ManagedSize<T>() where T : unmanaged => sizeof(T);

        private static string Objections(params string[] claims)
        {
            using var compiler = Process.Start(new ProcessStartInfo("cc", "-std=c11 -Iinclude -fsyntax-only -xc -")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardError = true,
            })!;
            compiler.StandardInput.Write("#include \"ludogen.h\"\n" + string.Concat(claims.Select(claim => $"_Static_assert({claim}, \"\");\n")));
            compiler.StandardInput.Close();
            string said = compiler.StandardError.ReadToEnd();
            compiler.WaitForExit();
            return compiler.ExitCode == 0 ? "" : $"status {compiler.ExitCode}: {said}";
        }
    }
}
