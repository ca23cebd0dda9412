using System;
using System.ComponentModel;

namespace Scree;

// netstandard2.0 has no Span<T>. These two let one method take arrays there, and spans too on .NET.

/// <summary>Memory that a call fills: an array, a segment, a span or a pointer.</summary>
public readonly unsafe ref struct Output<T> where T : unmanaged
{
#if NET
    private readonly Span<T> _span;

    private Output(Span<T> span) => _span = span;

    private Output(T[]? array, int start, int count) => _span = new(array, start, count);

    /// <summary>Memory that the garbage collector does not move.</summary>
    public Output(void* first, int count) => _span = new(first, count);

    /// <summary>The number of elements.</summary>
    public int Count => _span.Length;

    /// <summary>Wraps a span.</summary>
    public static implicit operator Output<T>(Span<T> span) => new(span);

    /// <summary>For <c>fixed</c>, which gives null when there is no element.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public ref T GetPinnableReference() => ref _span.GetPinnableReference();
#else
    private readonly T[]? _array;
    private readonly int _start;
    private readonly T* _first;

    private Output(T[]? array, int start, int count)
    {
        _array = count > 0 ? array : null;
        _start = start;
        Count = count;
    }

    /// <summary>Memory that the garbage collector does not move, such as a NativeArray.</summary>
    public Output(void* first, int count)
    {
        if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
        _first = count > 0 ? (T*)first : null;
        Count = count;
    }

    /// <summary>The number of elements.</summary>
    public int Count { get; }

    /// <summary>For <c>fixed</c>, which gives null when there is no element.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public ref T GetPinnableReference() => ref _array is null ? ref *_first : ref _array[_start];
#endif

    internal uint Capacity => (uint)Count;

    /// <summary>Wraps an array; null is empty.</summary>
    public static implicit operator Output<T>(T[]? array) => new(array, 0, array?.Length ?? 0);

    /// <summary>Wraps a part of an array.</summary>
    public static implicit operator Output<T>(ArraySegment<T> segment) =>
        new(segment.Array, segment.Offset, segment.Count);

    internal void RequireRoom(int count, string name) =>
        Checks.Require(Count >= count, "is too short", name);

    internal void RequireRoomOrNone(int count, string name) =>
        Checks.Require(Count == 0 || Count >= count, "is too short", name);
}

/// <summary>Memory that a call reads: an array, a segment, a span or a pointer.</summary>
public readonly unsafe ref struct Input<T> where T : unmanaged
{
    private readonly Output<T> _items;

    private Input(Output<T> items) => _items = items;

    /// <summary>Memory that the garbage collector does not move.</summary>
    public Input(void* first, int count) => _items = new(first, count);

    /// <summary>The number of elements.</summary>
    public int Count => _items.Count;

    internal uint Length => (uint)Count;

    /// <summary>Wraps an array; null is empty.</summary>
    public static implicit operator Input<T>(T[]? array) => new((Output<T>)array);

    /// <summary>Wraps a part of an array.</summary>
    public static implicit operator Input<T>(ArraySegment<T> segment) => new((Output<T>)segment);

#if NET
    /// <summary>Wraps a span.</summary>
    public static implicit operator Input<T>(Span<T> span) => new((Output<T>)span);

    /// <summary>Wraps a span.</summary>
    public static implicit operator Input<T>(ReadOnlySpan<T> span) =>
        System.Runtime.InteropServices.MemoryMarshal.CreateSpan(
            ref System.Runtime.InteropServices.MemoryMarshal.GetReference(span), span.Length);
#endif

    /// <summary>For <c>fixed</c>, which gives null when there is no element.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public ref readonly T GetPinnableReference() => ref _items.GetPinnableReference();

    // The stride at which these are the values of `count` bodies. Without any, the pointer is null,
    // which the C API refuses unless they are optional.
    internal uint StrideFor(int count, string name)
    {
        Checks.Require(Count <= 1 || Count == count, "must hold one value, or one for each", name);
        return Count == 1 ? 0 : (uint)sizeof(T);
    }
}
