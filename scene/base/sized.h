// Public structs that begin with `size`, which may differ between the caller's header and ours.
#ifndef WKS_SIZED_H
#define WKS_SIZED_H

#include <wakefx/scene.h>

/// Copies a record to a caller's struct, at the size that the caller gave it.
wake_status wks_write_record(void *to, const void *from, size_t size);

/// A full copy of the caller's loader, which may be NULL or of an older size.
wake_loader wks_read_loader(const wake_loader *loader);

#endif
