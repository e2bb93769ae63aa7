/* Makes a job of each query, on a maze that is loaded and prepared once. */
#ifndef CLI_QUERIES_H
#define CLI_QUERIES_H

#include "cli/job.h"

/* For --queries. The run's one input is the maze. */
enum exit_status run_queries(const struct program_run *run);
/* For --scen. If the run has an input, that is the maze; otherwise the rows name their maps. */
enum exit_status run_scenario(const struct program_run *run);

#endif
