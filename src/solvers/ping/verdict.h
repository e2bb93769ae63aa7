/* How an attempt by one of ping's forms ends. */
#ifndef PING_VERDICT_H
#define PING_VERDICT_H

#include <stdbool.h>

enum verdict {
    OUT_OF_MEMORY,
    APART,       /* there is no path */
    JOINED,      /* its steps have been appended to the result's path */
    TOO_NARROW,  /* it gave up, because the ground is so narrow that another form will be quicker */
    IN_CORRIDOR, /* the same, and its waves were in a lone corridor, where only a queue is quick */
    TOO_DEAR,    /* it gave up, because a step might add nothing to so great a cost */
    OVER_BUDGET, /* its frontiers grew past the run's `most_waiting` */
    MISSED       /* a short cut found no path, though there may be one */
};

static inline enum verdict joined_if(bool succeeded) {
    return succeeded ? JOINED : OUT_OF_MEMORY;
}

#endif
