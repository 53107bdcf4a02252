// Writers of the files that follow from the format's tables and the core's fields.
#ifndef WKS_GENERATE_H
#define WKS_GENERATE_H

#include "scene/document/format.h"

#include <stdio.h>

bool write_schema(FILE *out);
bool write_reference(FILE *out);

/// A property's default, as a new reference; NULL if it has none.
json_t *initial_value(const wks_property *property);

/// A whole number is written without a point.
json_t *plain_number(double value);

#endif
