using System.Runtime.InteropServices;

namespace Wakefx;

/// <summary>A refusal by the library, in its own words. The call that threw it changed nothing.</summary>
public sealed class WakeException(Status status, string message) : Exception(message)
{
    public Status Status { get; } = status;

    internal static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8) ?? "";

    internal static Exception From(Status status, IntPtr message) => status == Status.ErrorId
        ? new ObjectDisposedException(null, $"It has been disposed, or has faded away ({Text(message)}).")
        : new WakeException(status, Text(message));
}
