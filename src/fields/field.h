// The field table: one row describes a field for defaults, checks, names, files and docs.
#ifndef WK_FIELD_H
#define WK_FIELD_H

#include "base/error.h"
#include "common/words.h"

typedef enum wk_storage { WK_FLOAT, WK_INT32, WK_UINT32, WK_UINT64 } wk_storage;

enum {
    WK_MAY_BE_AUTO = 1,     ///< WAKE_AUTO is allowed, whatever the range
    WK_MAY_BE_INFINITE = 2, ///< so is infinity
    WK_SHORTHAND = 4,       ///< `partner` is a second member that takes the same value
    WK_COUNTED = 8,         ///< `partner` holds how many keys there are
    WK_VERTICAL = 16        ///< one number alone is y
};

typedef struct wk_field {
    const char *name;
    wake_field_type type;
    wk_storage storage;
    uint16_t offset, partner; ///< in the def
    uint8_t min_count, max_count, key_size, flags;
    double min, max;
    double defaults[2][4]; ///< in 2D and in 3D
    const char *const *words;
    const char *unit;
    const char *help;
} wk_field;

typedef struct wk_fields {
    const wk_field *rows;
    int32_t count;
} wk_fields;

/// The names of the built-in tints.
extern const char *const wk_tint_words[];

/// The names of the built-in textures, by wake_builtin.
extern const char *const wk_builtin_words[];

/// Room for the def of any kind.
typedef union wk_any_def {
    uint32_t size;
    wake_style_def style;
    wake_trail_def trail;
    wake_blade_def blade;
    wake_line_def line;
    wake_beam_def beam;
    wake_lightning_def lightning;
    wake_rope_def rope;
    wake_ghosts_def ghosts;
    wake_collider_def collider;
    wake_particles_def particles;
} wk_any_def;

/// True for effects, styles and colliders.
static inline bool wk_has_fields(wake_kind kind) {
    return (uint32_t)kind <= WAKE_PARTICLES;
}

/// The rows for one def struct: an effect's own fields, a style's or a collider's.
wk_fields wk_fields_of(wake_kind kind);
wk_fields wk_style_fields(void);
uint32_t wk_def_size(wake_kind kind);

/// Counted as wake_field_at counts. The index must be in range.
const wk_field *wk_field_at(wake_kind kind, int32_t index);

/// NULL if there is none.
const wk_field *wk_fields_find(wk_fields fields, const char *name);

/// Writes the whole default def of a kind.
void wk_def_defaults(wake_kind kind, wake_space space, void *def);

/// Checks every field of a def against its range.
wake_status wk_def_check(wk_error *error, wake_kind kind, const void *def);

/// Returns how many numbers there are, at most WAKE_MAX_NUMBERS.
int32_t wk_field_read(const wk_field *field, const void *def, double *numbers);
const char *wk_field_word(const wk_field *field, const void *def);

/// These check first, and on failure leave the def as it was.
wake_status wk_field_write(wk_error *error, const wk_field *field, void *def, const double *numbers,
                           int32_t count);
wake_status wk_field_write_word(wk_error *error, const wk_field *field, wake_space space, void *def,
                                const char *word);

/// Rounds the numbers, if the field holds integers.
void wk_field_round(const wk_field *field, double *numbers, int32_t count);

/// Rounds them likewise, and clamps them to the field's range.
void wk_field_clamp(const wk_field *field, double *numbers, int32_t count);

/// Copies the field from `now` to `def` if it differs between `was` and `now`. With no `was` it
/// always does.
void wk_field_merge(const wk_field *field, void *def, const void *was, const void *now);

/// Reports that there is no `what` called `name`, and suggests the nearest of `names`.
wake_status wk_fail_unknown(wk_error *error, const char *what, const char *name,
                            const char *const *names, int32_t count);

#endif
