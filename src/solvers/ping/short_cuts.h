/* Ping's short cuts. docs/ping.md says what each does, and when. */
#ifndef PING_SHORT_CUTS_H
#define PING_SHORT_CUTS_H

enum ping_short_cut {
    CUT_POCKET = 1 << 0,
    CUT_BEAM = 1 << 1,
    CUT_WINDOW = 1 << 2,
    CUT_STRIPES = 1 << 3,
    CUT_LATTICE = 1 << 4,
    CUT_DEAD_ENDS = 1 << 5,
    CUT_CORRIDORS = 1 << 6,
    CUT_BEND = 1 << 7,
    CUT_BLOCKS = 1 << 8,
    CUT_TRAILS = 1 << 9,
    ALL_PING_CUTS = (1 << 10) - 1,
    NARROW_CUTS = CUT_LATTICE | CUT_DEAD_ENDS | CUT_CORRIDORS
};

/* In the same order. */
#define PING_CUT_NAMES                                                                                       \
    "pocket", "beam", "window", "stripes", "lattice", "dead_ends", "corridors", "bend", "blocks", "trails"

#endif
