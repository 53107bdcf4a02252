// Traces a pixel's ray to a rounded box or a plane, and lights what it meets.

const int MAX_LIGHTS = 8;
const int PASS_WHOLE = 0, PASS_INSIDES = 1, PASS_FILL_OUTLINES = 2, PASS_BLEND_OUTLINES = 3;
const int PASS_SKY = 4;

flat in vec4 v_center, v_extents, v_color;
flat in mat3 v_axes;
flat in float v_mirror;

uniform mat4 u_matrix;
uniform vec2 u_size;
uniform vec3 u_eye, u_right, u_up, u_forward;
uniform vec2 u_pixel;  // a pixel at depth z is x + y * z wide
uniform float u_reach; // from the eye to the camera's target
uniform vec3 u_ambient, u_sun, u_sun_direction;
uniform vec4 u_lights[2 * MAX_LIGHTS]; // position and radius, then colour and strength
uniform vec3 u_sky, u_background, u_fog_color;
uniform float u_fog_density;
uniform bool u_flat;
uniform int u_pass;
uniform sampler2D u_covered, u_backdrop;
uniform bool u_has_backdrop;

out vec4 o_color;

struct Surface {
    vec3 point, normal;
    float coverage;
};

float pixel_at(vec3 point) {
    return u_pixel.x + u_pixel.y * max(dot(point - u_eye, u_forward), 0.0);
}

// From the box inside the rounding to a point, in the prop's own axes.
vec3 offset_of(vec3 point) {
    return point - clamp(point, -v_extents.xyz, v_extents.xyz);
}

Surface trace_box(vec3 origin, vec3 direction) {
    // Starting beside the centre keeps the numbers as small as the prop.
    vec3 start = origin - v_center.xyz;
    start = (start - direction * dot(start, direction)) * v_axes;
    vec3 along = direction * v_axes;
    float bound = length(v_extents.xyz), rounding = v_center.w;

    // Distance to a convex solid is convex along a ray, so bisection finds where it is least, and
    // Newton's steps from outside never overshoot the surface.
    float nearest = 0.0;
    if (bound > 0.0) {
        float stride = bound;
        for (int i = 0; i < 14; i++) {
            stride *= 0.5;
            nearest += dot(offset_of(start + along * nearest), along) < 0.0 ? stride : -stride;
        }
    }
    float miss = length(offset_of(start + along * nearest));
    float pixel = pixel_at(v_center.xyz + v_axes * (start + along * nearest));
    rounding = max(rounding, 0.5 * pixel);
    float coverage = clamp(0.5 + (rounding - miss) / pixel, 0.0, 1.0);

    float t = -(bound + rounding);
    for (int i = 0; i < 8; i++) {
        vec3 offset = offset_of(start + along * t);
        float distance = length(offset);
        t = min(t + (distance - rounding) * distance / max(-dot(offset, along), 1e-20), nearest);
    }
    vec3 local = start + along * t;
    vec3 normal = normalize(offset_of(local) - along * 1e-4 * rounding);
    return Surface(v_center.xyz + v_axes * local, v_axes * normal, coverage);
}

Surface trace_plane(vec3 origin, vec3 direction) {
    vec3 normal = v_extents.xyz;
    float height = dot(origin - v_center.xyz, normal), closing = -dot(direction, normal);
    if (abs(closing) < 1e-6) { // edge-on, as in 2D: the solid side, with a bevel along its edge
        vec3 point = origin + direction * u_reach;
        float inside = -height / pixel_at(point), bevel = clamp(1.0 - inside / 4.0, 0.0, 1.0);
        return Surface(point, normalize(normal * bevel - direction * (1.0 - bevel)),
                       clamp(0.5 + inside, 0.0, 1.0));
    }
    // It fades into the background, so that no hard horizon crosses the picture.
    float t = height / closing, far = max(u_reach, abs(height));
    bool seen = height > 0.0 && t > 0.0;
    return Surface(origin + direction * t, normal,
                   seen ? pow(1.0 - smoothstep(far, 4.0 * far, t), 3.0) : 0.0);
}

vec3 lit_by(vec3 radiance, vec3 to_light, vec3 normal, vec3 to_eye, vec3 albedo, float gloss) {
    float facing = max(dot(normal, to_light), 0.0);
    float aligned = max(dot(normal, normalize(to_light + to_eye + 1e-6)), 0.0);
    float highlight = pow(aligned, mix(40.0, 160.0, v_mirror));
    return radiance * facing * (albedo + gloss * highlight);
}

