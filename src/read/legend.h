/* The legend says what each symbol of a sheet means. */
#ifndef READ_LEGEND_H
#define READ_LEGEND_H

#include "read/reading.h"

/* Gives each symbol a role and a cost, from the options and from how often and where the symbols occur. It
 * also chooses the sheet's main symbols. It fails if a symbol is left without a meaning. */
bool legend_infer(struct reading *reading);

#endif
