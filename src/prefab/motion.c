// A node's own time and motion. Like the rest of the core, it avoids libm's sines and exponentials,
// which differ between platforms.
#include "prefab/motion.h"

#include "base/transform.h"

// As wk_sine, to the precision that a direction of travel needs.
static double precise_sine(double turns) {
    const double x = (fabs(wk_fraction(turns - 0.25) - 0.5) - 0.25) * 2 * WK_PI;
    static const double steps[] = {1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110,
                                   1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    double sum = 1;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        sum = 1 - x * x * steps[i] * sum;
    }
    return x * sum;
}

// f(x) = 1 - exp(-x). Its series converges quickly once x is halved enough, and
// f(2x) = f(x) * (2 - f(x)).
static double decayed_share(double x) {
    int32_t halvings = 0;
    x = fmin(x, 40);
    for (; x > 1.0 / 64; halvings++) {
        x /= 2;
    }
    double share = x * (1 - x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6)))));
    while (halvings-- > 0) {
        share *= 2 - share;
    }
    return share;
}

static wake_quat turn_about(wake_vec3 axis, double turns) {
    const wake_quat none = {0, 0, 0, 1};
    if (turns == 0) {
        return none;
    }
    const wake_vec3 v = wk_scale(axis, (float)precise_sine(turns / 2));
    const wake_quat turn = {v.x, v.y, v.z, (float)precise_sine(turns / 2 + 0.25)};
    return turn;
}

wake_quat wk_turn_by(wk_wide degrees) {
    return wk_quat_compose(turn_about(wk_vec(0, 0, 1), degrees.z / 360),
                           wk_quat_compose(turn_about(wk_vec(0, 1, 0), degrees.y / 360),
                                           turn_about(wk_vec(1, 0, 0), degrees.x / 360)));
}

wake_quat wk_turn_toward(wk_wide way, wake_space space) {
    if (space == WAKE_2D) {
        return turn_about(wk_vec(0, 0, 1), wk_angle(way.y, way.x));
    }
    return wk_quat_compose(
        turn_about(wk_vec(0, 1, 0), wk_angle(-way.z, way.x)),
        turn_about(wk_vec(0, 0, 1), wk_angle(way.y, sqrt(way.x * way.x + way.z * way.z))));
}

double wk_next_jump(const wk_node_copy *m, double now) {
    const wk_moment time = wk_moment_at(now, WK_AFTER);
    const double seconds = wk_node_time(m, time).seconds;
    const double *jumps = WK_IN_PREFAB(const double, m->world, m->prefab, m->node->jumps);
    int32_t low = 0, high = m->node->jump_count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (jumps[middle] <= seconds + WK_MOMENT) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const double own = fmin(low < m->node->jump_count ? jumps[low] : HUGE_VAL,
                            m->node->loop > 0 ? m->node->loop : HUGE_VAL);
    const bool is_to_start =
        (m->node->hide_until_start || m->node->spawns) && !wk_has_started(m->copy, time);
    return wk_later(
        now, fmin((own - seconds) / m->copy->speed, is_to_start ? m->copy->delay - now : HUGE_VAL));
}

static double wave_at(float amplitude, float frequency, float phase, double seconds) {
    return amplitude == 0 ? 0 : amplitude * precise_sine(frequency * seconds + phase / 360.0);
}

static wk_wide turn_wide(wake_quat turn, wk_wide point) {
    const wk_wide axis = wk_wide_of(turn.x, turn.y, turn.z, 0);
    const wk_wide twice = wk_wide_scale(wk_wide_cross(axis, point), 2);
    return wk_wide_add(wk_wide_along(point, twice, turn.w), wk_wide_cross(axis, twice));
}

wk_wide wk_path_at(const wk_node_copy *m, wk_moment time) {
    const wk_node *node = m->node;
    const double t = time.seconds;
    const double coasted = node->drag > 0 && t > 0 ? decayed_share(node->drag * t) / node->drag : t;
    wk_wide point = wk_wide_along(wk_keys_at(m->world, m->prefab, node->path, time),
                                  wk_widen(node->velocity), coasted);
    const wake_wave *waves = WK_IN_PREFAB(const wake_wave, m->world, m->prefab, node->waves);
    for (const wake_wave *w = waves; w < waves + node->wave_count; w++) {
        point.x += wave_at(w->amplitude.x, w->frequency.x, w->phase.x, t);
        point.y += wave_at(w->amplitude.y, w->frequency.y, w->phase.y, t);
        point.z += wave_at(w->amplitude.z, w->frequency.z, w->phase.z, t);
    }
    point = turn_wide(m->copy->turn, wk_wide_scale(point, m->copy->reach));
    return wk_wide_along(wk_wide_add(wk_widen(m->copy->origin), point),
                         wk_widen(node->acceleration), t * t / 2);
}
