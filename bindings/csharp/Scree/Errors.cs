using System;
using System.Text;

namespace Scree;

/// <summary>A call that the library refused. The message names the argument and the cause.</summary>
public sealed class ScreeException(Result code, string message) : Exception(message)
{
    /// <summary>The kind of failure.</summary>
    public Result Code { get; } = code;
}

internal static unsafe class Checks
{
    public static void Succeed(Result result)
    {
        if (result != Result.Ok)
            throw new ScreeException(result, Utf8.Decode(Native.scree_error_message()));
    }

    public static void Require(bool condition, string complaint, string name)
    {
        if (!condition) throw new ArgumentException($"{name}: {complaint}", name);
    }

    public static int Index(int index, int count) =>
        (uint)index < (uint)count ? index : throw new ArgumentOutOfRangeException(nameof(index));

    public static uint Count(int count, string name) =>
        count >= 0 ? (uint)count : throw new ArgumentOutOfRangeException(name);
}

internal static unsafe class Utf8
{
    public static byte[] Encode(string text, string name)
    {
        if (text is null) throw new ArgumentNullException(name);
        Checks.Require(Array.IndexOf(text.ToCharArray(), '\0') < 0, "holds a NUL character", name);
        return Encoding.UTF8.GetBytes(text + "\0");
    }

    public static string Decode(byte* text)
    {
        int length = 0;
        while (text[length] != 0) length++;
        return Encoding.UTF8.GetString(text, length);
    }
}
