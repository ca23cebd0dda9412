using static Scree.Checks;
using static Scree.Native;

namespace Scree;

public sealed unsafe partial class World
{
    /// <inheritdoc cref="scree_world_hash"/>
    public ulong Hash()
    {
        ulong hash;
        Succeed(scree_world_hash(Handle, &hash));
        return hash;
    }

    /// <summary>
    /// Saves a snapshot for rollback in this process, and returns its size. A buffer that is null or
    /// too small is replaced by a larger one, so one that is kept soon makes no more garbage.
    /// </summary>
    public int Save(ref byte[]? buffer)
    {
        ulong size;
        Succeed(scree_snapshot_save(Handle, null, 0, &size));
        if (buffer is null || (ulong)buffer.Length < size) buffer = new byte[size + (size / 4)];
        fixed (byte* bytes = buffer)
            Succeed(scree_snapshot_save(Handle, bytes, (ulong)buffer.Length, &size));
        return (int)size;
    }

    /// <summary>Restores what <see cref="Save"/> wrote.</summary>
    public void Restore(Input<byte> snapshot)
    {
        fixed (byte* bytes = snapshot) Succeed(scree_snapshot_restore(Handle, bytes, snapshot.Length));
    }

    /// <inheritdoc cref="scree_snapshot_forget_before"/>
    public void ForgetSnapshotsBefore(ulong step) => Succeed(scree_snapshot_forget_before(Handle, step));

    /// <summary>Saves a snapshot for any platform and any later version.</summary>
    public byte[] SavePortable()
    {
        ulong size;
        Succeed(scree_snapshot_save_portable(Handle, null, 0, &size));
        byte[] snapshot = new byte[size];
        fixed (byte* bytes = snapshot) Succeed(scree_snapshot_save_portable(Handle, bytes, size, &size));
        return snapshot;
    }

    /// <summary>Restores a portable snapshot, all of which is checked first.</summary>
    public void LoadPortable(Input<byte> snapshot)
    {
        fixed (byte* bytes = snapshot)
            Succeed(scree_snapshot_load_portable(Handle, bytes, snapshot.Length));
    }
}
