// A document read into structs, with its names resolved and its limits checked.
#ifndef WKS_MODEL_H
#define WKS_MODEL_H

#include "format.h"
#include "scene/base/memory.h"

/// Its document never changes once built: an edit makes new JSON, sharing what it can with
/// the old, and a new model from that.
typedef struct wks_model {
    wks_arena arena;
    json_t *json;
    json_t *prefab_numbers; ///< by name
    const char *file;       ///< may be NULL
    wks_document document;
    struct wks_model *built_ins[2]; ///< by space; read when first needed
    bool is_built_in;
} wks_model;

/// Keeps a reference to `json`. It does not check how prefabs are used. NULL on failure.
wks_model *wks_model_read(wks_report *report, json_t *json, const char *file);
void wks_model_destroy(wks_model *model);

static inline wks_entity *wks_entity_at(const wks_group *group, int32_t index) {
    return (wks_entity *)group->entities.items + index;
}

/// A prefab or, if `index` is the number of prefabs, the scene's own entities.
static inline wks_group *wks_group_at(wks_model *model, int32_t index) {
    const wks_list *prefabs = &model->document.prefabs;
    return index < prefabs->count ? (wks_group *)prefabs->items + index : &model->document.scene;
}

/// What messages call it.
static inline const char *wks_group_noun(const wks_group *group) {
    return group->name ? "prefab" : "scene";
}

/// -1 if no entity has the name.
int32_t wks_find_entity(const wks_group *group, const char *name);
void wks_names_add_entities(wks_names *names, const wks_group *group);

/// NULL on failure.
const wks_component *wks_find_component(wks_report *report, const wks_group *group, int32_t entity,
                                        wake_kind kind);

#define WKS_ENTITY_PATH(group, index) WKS_ITEM(WKS_KEY((group)->at, "entities"), index)

/// The layer that an entity's particles are born on, or WAKE_UNUSED.
int32_t wks_source_layer(const wks_group *group, const wks_entity *entity,
                         wake_particle_source source);

/// The layer that an "endOf" with this entity's name follows, or WAKE_UNUSED.
int32_t wks_end_layer(const wks_entity *entity);

/// Whether a component takes the rows of its entity's recording as samples.
bool wks_is_recorded(const wks_entity *entity, wake_kind kind);

#endif
