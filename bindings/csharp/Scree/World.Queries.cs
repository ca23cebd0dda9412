using static Scree.Checks;
using static Scree.Native;

namespace Scree;

// Without a filter, a query sees every body but triggers. Hits come nearest first.
public sealed unsafe partial class World
{
    /// <summary>Finds a cast's first hit, if it has one.</summary>
    public bool Cast(Cast cast, out Hit hit, Filter? filter = null)
    {
        Filter own = filter ?? Filter.Default;
        fixed (Hit* found = &hit)
            Succeed(scree_query_cast(Handle, &cast, &own, found, Stride<Hit>()));
        return hit.Body != BodyId.None;
    }

    /// <summary>Finds the first hit of each cast, on the world's threads. A miss has no body.</summary>
    public void Cast(Input<Cast> casts, Output<Hit> hits, Filter? filter = null)
    {
        hits.RequireRoom(casts.Count, nameof(hits));
        Filter own = filter ?? Filter.Default;
        fixed (Cast* first = casts)
        fixed (Hit* found = hits)
        {
            Succeed(scree_query_cast_batch(
                Handle, first, Stride<Cast>(), casts.Length, &own, 0, found, Stride<Hit>()));
        }
    }

    /// <inheritdoc cref="scree_query_cast_all"/>
    public int CastAll(Cast cast, Output<Hit> hits, Filter? filter = null) =>
        Search(&scree_query_cast_all, cast, hits, filter);

    /// <inheritdoc cref="scree_query_overlap_ball"/>
    public int Overlap(Ball ball, Output<Hit> hits, Filter? filter = null) =>
        Search(&scree_query_overlap_ball, ball, hits, filter);

    /// <inheritdoc cref="scree_query_overlap_box"/>
    public int Overlap(Box box, Output<Hit> hits, Filter? filter = null) =>
        Search(&scree_query_overlap_box, box, hits, filter);

    /// <summary>Finds as many of the nearest bodies in range as the buffer holds.</summary>
    public int Nearest(Ball range, Output<Hit> hits, Filter? filter = null) =>
        Search(&scree_query_nearest, range, hits, filter);

    private int Search<T>(delegate*<System.IntPtr, T*, Filter*, Hit*, uint, uint, uint*, Result> query,
        T shape, Output<Hit> hits, Filter? filter) where T : unmanaged
    {
        Filter own = filter ?? Filter.Default;
        uint count;
        fixed (Hit* found = hits)
            Succeed(query(Handle, &shape, &own, found, Stride<Hit>(), hits.Capacity, &count));
        return (int)count;
    }
}
