/* Short cut: at one price, nothing beats a path to the nearest goal that makes only the two kinds of move
 * that a bend on open ground would. Preferring the one kind, or else the other, often finds such a path. */
#ifndef PING_BEND_H
#define PING_BEND_H

#include "model/problem.h"
#include "solvers/ping/verdict.h"

/* The space is flat, with one price and one start. */
enum verdict bend_try(const struct problem *problem, struct path *path);

#endif
