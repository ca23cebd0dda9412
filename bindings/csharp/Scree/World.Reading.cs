using static Scree.Checks;
using static Scree.Native;

namespace Scree;

public sealed unsafe partial class World
{
    /// <summary>
    /// Reads the events of the last update or step, in order. The <paramref name="first"/> of them
    /// are passed over and not counted, so a small buffer can read them all in turns.
    /// </summary>
    public int GetEvents(Output<BodyEvent> events, EventType types = EventType.All, int first = 0)
    {
        uint count;
        fixed (BodyEvent* buffer = events)
        {
            Succeed(scree_world_get_events(Handle, (uint)types, Count(first, nameof(first)),
                buffer, Stride<BodyEvent>(), events.Capacity, &count));
        }
        return (int)count;
    }

    /// <inheritdoc cref="scree_world_get_contacts"/>
    public int GetContacts(Output<Contact> contacts)
    {
        uint count;
        fixed (Contact* buffer = contacts)
            Succeed(scree_world_get_contacts(Handle, buffer, Stride<Contact>(), contacts.Capacity, &count));
        return (int)count;
    }

    /// <inheritdoc cref="scree_body_get_contacts"/>
    public int GetContacts(BodyId id, Output<Contact> contacts)
    {
        uint count;
        fixed (Contact* buffer = contacts)
        {
            Succeed(scree_body_get_contacts(
                Handle, id, buffer, Stride<Contact>(), contacts.Capacity, &count));
        }
        return (int)count;
    }

    /// <summary>The "grounded" test: whether a sphere touches a surface, and where most.</summary>
    public bool TryGetSurfaceContact(BodyId id, out Contact contact)
    {
        fixed (Contact* found = &contact)
            Succeed(scree_spheres_get_surface_contacts(Handle, &id, 0, 1, found, Stride<Contact>(), null));
        return contact.Other != BodyId.None;
    }

    /// <summary>
    /// Fills a renderer's instance buffer, whose elements are bare floats or whole instances, such as
    /// an engine's matrices. <paramref name="ids"/> gets the body of each instance, and bodies outside
    /// one of the <paramref name="planes"/> are left out.
    /// </summary>
    public int Export<T>(ExportDef def, Output<T> instances, out Bounds bounds,
        Output<BodyId> ids = default, Input<Plane> planes = default) where T : unmanaged
    {
        uint stride = typeof(T) == typeof(float) ? FloatsIn(def.Layout) * sizeof(float) : Stride<T>();
        uint capacity = (uint)((ulong)instances.Capacity * Stride<T>() / stride);
        ids.RequireRoomOrNone((int)capacity, nameof(ids));
        uint count;
        fixed (T* buffer = instances)
        fixed (BodyId* bodies = ids)
        fixed (Plane* frustum = planes)
        fixed (Bounds* around = &bounds)
        {
            var field = new FieldOutput { Field = FieldId.Id, Stride = sizeof(BodyId), Values = bodies };
            if (bodies != null)
            {
                Require(def.FieldCount == 0, "must be empty if def has fields", nameof(ids));
                def.Fields = &field;
                def.FieldCount = 1;
            }
            if (frustum != null)
            {
                def.Planes = frustum;
                def.PlaneCount = planes.Length;
            }
            Succeed(scree_export_instances(Handle, &def, buffer, stride, capacity, &count, around));
        }
        return (int)count;
    }

    /// <summary>Writes debug geometry as coloured lines.</summary>
    public int GetDebugLines(Output<Line> lines, Draw parts = Draw.All)
    {
        uint count;
        fixed (Line* buffer = lines)
        {
            Succeed(scree_inspect_lines(
                Handle, (uint)parts, null, buffer, Stride<Line>(), lines.Capacity, &count));
        }
        return (int)count;
    }

    private static uint FloatsIn(Layout layout) => layout switch
    {
        Layout.ColumnMajor4x4 => 16,
        Layout.RowMajor3x4 => 12,
        Layout.RowMajor2x4 => 8,
        _ => 4,
    };
}
