/* Short cut: at one price, nothing beats a bend to the nearest goal: so many diagonal or level steps, and
 * then so many straight ones, or the other way round. On open ground one of the two is often clear. */
#ifndef PING_BEND_H
#define PING_BEND_H

#include "model/result.h"
#include "solvers/ping/verdict.h"

/* APART means only that both are blocked. The space is flat, with one price and one start. */
enum verdict bend_try(const struct problem *problem, struct path *path);

#endif