// A fake environment for mirrors: a bright sky, a dark ground and a soft streak of light.
vec3 mirrored(Surface surface, vec3 to_eye) {
    vec3 ray = reflect(-to_eye, surface.normal);
    float size = length(v_extents.xyz) + v_center.w;
    vec3 across = v_extents.w > 0.0 ? vec3(0) : (surface.point - v_center.xyz) / size;
    float height = dot(ray + 0.5 * across, u_up), side = dot(ray + across, u_right);
    float sky = mix(0.12, 0.75, smoothstep(-0.7, 0.8, height));
    float off_streak = height + 0.6 * side - 0.15;
    return v_color.rgb * (sky + 0.35 * exp(-14.0 * off_streak * off_streak));
}

vec3 shade(Surface surface, vec3 to_eye) {
    vec3 normal = surface.normal, albedo = v_color.rgb * (1.0 - 0.75 * v_mirror);
    float facing = max(dot(normal, to_eye), 0.0);
    float gloss = v_extents.w > 0.0 ? 0.0 : mix(0.22, 1.0, v_mirror);
    float rim = v_extents.w > 0.0 ? 0.0 : pow(max(1.0 - facing, 0.0), 3.0);

    vec3 color = u_ambient * (albedo * (1.0 + 0.4 * dot(normal, u_up)) + 0.6 * rim);
    color += lit_by(u_sun, u_sun_direction, normal, to_eye, albedo, gloss);
    for (int i = 0; i < MAX_LIGHTS; i++) {
        vec4 place = u_lights[2 * i], power = u_lights[2 * i + 1];
        if (power.a <= 0.0)
            break;
        // In 2D a light hangs above the plane, where it can reach the faces of the others.
        vec3 to_light = place.xyz - surface.point + (u_flat ? to_eye * 4.0 * place.w : vec3(0));
        float squared = max(dot(to_light, to_light), max(place.w * place.w, 1e-12));
        if (place.xyz != v_center.xyz)
            color += lit_by(power.rgb * power.a / squared, to_light * inversesqrt(squared), normal,
                            to_eye, albedo, gloss);
    }
    color += v_mirror * mirrored(surface, to_eye);

    // A bright lamp burns white in its middle, and keeps its colour at the edge.
    float heat = facing * facing * smoothstep(1.0, 4.0, v_color.a);
    float brightest = max(v_color.r, max(v_color.g, v_color.b));
    return color + v_color.a * mix(v_color.rgb, vec3(brightest), 0.6 * heat);
}

// Mixed in gamma 2, close to sRGB, so that the gradient looks even.
vec3 sky_toward(vec3 direction) {
    float height = u_flat ? gl_FragCoord.y / u_size.y : 1.0 - exp(-3.0 * max(direction.y, 0.0));
    vec3 root = mix(sqrt(u_background), sqrt(u_sky), height);
    return root * root;
}

// It is scaled to cover the picture.
vec3 backdrop_at(vec2 from_middle) {
    vec2 size = vec2(textureSize(u_backdrop, 0));
    vec2 covering = size * max(u_size.x / size.x, u_size.y / size.y);
    return pow(texture(u_backdrop, 0.5 + vec2(1, -1) * from_middle / covering).rgb, vec3(2.2));
}

void main() {
    vec2 pixels = gl_FragCoord.xy - 0.5 * u_size;
    vec3 aside = u_right * pixels.x + u_up * pixels.y;
    vec3 origin = u_eye + aside * u_pixel.x;
    vec3 direction = normalize(u_forward + aside * u_pixel.y);
    if (u_pass == PASS_SKY) {
        o_color = vec4(u_has_backdrop ? backdrop_at(pixels) : sky_toward(direction), 1);
        gl_FragDepth = 1.0;
        return;
    }

    Surface surface;
    if (v_extents.w > 0.0)
        surface = trace_plane(origin, direction);
    else
        surface = trace_box(origin, direction);
    // A floor fades over a wide band, which has to go under all that stands on it.
    bool outline = surface.coverage < 1.0 && v_extents.w == 0.0;
    bool wanted = u_pass == PASS_WHOLE || outline != (u_pass == PASS_INSIDES);
    vec4 clip = u_matrix * vec4(surface.point, 1);
    if (surface.coverage <= 0.0 || !wanted || (!u_flat && clip.z < -clip.w))
        discard;
    // A small depth bias, so that a skid mark laid on a floor is not hidden by it.
    clip = u_matrix * vec4(surface.point + direction * 2.0 * pixel_at(surface.point), 1);
    gl_FragDepth = clamp(0.5 + 0.5 * clip.z / clip.w, 0.0, 1.0);
    if (u_pass == PASS_BLEND_OUTLINES)
        o_color.rgb = texelFetch(u_covered, ivec2(gl_FragCoord.xy), 0).rgb;
    else
        o_color.rgb = mix(u_fog_color, shade(surface, -direction),
                          exp(-u_fog_density * dot(surface.point - u_eye, u_forward)));
    o_color.a = u_pass == PASS_FILL_OUTLINES ? 1.0 : surface.coverage;
}
