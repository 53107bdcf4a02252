// Frees a recording.

#include "recording.h"

#include <stdlib.h>

void recording_free(recording *rec) {
    if (!rec)
        return;
    for (size_t i = 0; i < rec->track_count; i++) {
        free(rec->tracks[i].name);
        free(rec->tracks[i].samples);
    }
    free(rec->tracks);
    free(rec->path);
    free(rec->read);
    free(rec->assumed);
    free(rec);
}
