// Steps Intensity, Core and Width.

#include "neon.h"

// The width's step and minimum suit a picture USUAL_SPAN metres high. For widths in pixels, they
// are multiplied by PIXELS_A_METRE.
#define USUAL_SPAN 20
#define PIXELS_A_METRE 50

static const struct {
    const char *label, *field;
    double shown; ///< the displayed number is the field's value times this
    double step, least;
} parameters[] = {
    [NEON_INTENSITY] = {"Intensity", "intensity", 1, 0.5, 0.5},
    [NEON_CORE] = {"Core", "core", 1, 2, 2},
    [NEON_WIDTH] = {"Width", "widthHead", 0.5, 0.02, 0.04},
};

static double read_number(const inspector *edits, const show_part *part, const char *field) {
    wake_value value;
    return show_get(edits->shown, part, field, &value) ? value.numbers[0] : 0;
}

static bool write_number(inspector *edits, const show_part *part, const char *field, double number,
                         inspector_report *report) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.6g", number);
    return inspector_set(edits, part, field, text, report);
}

// Steps made for metres are too small for pixels, and a recording may be in any unit.
static double width_scale(const inspector *edits, const show_part *part) {
    const show *shown = edits->shown;
    if (shown->recording) {
        double span = show_camera(shown, shown->width, shown->height).span * shown->unit;
        return pow(10, round(log10(span / USUAL_SPAN)));
    }
    bool pixels = shown->settings.space == WAKE_2D ||
                  read_number(edits, part, "widthUnit") == WAKE_WIDTH_PIXELS;
    return pixels && part->kind != WAKE_BLADE ? PIXELS_A_METRE : 1;
}

static bool change(inspector *edits, const show_part *part, neon_parameter parameter, int steps,
                   inspector_report *report) {
    const char *field = parameters[parameter].field;
    double unit = parameter == NEON_WIDTH ? width_scale(edits, part) : 1;
    unit /= parameters[parameter].shown;
    double before = read_number(edits, part, field);
    // A value that is already below the minimum must not jump up to it.
    double after = fmax(before + parameters[parameter].step * unit * steps,
                        fmin(parameters[parameter].least * unit, before));
    if (parameter != NEON_WIDTH || before <= 0)
        return write_number(edits, part, field, after, report);
    double tail = read_number(edits, part, "widthTail") * after / before; // the taper is kept
    return write_number(edits, part, field, after, report) &&
           write_number(edits, part, "widthTail", tail, report);
}

bool neon_change(inspector *edits, neon_parameter parameter, int steps, inspector_report *report) {
    const show_part *lead = inspector_lead(edits, report);
    if (!lead)
        return false;
    if (lead->kind == WAKE_COLLIDER)
        return failure_set(report, "A collider has no look; Tab picks an effect");
    const char *field = parameters[parameter].field;
    bool only_neon = inspector_is_neon(edits, lead);
    for (const show_part *part = NULL; steps != 0 && (part = inspector_next(edits, field, part));)
        if ((!only_neon || inspector_is_neon(edits, part)) &&
            !change(edits, part, parameter, steps, report))
            return false;
    failure_set(report, "%s: %.4g", parameters[parameter].label,
                read_number(edits, lead, field) * parameters[parameter].shown);
    return true;
}
