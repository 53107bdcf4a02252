using System.Runtime.InteropServices;
using System.Text;

using static Wakefx.Native;

namespace Wakefx;

/// <summary>Gives the host's texture for a path that a scene names, and its width in pixels. With null it is left out.</summary>
public delegate (object? Texture, int Width) TextureLoader(string path, bool isNoise);

/// <summary>A checked scene file. An empty one has the built-in prefabs. A call that fails leaves it as it was.</summary>
public sealed unsafe class Scene : IDisposable
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int NativeLoader(IntPtr user, TextureRequest* request);

    private delegate Status CallWithLoader(Loader* loader);

    private readonly Handle _handle = new(wake_scene_create(), wake_scene_destroy);
    private bool _isCallingBack;

    public TextureLoader? LoadTexture { get; set; }

    private Handle Handle => _isCallingBack ? throw new InvalidOperationException("A texture loader must not use the scene that called it.") : _handle;

    private void Check(Status status)
    {
        if (status != Status.Ok) throw WakeException.From(status, wake_scene_error(_handle));
    }

    public void Load(string path) => Check(wake_scene_load(Handle, path));

    /// <summary>Reads a file's text. Messages call it <paramref name="path"/>, and its textures are found from there.</summary>
    public void Parse(string text, string? path = null) => Check(wake_scene_parse(Handle, text, (UIntPtr)Encoding.UTF8.GetByteCount(text), path));

    public void Save(string path) => Check(wake_scene_save(Handle, path));

    /// <summary>Edits it by "FIELD=VALUE", as the command's --set.</summary>
    public void Override(string assignment) => Check(wake_scene_override(Handle, assignment));

    private SceneSettings Settings
    {
        get
        {
            var settings = SceneSettings.Blank;
            wake_scene_get_settings(Handle, &settings);
            return settings;
        }
    }

    public Space Space => Settings.Space;
    public double Duration => Settings.Duration;

    /// <summary>The file's own, and then the built-in ones.</summary>
    public IReadOnlyList<(string Name, string Description, double Duration, bool BuiltIn)> GetPrefabs()
    {
        var all = new List<(string, string, double, bool)>();
        var entry = PrefabEntry.Blank;
        while (wake_scene_prefab_at(Handle, all.Count, &entry) == Status.Ok)
        {
            all.Add((WakeException.Text(entry.Name), WakeException.Text(entry.Description), entry.Duration, entry.BuiltIn));
        }
        return all;
    }

    private void WithLoader(World world, CallWithLoader call)
    {
        var load = LoadTexture;
        NativeLoader native = (_, request) =>
        {
            world.BeginCallback();
            _isCallingBack = true;
            try
            {
                var (texture, width) = load!(WakeException.Text(request->Path), request->IsNoise);
                (request->Texture, request->Width) = (texture is null ? 0 : world.HandleOf(texture), width);
                world.EndCallback();
                return 1;
            }
            catch (Exception error)
            {
                world.EndCallback(error);
                return 0;
            }
            finally
            {
                _isCallingBack = false;
            }
        };
        var loader = Loader.Blank with { LoadTexture = load is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(native) };
        var status = call(&loader);
        GC.KeepAlive(native);
        world.Check(Status.Ok);
        Check(status);
    }

    /// <summary>The file's prefab of this name, or else the built-in one, for <see cref="World.Spawn"/>.</summary>
    public Prefab GetPrefab(World world, string name)
    {
        ulong id = 0;
        WithLoader(world, loader => (id = wake_scene_prefab(Handle, world.Handle, name, loader)) == 0 ? wake_scene_error_status(_handle) : Status.Ok);
        return new(world, id);
    }

    /// <summary>After loading again, brings the world's prefabs and their live instances up to date.</summary>
    public void Reload(World world) => WithLoader(world, loader => wake_scene_reload(Handle, world.Handle, loader));

    /// <summary>Applies one of the file's presets, or else a built-in one, to an effect or a style.</summary>
    public void ApplyPreset(Thing target, string name) =>
        WithLoader(target.World, loader => wake_scene_preset_apply(Handle, target.World.Handle, target.Id, name, loader));

    /// <summary>Creates the scene's entities in a world of its space. From then on the player steps that world.</summary>
    public Player CreatePlayer(World world)
    {
        var player = IntPtr.Zero;
        WithLoader(world, loader => (player = wake_player_create(Handle, world.Handle, loader)) == IntPtr.Zero ? wake_scene_error_status(_handle) : Status.Ok);
        return new(world, player);
    }

    public void Dispose() => Handle.Dispose();
}
