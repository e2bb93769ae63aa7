/* The centre of a maze, which is often its goal. */
#ifndef READ_VISION_CENTRE_H
#define READ_VISION_CENTRE_H

#include "read/vision/pieces.h"

struct centre {
    maze_point
        at; /* the middle of the largest room near the middle, or else the floor that is nearest to that */
    double radius; /* of that room */
    bool is_room;  /* no room in the maze is as large */
};

/* `floor` must not be empty. Rooms are measured to the nearest pixel that is not `open`. */
bool centre_find(struct centre *centre, struct pool *pool, struct mask floor, struct mask open);

#endif
