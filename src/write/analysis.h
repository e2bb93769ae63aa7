/* Facts about a maze, for --analyze. */
#ifndef WRITE_ANALYSIS_H
#define WRITE_ANALYSIS_H

#include "write/writer.h"

format_function write_analysis_text, write_analysis_json;

#endif
