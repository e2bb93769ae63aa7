/* Makes a job of each input. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/job.h"

enum exit_status run_batch(struct program_run *run);

#endif
