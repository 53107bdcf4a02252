using System.Runtime.InteropServices;

namespace Wakefx;

/// <summary>Native memory that is freed once, and never while a call is using it.</summary>
internal sealed class Handle : SafeHandle
{
    private readonly Action<IntPtr> _destroy;

    public Handle(IntPtr pointer, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
    {
        _destroy = destroy;
        SetHandle(pointer);
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        _destroy(handle);
        return true;
    }
}
