// Prints what a program may rely on in an assembly, one fact on each line. A compatible change only
// adds lines, and a break takes one away.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

static class CSharpApi
{
    const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance |
        BindingFlags.Static | BindingFlags.FlattenHierarchy;

    static void Main(string[] paths)
    {
        var lines = Assembly.LoadFrom(paths[0]).GetTypes().Where(IsVisible)
            .SelectMany(type => Facts(type).Select(fact => $"{Name(type)}: {fact}"));
        foreach (string line in new SortedSet<string>(lines, StringComparer.Ordinal))
            Console.WriteLine(line);
    }

    static bool IsVisible(Type type) => !type.IsDefined(typeof(CompilerGeneratedAttribute)) && (type.IsPublic ||
        (type.IsNestedPublic || type.IsNestedFamily || type.IsNestedFamORAssem) && IsVisible(type.DeclaringType!));

    static bool IsVisible(MethodBase method) => method.IsPublic || method.IsFamily || method.IsFamilyOrAssembly;

    static IEnumerable<string> Facts(Type type)
    {
        yield return (type.IsEnum ? $"enum of {Name(Enum.GetUnderlyingType(type))}"
            : type.IsInterface ? "interface"
            : !type.IsValueType ? "class"
            : Has(type, "IsByRefLikeAttribute") ? "ref struct" : "struct") + Constraints(type.GetGenericArguments());
        if (!type.IsAbstract)
            yield return "is not abstract";
        for (Type? parent = type.BaseType; parent != null; parent = parent.BaseType)
            yield return $"is a {Name(parent)}";
        foreach (Type contract in type.GetInterfaces().Where(it => IsVisible(it) && !type.IsEnum))
            yield return $"is a {Name(contract)}";

        MethodBase[] methods = type.GetMembers(All).OfType<MethodBase>()
            .Where(it => it.DeclaringType!.Assembly == type.Assembly).ToArray();
        bool isOpen = type.IsInterface || !type.IsSealed && methods.Any(it => it.IsConstructor && IsVisible(it));
        if (isOpen)
        {
            var inherited = type.IsInterface ? type.GetInterfaces().SelectMany(it => it.GetMethods()) : new MethodInfo[0];
            var required = methods.Concat(inherited).Where(it => it.IsAbstract).Select(Signature);
            yield return $"is derived from by writing {{ {string.Join("; ", required.OrderBy(it => it, StringComparer.Ordinal))} }}";
        }
        foreach (MethodBase method in methods.Where(it => isOpen ? IsVisible(it) : it.IsPublic))
        {
            string signature = Signature(method);
            yield return signature;
            if (isOpen && method.IsVirtual && !method.IsFinal)
                yield return $"{signature} can be overridden";
            if (Has(method, "ExtensionAttribute"))
                yield return $"{signature} is an extension";
            foreach (ParameterInfo parameter in method.GetParameters())
            {
                if (parameter.IsOptional)
                    yield return $"{signature} has {parameter.Name} = {parameter.RawDefaultValue ?? "default"}";
                if (parameter.IsDefined(typeof(ParamArrayAttribute)))
                    yield return $"{signature} has params";
            }
        }
        foreach (FieldInfo field in type.GetFields(All).Where(it => it.IsPublic || isOpen && (it.IsFamily || it.IsFamilyOrAssembly)))
        {
            if (field.IsSpecialName || field.DeclaringType!.Assembly != type.Assembly)
                continue;
            FixedBufferAttribute? buffer = field.GetCustomAttribute<FixedBufferAttribute>();
            string kind = buffer == null ? Name(field.FieldType) : $"fixed {Name(buffer.ElementType)}[{buffer.Length}]";
            string declared = $"{Modifiers(field.IsPublic, field.IsStatic)}{kind} {field.Name}";
            yield return field.IsLiteral ? $"{declared} = {field.GetRawConstantValue()}" : declared;
            if (!field.IsLiteral && !field.IsInitOnly)
                yield return $"{declared} can be set";
        }
    }

    static string Signature(MethodBase method)
    {
        string result = method is MethodInfo info ? Passed(info.ReturnParameter) + " " : "";
        var parameters = method.GetParameters().Select(it => $"{Passed(it)} {it.Name}");
        string generics = method.IsGenericMethod ? Constraints(method.GetGenericArguments()) : "";
        return $"{Modifiers(method.IsPublic, method.IsStatic)}{result}{method.Name}({string.Join(", ", parameters)}){generics}";
    }

    static string Modifiers(bool isPublic, bool isStatic) => (isPublic ? "" : "protected ") + (isStatic ? "static " : "");

    static string Passed(ParameterInfo parameter) => !parameter.ParameterType.IsByRef ? Name(parameter.ParameterType)
        : (parameter.IsOut ? "out " : Has(parameter, "IsReadOnlyAttribute") ? "in " : "ref ") + Name(parameter.ParameterType.GetElementType()!);

    static string Constraints(Type[] parameters) => string.Concat(parameters.Select(it =>
        $" where {it.Name}: {(Has(it, "IsUnmanagedAttribute") ? "unmanaged" : it.GenericParameterAttributes.ToString())}" +
        string.Concat(it.GetGenericParameterConstraints().Select(bound => $", {Name(bound)}"))));

    // By name, because the compiler may put these attributes in the assembly itself.
    static bool Has(ICustomAttributeProvider item, string attribute) =>
        item.GetCustomAttributes(false).Any(it => it.GetType().Name == attribute);

    static string Name(Type type) => type.ToString();
}
