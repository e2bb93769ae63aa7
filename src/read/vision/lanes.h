/* An end that lies in the margin needs a lane to a gap. */
#ifndef READ_VISION_LANES_H
#define READ_VISION_LANES_H

#include "read/vision/outline.h"

/* The margin, shared out among the gaps: each pixel belongs to the one that is the shortest walk away. */
struct forecourts {
    const struct outline *outline;
    struct mask margin; /* the floor outside the outline */
    uint8_t *owners;    /* for each node, one more than the index of its gap, or NO_GAP */
};

enum { NO_GAP = 0 };

/* The outline and the margin must be set. */
bool forecourts_find(struct forecourts *forecourts, struct pool *pool);
/* Takes out of the margin a straight lane from an end to the gap that it faces, or else that gap's forecourt.
 */
void lane_clear(const struct forecourts *forecourts, node_id end);

#endif
