/* Several solvers' results on one maze, as a table or as JSON. */
#ifndef WRITE_COMPARISON_H
#define WRITE_COMPARISON_H

#include "write/writer.h"

format_function write_comparison_table, write_comparison_json;

#endif
