using static Scree.Checks;
using static Scree.Native;

namespace Scree;

// A method that takes many ids refuses a stale one, unless told to skip them; it then returns how
// many it skipped. Where it takes values, a single one is for every body.
public sealed unsafe partial class World
{
    /// <summary>Whether the id names a living body.</summary>
    public bool Exists(BodyId id) => scree_body_exists(Handle, id) != 0;

    /// <summary>Reads one field of a body.</summary>
    public T Get<T>(BodyId id, Field<T> field) where T : unmanaged
    {
        T value;
        Succeed(scree_body_get(Handle, id, (uint)field.Id, &value, Stride<T>()));
        return value;
    }

    /// <summary>Writes one field of a body. A new position or rotation is a teleport.</summary>
    public void Set<T>(BodyId id, Field<T> field, T value) where T : unmanaged =>
        Succeed(scree_body_set(Handle, id, (uint)field.Id, &value, Stride<T>()));

    /// <inheritdoc cref="scree_body_destroy"/>
    public void Destroy(BodyId id) => Succeed(scree_body_destroy(Handle, id));

    /// <summary>Reads one field of many bodies. Returns the number of stale ids skipped.</summary>
    public int Get<T>(Input<BodyId> ids, Field<T> field, Output<T> values, bool skipStale = false)
        where T : unmanaged
    {
        values.RequireRoom(ids.Count, nameof(values));
        uint skipped = 0;
        fixed (BodyId* bodies = ids)
        fixed (T* first = values)
        {
            Succeed(scree_bodies_get(Handle, bodies, sizeof(BodyId), ids.Length, (uint)field.Id,
                first, Stride<T>(), skipStale ? &skipped : null));
        }
        return (int)skipped;
    }

    /// <summary>Writes one field of many bodies. Returns the number of stale ids skipped.</summary>
    public int Set<T>(Input<BodyId> ids, Field<T> field, Input<T> values, bool skipStale = false)
        where T : unmanaged
    {
        uint skipped = 0;
        fixed (BodyId* bodies = ids)
        fixed (T* first = values)
        {
            Succeed(scree_bodies_set(Handle, bodies, sizeof(BodyId), ids.Length, (uint)field.Id,
                first, values.StrideFor(ids.Count, nameof(values)), skipStale ? &skipped : null));
        }
        return (int)skipped;
    }

    /// <summary>Destroys many bodies. Returns the number of stale ids skipped.</summary>
    public int Destroy(Input<BodyId> ids, bool skipStale = false)
    {
        uint skipped = 0;
        fixed (BodyId* bodies = ids)
        {
            Succeed(scree_bodies_destroy(
                Handle, bodies, sizeof(BodyId), ids.Length, skipStale ? &skipped : null));
        }
        return (int)skipped;
    }

    /// <summary>Reads one field of the bodies of some kinds and layers, in a stable order.</summary>
    public int GetGroup<T>(Kind kinds, uint mask, Field<T> field, Output<T> values) where T : unmanaged
    {
        uint count;
        fixed (T* first = values)
        {
            Succeed(scree_group_get(
                Handle, (uint)kinds, mask, (uint)field.Id, first, Stride<T>(), values.Capacity, &count));
        }
        return (int)count;
    }

    /// <summary>Writes one field of a group: one value for all, or one for each.</summary>
    public void SetGroup<T>(Kind kinds, uint mask, Field<T> field, Input<T> values) where T : unmanaged
    {
        fixed (T* first = values)
        {
            Succeed(scree_group_set(Handle, (uint)kinds, mask, (uint)field.Id, first,
                values.StrideFor(values.Count, nameof(values)), values.Length));
        }
    }

    /// <summary>Destroys the bodies of some kinds and layers.</summary>
    public void DestroyGroup(Kind kinds, uint mask) =>
        Succeed(scree_group_destroy(Handle, (uint)kinds, mask));

    /// <summary>The body with this entity key, or <see cref="BodyId.None"/>.</summary>
    public BodyId FindEntity(ulong entity)
    {
        BodyId id;
        Succeed(scree_entities_find(Handle, &entity, 0, 1, &id));
        return id;
    }

    /// <summary>Declares data of the game's own on every body, which is zero at spawn.</summary>
    public Field<T> DeclareColumn<T>(string name) where T : unmanaged
    {
        uint field;
        fixed (byte* text = Utf8.Encode(name, nameof(name)))
            Succeed(scree_column_declare(Handle, text, Stride<T>(), &field));
        return new((FieldId)field);
    }

    /// <summary>
    /// Steers kinematic colliders to these poses in <paramref name="seconds"/>, or in one step if that
    /// is less. Either buffer may be empty. Returns the number of stale ids skipped.
    /// </summary>
    public int MoveTo(Input<BodyId> ids, Input<Vec3> positions, Input<Quat> rotations, float seconds,
        bool skipStale = false)
    {
        uint skipped = 0;
        fixed (BodyId* bodies = ids)
        fixed (Vec3* places = positions)
        fixed (Quat* turns = rotations)
        {
            Succeed(scree_colliders_move_to(Handle, bodies, sizeof(BodyId), ids.Length,
                places, positions.StrideFor(ids.Count, nameof(positions)),
                turns, rotations.StrideFor(ids.Count, nameof(rotations)),
                seconds, skipStale ? &skipped : null));
        }
        return (int)skipped;
    }

    /// <summary>Steers one kinematic collider to a pose.</summary>
    public void MoveTo(BodyId id, Vec3 position, Quat rotation, float seconds) =>
        MoveTo(new Input<BodyId>(&id, 1), new(&position, 1), new(&rotation, 1), seconds);
}
