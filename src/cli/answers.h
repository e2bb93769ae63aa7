/* Answers many queries on a maze that is loaded once. */
#ifndef CLI_ANSWERS_H
#define CLI_ANSWERS_H

#include "cli/batch.h"

/* For --queries or --scen. The batch's one input, if it has any, is the maze. */
enum exit_status answer_queries(struct batch *batch);

#endif
