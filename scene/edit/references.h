// Updates the references to an entity, a prefab or a parameter that is renamed or removed.
#ifndef WKS_REFERENCES_H
#define WKS_REFERENCES_H

#include "scene/base/report.h"

/// Each changes JSON that the caller owns, and is false only if memory is refused. `to` is the new
/// name, or NULL to drop what refers to the old one. `group` is a prefab, or the document.

/// With no new name, the entity's children are removed too.
bool wks_relink_entity(json_t *group, const char *name, json_t *to);
bool wks_relink_prefab(json_t *document, const char *name, json_t *to);
bool wks_relink_parameter(json_t *document, const char *prefab, const char *name, json_t *to);

/// Gives a member another key, and keeps its place among the rest.
bool wks_rename_member(json_t *object, const char *key, const char *to);

#endif
