/* Formats that are recognised only so that the user can be told what to do with them. */
#ifndef READ_FOREIGN_H
#define READ_FOREIGN_H

#include "read/reading.h"

/* Fails, naming the format and a command that converts it, if the source begins like one. */
bool check_not_foreign(const struct reading *reading);

#endif
