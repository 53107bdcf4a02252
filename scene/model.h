// A document read into structs, with its names resolved and its limits checked.
#ifndef WKS_MODEL_H
#define WKS_MODEL_H

#include "format.h"
#include "memory.h"

/// It never changes once built: an edit makes new JSON, sharing what it can with
/// the old, and a new model from that.
typedef struct wks_model {
    wks_arena arena;
    json_t *json;
    json_t *names;    ///< each entity's number, by name
    const char *file; ///< may be NULL
    wks_document document;
    int32_t *order; ///< entities, parents before their children
    int32_t copy_count, body_count;
} wks_model;

/// It takes its own reference to `json`. NULL on failure.
wks_model *wks_model_create(wks_report *report, json_t *json, const char *file);
void wks_model_destroy(wks_model *model);

static inline wks_entity *wks_entity_at(const wks_model *model, int32_t index) {
    return (wks_entity *)model->document.entities.items + index;
}

/// -1 if no entity has the name.
int32_t wks_find_entity(const wks_model *model, const char *name);
void wks_names_add_entities(wks_names *names, const wks_model *model);

#define WKS_ENTITY_PATH(index) WKS_ITEM(WKS_KEY(NULL, "entities"), index)

/// The effect that an entity's particles are born on.
typedef struct wks_source {
    wake_kind kind; ///< WAKE_NOTHING if there is none
    bool on_parent;
} wks_source;

wks_source wks_find_source(const wks_model *model, const wks_entity *entity, wake_source source);

#endif
